"""Kites on paper: boards to colour, numbered as on the server."""

from collections.abc import Iterator

from pbem.drawing import Disc, Ink, Label, Polygon, Shape
from pbem.drawing.page import Page, centred, largest_scale
from pbem.games import BadOption, Option, Options, one_of, whole_number
from pbem.games.kites.board import first_board
from pbem.games.kites.colouring import State
from pbem.games.kites.diagram import INKS
from pbem.games.kites.tile import point
from pbem.games.kites.tiling import Patch
from pbem.games.sheets import Example, Sheet

_USUAL = [Patch("sun", 2), Patch("star", 3), Patch("sun", 3), Patch("sun", 4)]
_RULES = """
Kites is a colouring game on Roger Penrose's pattern of kites and darts, which never repeats. It is
for two players, who share three crayons: red, yellow and green. With no crayons, write R, Y or G.

HOW TO PLAY

1. The first player colours any one tile.

2. Take turns to colour a tile that shares an edge with a coloured tile. You may use any colour
that none of its neighbours has. Tiles that meet only at a corner are not neighbours.

3. An empty tile with red, yellow and green neighbours is trapped, since it can never be coloured.
Whoever traps a tile wins. If no move is left, it is a draw.

A LONGER GAME

Play on after a trap. Write your initial in each tile that you trap, and then move again if you
wish. A trapped tile does not count as coloured. When no move is left, the player with more
trapped tiles wins.
"""


def _patches(options: Options) -> list[Patch]:
    if "patch" in options or "size" in options:
        return [Patch(options.get("patch", "sun"), options.get("size", 3))]
    return _USUAL


def _accept(options: Options) -> None:
    if _patches(options) == [Patch("star", 2)]:
        raise BadOption(
            "The star of size 2 falls into pieces. Choose another {} or {}.", "size", "patch"
        )


def _pages(options: Options) -> Iterator[Page]:
    for patch in _patches(options):
        tiles = first_board(patch, False).tiles
        outlines = [[point(corner) for corner in tile.corners()] for tile in tiles.values()]
        scale = 0.99 * largest_scale([Polygon(outline, None) for outline in outlines])
        shapes: list[Shape] = [Polygon(o, None, Ink.BLACK, 0.35 / scale) for o in outlines]
        size = min(0.18, 3.5 / scale)
        shapes += [Label(point(t.centre), str(n), size, Ink.GREY) for n, t in tiles.items()]
        yield Page(
            f"Kites board: the {patch.figure} of size {patch.deflations}",
            f"{len(tiles)} tiles. Trap one between red, yellow and green.",
            centred(shapes, scale),
            to_scale=False,
        )


def _draw_colouring(state: State) -> list[Shape]:
    """Letters on white, which can be read in grey."""
    shapes: list[Shape] = []
    for number, tile in state.board.tiles.items():
        colour, middle = state.colours.get(number, ""), point(tile.centre)
        shapes.append(Polygon([*map(point, tile.corners())], INKS.get(colour), Ink.BLACK, 0.015))
        if mark := "X" if number in state.trapped else colour.upper():
            shapes += [Disc(middle, 0.14, Ink.WHITE), Label(middle, mark, 0.21)]
    return shapes


SHEET = Sheet(
    "boards to colour",
    _RULES,
    _pages,
    [
        Example(
            "-size=1 y12 r14 y15 g9",
            "Whoever coloured the last of these has trapped X, and wins.",
            _draw_colouring,
        )
    ],
    [
        Option("patch", "One board, made from a sun or a star.", "sun|star", one_of("sun", "star")),
        Option("size", "One board, of a size from 1 to 5.", "N", whole_number(1, 5)),
    ],
    _accept,
)
