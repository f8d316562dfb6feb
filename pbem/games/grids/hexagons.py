"""The grid of flat-topped hexagons. A cell is (q, r): r runs down, and q right and half down.

Edges are numbered clockwise from 0 at the top. In a picture, neighbours' centres are 1 apart.
"""

import math
from collections.abc import Sequence

from pbem.drawing import Canvas, Ink, Point
from pbem.games.grids.curves import curve
from pbem.games.grids.paths import Cell
from pbem.games.partial_moves import Spot, Steps

STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
EDGE_NAMES = ("n", "ne", "se", "s", "sw", "nw")

#   _____
#  /  0  \     Where each edge's mark stands in ASCII,
# /5     1\    and the outline, both from the middle of
# \4     2/    the third row.
#  \__3__/
_MARKS = ((0, -1), (3, 0), (3, 1), (0, 2), (-3, 1), (-3, 0))
_OUTLINE = [(-3, -1, "/"), (3, -1, "\\"), (-4, 0, "/"), (4, 0, "\\"), (-4, 1, "\\"), (4, 1, "/")]
_OUTLINE += [(-3, 2, "\\_____/"), (-2, -2, "_____")]


def across(cell: Cell, edge: int) -> tuple[Cell, int]:
    dq, dr = STEPS[edge]
    return (cell[0] + dq, cell[1] + dr), (edge + 3) % 6


def neighbours(cell: Cell) -> list[Cell]:
    """By edge."""
    return [(cell[0] + dq, cell[1] + dr) for dq, dr in STEPS]


def reading_order(cell: Cell) -> tuple[int, int]:
    """A sort key: down the page, then across."""
    return 2 * cell[1] + cell[0], cell[0]


def centre(cell: Cell) -> Point:
    return cell[0] * math.sqrt(3) / 2, cell[1] + cell[0] / 2


def corners(cell: Cell) -> list[Point]:
    (x, y), radius = centre(cell), 1 / math.sqrt(3)
    angles = (corner * math.pi / 3 for corner in range(6))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def track(cell: Cell, edge: int, other: int) -> list[Point]:
    """From the middle of one edge to the middle of another."""
    (x, y), (ax, ay), (bx, by) = centre(cell), centre(STEPS[edge]), centre(STEPS[other])
    return curve((x + ax / 2, y + ay / 2), (-ax, -ay), (x + bx / 2, y + by / 2), (-bx, -by))


def text_centre(cell: Cell) -> tuple[int, int]:
    """The column and row of a cell's middle in ASCII. Five columns are free there and below."""
    return 7 * cell[0], 4 * cell[1] + 2 * cell[0]


def put_outline(canvas: Canvas, cell: Cell) -> None:
    """Draw every outline before any marks, since neighbours share their lines."""
    column, row = text_centre(cell)
    for dx, dy, text in _OUTLINE:
        canvas.put(column + dx, row + dy, text, Ink.GREY)


def put_marks(canvas: Canvas, cell: Cell, marks: Sequence[tuple[str, Ink | None]]) -> None:
    """One character just inside each edge."""
    column, row = text_centre(cell)
    for (dx, dy), (text, ink) in zip(_MARKS, marks, strict=True):
        canvas.put(column + dx, row + dy, text, ink)


def put_label(canvas: Canvas, cell: Cell, text: str, line: int = 0, ink: Ink | None = None) -> None:
    """Up to five characters, on the upper (0) or lower (1) of the middle rows."""
    column, row = text_centre(cell)
    canvas.put(column - len(text) // 2, row + line, text, ink)


def spot_on(
    cell: Cell, name: str, steps: Steps, is_chosen: bool = False, is_empty: bool = True
) -> Spot:
    return Spot(name, steps, centre(cell), 0.5, corners(cell), is_chosen, is_empty)
