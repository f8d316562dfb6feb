"""Points that many shapes share, so that they are measured, drawn and written out only once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import overload

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # left, top, right and bottom


class Stencil:
    def __init__(self, points: Iterable[Point]) -> None:
        self.points = tuple(points)
        self.bounds = bounds_of(self.points)
        self._hash = hash(self.points)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stencil) and self.points == other.points

    def __reduce__(self) -> tuple[object, ...]:
        return _received, (self.points,)


@lru_cache(maxsize=512)
def _received(points: tuple[Point, ...]) -> Stencil:
    """One object for each, so that the painter finds its masks without comparing every point."""
    return Stencil(points)


@dataclass(frozen=True)
class Traced(Sequence[Point]):
    """The `points` of a Polygon or Line: a stencil's, scaled and then carried to an origin."""

    stencil: Stencil
    origin: Point = (0, 0)
    scale: float = 1.0

    def _carry(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def __len__(self) -> int:
        return len(self.stencil.points)

    def __iter__(self) -> Iterator[Point]:
        return map(self._carry, self.stencil.points)

    @overload
    def __getitem__(self, index: int) -> Point: ...
    @overload
    def __getitem__(self, index: slice) -> list[Point]: ...
    def __getitem__(self, index: int | slice) -> Point | list[Point]:
        if isinstance(index, slice):
            return list(self)[index]
        return self._carry(self.stencil.points[index])


def bounds_of(points: Sequence[Point]) -> Bounds:
    if isinstance(points, Traced):
        (x, y), scale = points.origin, points.scale
        left, top, right, bottom = points.stencil.bounds
        return x + left * scale, y + top * scale, x + right * scale, y + bottom * scale
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
