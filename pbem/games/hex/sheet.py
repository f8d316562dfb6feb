"""Hex on paper: empty boards, to play on with two pencils."""

from collections.abc import Iterator

from pbem.drawing import Ink
from pbem.games import Example, Option, Options, Sheet, whole_number
from pbem.games.hex.chains import EDGES
from pbem.games.kit import Page, board_shapes, centred, largest_scale, rhombus

_USUAL_SIZES = 5, 7, 9, 11
_RULES = """
Hex was invented by Piet Hein in 1942, and again by John Nash in 1948. It is for two players, each
with a pencil or with counters of one colour.

HOW TO PLAY

1. The first player has the top and bottom sides, and the second has the left and right. A corner
cell belongs to both of its sides.

2. Take turns to mark any empty cell as yours. Marks never move.

3. Whoever joins their two sides with an unbroken chain of their own cells wins.

A FAIRER START

Going first is a help. So after the first move, the second player may choose to swap: they take that
mark and those sides as their own, and the other player moves next.

TO THINK ABOUT

Fill a board in any way you like. Can you make it so that nobody has won?
"""


def _pages(options: Options) -> Iterator[Page]:
    inks = {
        edge: ink for pair, ink in zip(EDGES, (Ink.BLACK, Ink.SKY), strict=True) for edge in pair
    }
    for size in [options["size"]] if "size" in options else _USUAL_SIZES:
        board = rhombus(size)
        shapes = board_shapes(board, dict.fromkeys(board.cells, Ink.WHITE), inks)
        yield Page(
            f"Hex board: {size} by {size}",
            "The first player joins the dark sides, and the second the light sides.",
            centred(shapes, 0.99 * largest_scale(shapes)),
            to_scale=False,
        )


SHEET = Sheet(
    "four empty boards",
    _RULES,
    _pages,
    [Example("-size=4 b2 a3 b3 c1 b4 c3 b1", "The first player has joined the top to the bottom.")],
    [Option("size", "One board, of a size from 3 to 19.", "N", whole_number(3, 19))],
)
