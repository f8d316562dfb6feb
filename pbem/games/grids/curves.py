"""The line that a path takes across a tile, for pictures."""

import math

from pbem.drawing import Point

_STEPS = 12
# Of a cubic Bézier curve's four control points, at each step along it.
_WEIGHTS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
    for t in (step / _STEPS for step in range(_STEPS + 1))
]


def curve(start: Point, start_inward: Point, end: Point, end_inward: Point) -> list[Point]:
    """Meets both edges squarely, given their inward unit vectors. Near a circle where one fits."""
    facing = -(start_inward[0] * end_inward[0] + start_inward[1] * end_inward[1])
    turn = math.acos(max(-1.0, min(1.0, facing)))
    reach = math.dist(start, end) / (3 * math.cos(turn / 4) ** 2)
    (x0, y0), (x3, y3) = start, end
    x1, y1 = x0 + reach * start_inward[0], y0 + reach * start_inward[1]
    x2, y2 = x3 + reach * end_inward[0], y3 + reach * end_inward[1]
    return [
        (a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3)
        for a, b, c, d in _WEIGHTS
    ]
