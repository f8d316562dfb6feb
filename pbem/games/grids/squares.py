"""The square grid. x runs right and y down; in a picture, cell (x, y) is centred on that point."""

from pbem.drawing import Point
from pbem.games.grids.curves import curve
from pbem.games.grids.paths import Cell, Pairing

TOP, RIGHT, BOTTOM, LEFT = range(4)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))

# The three ways to join four sides. `/` joins top with left, and `\` top with right.
TILES: dict[str, Pairing] = {"+": (2, 3, 0, 1), "/": (3, 2, 1, 0), "\\": (1, 0, 3, 2)}
# Shells and some keyboards make the signs hard to type.
TILE_SPELLINGS = {**{sign: sign for sign in TILES}, "x": "+", "f": "/", "b": "\\", "¥": "\\"}
TILE_WORDS = {
    **dict.fromkeys(["cross", "plus", "straight"], "+"),
    **dict.fromkeys(["slash", "forward"], "/"),
    "backslash": "\\",
}


def across(cell: Cell, side: int) -> tuple[Cell, int]:
    dx, dy = STEPS[side]
    return (cell[0] + dx, cell[1] + dy), side ^ 2


def centre(cell: Cell) -> Point:
    return cell


def corners(cell: Cell) -> list[Point]:
    x, y = cell
    return [(x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5)]


def track(cell: Cell, side: int, other: int) -> list[Point]:
    """From the middle of one side to the middle of another."""
    (x, y), (ax, ay), (bx, by) = cell, STEPS[side], STEPS[other]
    return curve((x + ax / 2, y + ay / 2), (-ax, -ay), (x + bx / 2, y + by / 2), (-bx, -by))
