"""Tiles in ASCII, for the game, the puzzles and the solver."""

from collections.abc import Mapping, Sequence

from pbem.drawing import Canvas, Ink, beside, stacked
from pbem.games.grids.hexagons import put_label, put_marks, put_outline
from pbem.games.grids.paths import Cell
from pbem.games.tantrix.layout import Layout
from pbem.games.tantrix.tiles import Tile

INKS = {"R": Ink.RED, "B": Ink.BLUE, "Y": Ink.YELLOW, "G": Ink.GREEN}
KEY = (
    "R, B, Y and G are red, blue, yellow and green, and a link joins the two edges of a tile that"
    " have its letter."
)
SMALL_TILES = (
    "A small tile shows its upper left, top and upper right edges, over its lower left, bottom and"
    " lower right ones."
)


def draw_layout(layout: Layout, signs: Mapping[Cell, str]) -> Canvas:
    """A sign stands under its tile's number."""
    canvas = Canvas()
    for cell in layout:
        put_outline(canvas, cell)
    for cell, tile in layout.items():
        put_marks(canvas, cell, [(colour, INKS[colour]) for colour in tile.edges])
        put_label(canvas, cell, str(tile.number))
        put_label(canvas, cell, signs.get(cell, ""), line=1)
    return canvas


def small_tile(tile: Tile, caption: str = "") -> Canvas:
    canvas = Canvas()
    canvas.put(2 - len(caption) // 2, -1, caption)
    for row, (outline, edges) in enumerate([("/   \\", (5, 0, 1)), ("\\   /", (4, 3, 2))]):
        canvas.put(0, row, outline, Ink.GREY)
        for column, edge in enumerate(edges, 1):
            canvas.put(column, row, tile.edges[edge], INKS[tile.edges[edge]])
    return canvas


def draw_rotations(numbers: Sequence[int]) -> Canvas:
    """Each tile in its six rotations, two tiles to a row."""

    def strip(number: int) -> Canvas:
        canvas = beside(
            *(small_tile(Tile(number, turn), str(turn + 1)) for turn in range(6)), gap=1
        )
        canvas.put(-3, 1, f"{number:>2}")
        return canvas

    pairs = (numbers[start : start + 2] for start in range(0, len(numbers), 2))
    return stacked(*(beside(*map(strip, pair), gap=2) for pair in pairs), gap=0)


def captioned(caption: str, canvas: Canvas) -> Canvas:
    return stacked(Canvas(caption), canvas, gap=0)
