"""Kites on a page."""

from pbem.drawing import Ink, Label, Polygon, Scene, Shape
from pbem.games.kites.colouring import PASS, State
from pbem.games.kites.diagram import INKS
from pbem.games.kites.picture import draw_tiles, outline, shown_tiles, targets_among
from pbem.games.kites.tile import point
from pbem.games.partial_moves import Display, PartialMove, buttons, one_step, spots_at, ways_at


def _caption(state: State) -> str:
    goal = f" The goal is {state.goal}." if state.capture and state.goal else ""
    return f"Dark blue tiles are {'captured' if state.capture else 'trapped'}.{goal}"


def _in_view(state: State) -> list[int]:
    """A mail's window may leave out tiles that can be played. A page can zoom instead."""
    return sorted({*shown_tiles(state), *state.in_play()})


def display(state: State) -> Display:
    return Display(Scene(draw_tiles(state, _in_view(state))), caption=_caption(state))


def partial_move(state: State, chosen: str, after: State) -> PartialMove:
    shown = _in_view(state)
    targets = targets_among(state, shown)

    def picture(name: str) -> list[Shape]:
        number = int(name[1:])
        letter = Label(point(state.board.tiles[number].centre), name[0].upper(), 0.3)
        return [Polygon(outline(state, number), INKS[name[0]], Ink.BLACK, 0.02), letter]

    trays = ways_at(targets, chosen, "Colour", picture)
    trays += buttons([PASS] if state.just_trapped else [], chosen)
    spots = spots_at(targets, chosen, lambda target: outline(state, int(target.name)))
    scene = Scene(draw_tiles(after, shown))
    return one_step(Display(scene, trays, _caption(state)), spots, chosen, "Tap a marked tile.")
