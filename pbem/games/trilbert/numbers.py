"""The numbers of the open positions in a picture, each between bars that show how it stands."""

import math
from functools import cache
from itertools import product

from pbem.drawing import Coordinate, Ink, Plate, Point, Shape, Stencil, Target, Traced
from pbem.drawing.stencil import bounds_of
from pbem.games.trilbert.diagram import INKS
from pbem.games.trilbert.layout import Layout
from pbem.games.trilbert.piece import ROTATIONS, Cell, is_upright

TYPE, LARGEST_TYPE = 0.9, 1.9
_NEAR = [(dx, dy) for dx in range(-4, 5, 2) for dy in range(0, 5, 2) if (dy, dx) > (0, 0)]
_MOST_ROUNDS = 6
_SHORT_OF_THE_NEXT_KNOB = 1.15
# These are in heights of the type.
_CLEAR_OF_A_TIP = 0.45
_ROOM = 1.4, 1.2  # across and down, from one number to the next
_GROUND = Stencil([(-0.58, -0.42), (0.58, -0.42), (0.58, 0.42), (-0.58, 0.42)])


def draw_positions(layout: Layout, size: float = TYPE) -> tuple[list[Shape], list[Target]]:
    knobs = {cell for piece in layout.pieces() for colour in (0, 1) for cell in piece.knobs(colour)}
    numbers = {centre: number for number, centre in layout.allowed_positions()}
    middles = {centre: _middle(centre, knobs, size) for centre in numbers}
    crowded = _move_apart(middles, knobs, size)
    crowded |= {centre for centre in numbers if all(_tips_beside(centre, knobs))}
    shapes: list[Shape] = []
    for centre, middle in middles.items():
        bars = zip(_bars(is_upright(centre)), INKS, strict=True)
        shapes += [Plate(Traced(bar, middle, size), ink) for bar, ink in bars]
    shapes += [Plate(Traced(_GROUND, middles[c], size), Ink.PAPER) for c in sorted(crowded)]
    targets = []
    for centre, number in numbers.items():
        name = str(number)
        shapes.append(Coordinate(middles[centre], name, size if number < 100 else 0.72 * size))
        targets.append(Target(middles[centre], 0.78, name, [r + name for r in ROTATIONS]))
    return shapes, targets


def _tips_beside(centre: Cell, knobs: set[Cell]) -> tuple[bool, bool]:
    x, y = centre
    dx, dy = (1, 0) if is_upright(centre) else (0, 1)
    return (x - dx, y - dy) in knobs, (x + dx, y + dy) in knobs


def _middle(centre: Cell, knobs: set[Cell], size: float) -> Point:
    """Of a position's number, which keeps clear of the tips beside it.

    Between two tips there is no room, so it goes where one of the piece's middle knobs would be.
    """
    (x, y), (before, after) = centre, _tips_beside(centre, knobs)
    dx, dy = (1, 0) if is_upright(centre) else (0, 1)
    if before and after:
        shift = min(0.55 + 0.5 * size, _SHORT_OF_THE_NEXT_KNOB)
        return x - shift * dy, y - shift * dx
    shift = _CLEAR_OF_A_TIP * size * (before - after)
    return x + shift * dx, y + shift * dy


def _move_apart(middles: dict[Cell, Point], knobs: set[Cell], size: float) -> set[Cell]:
    """Each two numbers that would touch. Returns those that were moved."""
    near = ((first, (first[0] + dx, first[1] + dy)) for first in middles for dx, dy in _NEAR)
    pairs = [(first, second) for first, second in near if second in middles]
    moved = set[Cell]()
    for _ in range(_MOST_ROUNDS):
        is_settled = True
        for first, second in pairs:
            if ways := _ways_apart(middles[first], middles[second], size):
                clear = (w for w in ways if not any(_hides_a_knob(m, knobs, size) for m in w))
                middles[first], middles[second] = next(clear, ways[0])
                moved |= {first, second}
                is_settled = False
        if is_settled:
            break
    return moved


def _ways_apart(first: Point, second: Point, size: float) -> list[tuple[Point, Point]]:
    """New places for two numbers, the nearest first. There are none if they do not touch."""
    (x0, y0), (x1, y1) = first, second
    across, down = _ROOM[0] * size - abs(x1 - x0), _ROOM[1] * size - abs(y1 - y0)
    if min(across, down) < 0.05:
        return []
    steps = [(math.copysign(across, x1 - x0), 0.0), (0.0, math.copysign(down, y1 - y0))]
    return [
        ((x0 - share * x, y0 - share * y), (x1 + (1 - share) * x, y1 + (1 - share) * y))
        for x, y in (steps if across < down else steps[::-1])
        for share in (0.5, 0, 1)
    ]


def _hides_a_knob(middle: Point, knobs: set[Cell], size: float) -> bool:
    left, top, right, bottom = bounds_of(Traced(_GROUND, middle, size))
    columns = range(math.ceil(left), math.floor(right) + 1)
    rows = range(math.ceil(top), math.floor(bottom) + 1)
    return not knobs.isdisjoint(product(columns, rows))


@cache
def _bars(upright: bool) -> list[Stencil]:
    """Round a number of size 1, on the sides where rotation a has its two colours."""
    across, near, far = (0.5, 0.48, 0.68) if upright else (0.45, 0.6, 0.8)
    corners = [(-across, near), (across, near), (across, far), (-across, far)]
    return [
        Stencil((x, sign * y) if upright else (sign * y, x) for x, y in corners) for sign in (-1, 1)
    ]
