"""A picture as plain shapes. x runs right and y down, in any unit; later shapes lie on top."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.drawing.ink import Ink
from pbem.drawing.stencil import Bounds, Stencil, Traced, bounds_of
from pbem.drawing.stencil import Point as Point

_MARGIN = 0.03  # on each side, of a picture's longer side
PHONE_TYPE = 11 / 343  # of its width: 11 pixels on a screen of 375, inside wide margins


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: Ink | None
    outline: Ink | None = None
    width: float = 0.0


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: Ink | None
    outline: Ink | None = None
    width: float = 0.0


class Line(NamedTuple):
    """A stroke through the points, with flat ends."""

    points: Sequence[Point]
    ink: Ink
    width: float


class Label(NamedTuple):
    """One line of ASCII, centred on a point. `size` is the height of the type."""

    centre: Point
    text: str
    size: float
    ink: Ink = Ink.BLACK


class Coordinate(Label):
    """A name that is needed only to type a move. A page shows it to those who ask."""


class Annotation(Coordinate):
    """It goes with the coordinates, but no move needs it now, so it may be small."""


class Plate(Polygon):
    """The ground of a Coordinate, which is shown and hidden with it."""


Shape = Polygon | Disc | Line | Label


class Target(NamedTuple):
    """A place that can be chosen, and what may be played there, spelt as a player types it."""

    centre: Point
    radius: float
    name: str
    moves: Sequence[str]


class Scene(NamedTuple):
    shapes: Sequence[Shape]
    targets: Sequence[Target] = ()
    millimetres: float | None = None  # the printed size of one unit, for sheets to cut out
    paper: tuple[float, float] | None = None  # a fixed width and height, from the origin
    most_pixels: int | None = None  # across a PNG, however small that leaves its labels
    known_frame: tuple[float, float, float, float] | None = None  # to spare measuring it again

    def frame(self) -> tuple[float, float, float, float]:
        """Left, top, width and height, with a margin."""
        if self.known_frame:
            return self.known_frame
        if self.paper:
            return 0, 0, *self.paper
        extents = [extent(shape) for shape in self.shapes] or [(0, 0, 1, 1)]
        lefts, tops, rights, bottoms = zip(*extents, strict=True)
        left, top = min(lefts), min(tops)
        width, height = max(rights) - left, max(bottoms) - top
        margin = _MARGIN * max(width, height) or 1
        return left - margin, top - margin, width + 2 * margin, height + 2 * margin


def extent(shape: Shape) -> Bounds:
    if isinstance(shape, Label):
        (left, top), (right, bottom) = shape.centre, shape.centre
        across, down = 0.28 * shape.size * len(shape.text), shape.size / 2
    elif isinstance(shape, Disc):
        (left, top), (right, bottom) = shape.centre, shape.centre
        across = down = shape.radius + shape.width / 2
    else:
        left, top, right, bottom = bounds_of(shape.points)
        across = down = shape.width / 2
    return left - across, top - down, right + across, bottom + down


def legible_size(width: float, height: float, least: float, most: float) -> float:
    """Type that a phone can show, for a picture of about this extent. `most` is all that fits."""
    framed = width + 2 * _MARGIN * max(width, height)
    step = least / 8  # few sizes, so that one picture's masks serve the next
    return min(max(math.ceil(framed * PHONE_TYPE / step) * step, least), most)


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along a circle. Angles are in degrees, clockwise on the page from due right."""
    steps = max(2, math.ceil(abs(end - start) / 11.25))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def moved(shapes: Iterable[Shape], to: Point, scale: float = 1.0) -> list[Shape]:
    """The shapes scaled about the origin, and the origin then carried to a point."""

    def carry(point: Point) -> Point:
        return to[0] + point[0] * scale, to[1] + point[1] * scale

    def carry_all(points: Sequence[Point]) -> Sequence[Point]:
        if isinstance(points, Traced) and scale > 0:
            return Traced(points.stencil, carry(points.origin), points.scale * scale)
        return [(to[0] + x * scale, to[1] + y * scale) for x, y in points]

    def move(shape: Shape) -> Shape:
        if isinstance(shape, Label):
            return type(shape)(carry(shape.centre), shape.text, shape.size * scale, shape.ink)
        width = shape.width * scale
        if isinstance(shape, Disc):
            return Disc(carry(shape.centre), shape.radius * scale, shape.fill, shape.outline, width)
        if isinstance(shape, Line):
            return Line(carry_all(shape.points), shape.ink, width)
        return type(shape)(carry_all(shape.points), shape.fill, shape.outline, width)

    return [move(shape) for shape in shapes]


def stencilled(shapes: Iterable[Shape]) -> list[Shape]:
    """The same shapes, made cheap to move and to draw again. Keep the result, as for a tile."""
    return [
        shape._replace(points=Traced(Stencil(shape.points)))
        if isinstance(shape, Polygon | Line)
        else shape
        for shape in shapes
    ]
