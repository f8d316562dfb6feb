"""Tantrix on paper: the 56 tiles."""

from collections.abc import Iterator

from pbem.drawing import Ink, Label, Line, Shape
from pbem.drawing.page import Page
from pbem.games import Options
from pbem.games.grids import hexagons
from pbem.games.grids.hexagons import track
from pbem.games.grids.paths import links
from pbem.games.grids.printed_tiles import ORIGIN, Mark, coloured_track, hexagon_pages, laid
from pbem.games.sheets import Example, Sheet
from pbem.games.tantrix.layout import Layout
from pbem.games.tantrix.picture import free_corner
from pbem.games.tantrix.tiles import NUMBERS, Tile
from pbem.games.tantrix.turns import State

KEY = "Red is plain, yellow is pale, green has a stripe and blue has dots."
_SIZE = 32  # millimetres
_LOOKS = {
    "R": (Ink.RED, Mark.NONE),
    "Y": (Ink.YELLOW, Mark.NONE),
    "G": (Ink.GREEN, Mark.STRIPE),
    "B": (Ink.BLUE, Mark.DOTS),
}
_RULES = f"""
Tantrix was invented by Mike McManaway in 1988. It is for two to four players, who each take a
colour. {KEY}

HOW TO PLAY

Put the 56 tiles in a bag. Each player keeps six, face up, and draws another after every tile laid.
A tile must touch those on the table, and touching edges must match. A forced space is an empty
space with three or more tiles round it. A turn has three parts:

1. Fill forced spaces for as long as you can.

2. Lay one tile freely.

3. Fill forced spaces again.

UNTIL THE BAG IS EMPTY

No empty space may get three links of one colour, nor a fourth tile beside it. And no tile may go
along a controlled side: from a forced space, follow the edge of the layout straight on, each way,
to the first space that does not have exactly two tiles beside it. All those spaces, with that one,
are barred until the forced space is filled.

WINNING

The game ends when nobody can move. Each player scores their one best path: 1 for each tile of a
line, or 2 for each tile of a loop. The highest score wins.
"""


def draw_link(edge: int, other: int, colour: str) -> list[Shape]:
    return coloured_track(track(ORIGIN, edge, other), *_LOOKS[colour], 0.15)


def draw_tile(tile: Tile, type_size: float = 0.11) -> list[Shape]:
    shapes = [s for link in links(tile.pairing) for s in draw_link(*link, tile.edges[link[0]])]
    (x, y), depth = free_corner(tile), 0.95 - 1.25 * type_size
    x, y, half = depth * x, depth * y, type_size / 2
    if tile.number in (6, 9):  # either is the other upside down
        shapes.append(
            Line([(x - 0.6 * half, y + half), (x + 0.6 * half, y + half)], Ink.BLACK, 0.01)
        )
    return [*shapes, Label((x, y), str(tile.number), type_size)]


def draw_layout(layout: Layout, type_size: float = 0.13) -> list[Shape]:
    return laid(hexagons, {cell: draw_tile(tile, type_size) for cell, tile in layout.items()})


def _draw_table(state: State) -> list[Shape]:
    words = dict.fromkeys(state.barred(), "barred")
    words |= dict.fromkeys(state.table.forced(), "forced")
    spaces = laid(hexagons, {cell: [Label(ORIGIN, word, 0.2)] for cell, word in words.items()})
    return spaces + draw_layout(state.table.layout)


def tile_set_pages(_: Options) -> Iterator[Page]:
    tiles = (draw_tile(Tile(number)) for number in NUMBERS)
    return hexagon_pages("Tantrix tiles", f"Cut along the thin lines. {KEY}", tiles, _SIZE)


SHEET = Sheet(
    "all 56 tiles",
    _RULES,
    tile_set_pages,
    [
        Example(
            "34a4 16c6 42a3",
            "The third tile has made a forced space. Its player must fill it now, if they can.",
            _draw_table,
        )
    ],
)
