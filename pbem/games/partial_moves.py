"""What a page shows of a position, and how a move is built there by taps."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.drawing import Ink, Point, Polygon, Scene, Shape, Target


class Steps(NamedTuple):
    """A move so far. It travels in a page's address, so a game must check it."""

    move: str = ""  # as it would be typed
    picked: str = ""  # the game's own word for what is chosen but not yet part of the move


class Stage(StrEnum):
    INCOMPLETE = auto()
    MAY_END = auto()  # it can be played now, or taken further
    COMPLETE = auto()


class Spot(NamedTuple):
    """A place on the board, and where a tap there leads."""

    name: str
    steps: Steps
    centre: Point
    radius: float
    outline: Sequence[Point] = ()  # without one, the circle
    is_chosen: bool = False
    is_empty: bool = True  # and so marked with a dot


class Choice(NamedTuple):
    """A tile or button beside the board. Without steps it is only shown."""

    name: str
    steps: Steps | None = None
    picture: Sequence[Shape] = ()
    is_chosen: bool = False
    note: str = ""


class Tray(NamedTuple):
    title: str
    choices: Sequence[Choice]
    seat: int | None = None  # of an open hand, which is set aside for all but its holder


class Display(NamedTuple):
    scene: Scene  # best without a legend, so that the board can fill a phone
    trays: Sequence[Tray] = ()
    caption: str = ""
    inks: Sequence[Ink] = ()  # each seat's colour
    laid: Sequence[Polygon] = ()  # the places of the last turn's tiles, in order, as when empty


class PartialMove(NamedTuple):
    display: Display  # with the steps so far in place, and nothing that has yet to be drawn
    spots: Sequence[Spot]
    stage: Stage
    prompt: str


def spots_at(
    targets: Sequence[Target],
    chosen: str,
    outline: Callable[[Target], Sequence[Point]] = lambda _: (),
) -> list[Spot]:
    """For moves of one step. A tap gives a target's first move, and each further tap its next."""

    def spot(target: Target) -> Spot:
        moves, is_chosen = target.moves, chosen in target.moves
        move = moves[(moves.index(chosen) + 1) % len(moves) if is_chosen else 0]
        return Spot(target.name, Steps(move), *target[:2], outline(target), is_chosen)

    return [spot(target) for target in targets if target.moves]


def ways_at(
    targets: Sequence[Target],
    chosen: str,
    title: str,
    picture: Callable[[str], Sequence[Shape]] = lambda _: (),
) -> list[Tray]:
    """The moves at the chosen move's target, if there is one."""
    return [
        Tray(title, [Choice(m, Steps(m), picture(m), m == chosen) for m in target.moves])
        for target in targets
        if chosen in target.moves
    ][:1]


def buttons(moves: Sequence[str], chosen: str) -> list[Tray]:
    """For moves that have no place, such as pass."""
    choices = [Choice(move.capitalize(), Steps(move), is_chosen=move == chosen) for move in moves]
    return [Tray("", choices)] if choices else []


def one_step(display: Display, spots: Sequence[Spot], chosen: str, prompt: str) -> PartialMove:
    if chosen:
        return PartialMove(display, spots, Stage.COMPLETE, "")
    return PartialMove(display, spots, Stage.INCOMPLETE, prompt)
