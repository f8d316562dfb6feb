"""Kites on a page."""

import math

from pbem.drawing import Ink, Point, Polygon, Scene, Shape
from pbem.games.kites.colouring import COLOUR_NAMES, PASS, State
from pbem.games.kites.diagram import INKS
from pbem.games.kites.picture import draw_tiles, outline, shown_tiles, targets_among
from pbem.games.kites.tile import PHI
from pbem.games.partial_moves import (
    Choice,
    Display,
    PartialMove,
    buttons,
    one_step,
    spots_at,
    ways_at,
)


def _caption(state: State) -> str:
    goal = f" The goal is {state.goal}." if state.capture and state.goal else ""
    return f"Dark blue tiles are {'captured' if state.capture else 'trapped'}.{goal}"


def _in_view(state: State) -> list[int]:
    """A mail's window may leave out tiles that can be played. A page can zoom instead."""
    return sorted({*shown_tiles(state), *state.in_play()})


def _laid(state: State) -> list[Polygon]:
    return [Polygon(outline(state, state.last), Ink.WHITE)] if state.last else []


def display(state: State) -> Display:
    return Display(
        Scene(draw_tiles(state, _in_view(state))), caption=_caption(state), laid=_laid(state)
    )


def partial_move(state: State, chosen: str, after: State) -> PartialMove:
    shown = _in_view(state)
    targets = targets_among(state, shown)

    def picture(name: str) -> list[Shape]:
        return [Polygon(outline(state, int(name[1:])), INKS[name[0]], Ink.BLACK, 0.02)]

    trays = [
        tray._replace(choices=[c._replace(note=COLOUR_NAMES[c.name[0]]) for c in tray.choices])
        for tray in ways_at(targets, chosen, "Colour", picture)
    ]
    trays += buttons([PASS] if state.just_trapped else [], chosen)
    spots = spots_at(targets, chosen, lambda target: outline(state, int(target.name)))
    board = Display(Scene(draw_tiles(after, shown)), trays, _caption(state), laid=_laid(after))
    return one_step(board, spots, chosen, "Tap a marked tile.")


def sample_tiles() -> list[Choice]:
    def corners(reach: float) -> list[Point]:
        """Both have long edges of 1, at 72 degrees to each other."""
        x, y = math.sin(math.pi / 5), math.cos(math.pi / 5)
        return [(0, 0), (x, y), (0, reach), (-x, y)]

    kinds = {"Kite": (corners(1), Ink.RED), "Dart": (corners(1 / PHI), Ink.GREEN)}
    return [
        Choice(name, picture=[Polygon(points, ink, Ink.BLACK, 0.02)], note=name)
        for name, (points, ink) in kinds.items()
    ]
