"""Trax on a page."""

from collections.abc import Sequence

from pbem.drawing import Ink, Polygon, Scene, Shape
from pbem.games.grids.squares import corners
from pbem.games.partial_moves import (
    Choice,
    Display,
    PartialMove,
    buttons,
    one_step,
    spots_at,
    ways_at,
)
from pbem.games.trax.diagram import INKS
from pbem.games.trax.layout import PASS, Move
from pbem.games.trax.notation import spell
from pbem.games.trax.picture import draw_spaces, draw_tile, draw_tiles
from pbem.games.trax.state import State
from pbem.games.trax.tile import BLUE, RED, tile_with


def _tiles(state: State) -> list[Shape]:
    return draw_tiles(state.layout, state.wins[0] if state.wins else None)


def _laid(state: State) -> list[Polygon]:
    return [Polygon(corners(cell), None) for cell in state.layout.last_laid]


def display(state: State, moves: Sequence[Move]) -> Display:
    shapes = draw_spaces(state.layout, moves)[0] + _tiles(state)
    return Display(
        Scene(shapes), caption="The last turn's tiles are yellow.", inks=INKS, laid=_laid(state)
    )


def partial_move(state: State, moves: Sequence[Move], chosen: str, after: State) -> PartialMove:
    layout, placings = state.layout, [move for move in moves if move != PASS]
    spaces, targets = draw_spaces(layout, placings)
    by_name = {spell(layout.box, move): move for move in placings}

    def picture(name: str) -> Sequence[Shape]:
        return draw_tile(layout.after(by_name[name]).tiles[by_name[name].cell], Ink.WHITE)

    trays = ways_at(targets, chosen, "Tile", picture) + buttons(
        ["pass"] if PASS in moves else [], chosen
    )
    spots = spots_at(targets, chosen, lambda target: corners(by_name[target.moves[0]].cell))
    shown = Display(Scene(spaces + _tiles(after)), trays, inks=INKS, laid=_laid(after))
    return one_step(shown, spots, chosen, "Tap a space.")


def sample_tiles() -> list[Choice]:
    names = {"+": "Crossing", "/": "Curves", "\\": "Curves"}
    return [
        Choice(name, picture=draw_tile(tile_with(sign, top), Ink.WHITE))
        for top in (RED, BLUE)
        for sign, name in names.items()
    ]
