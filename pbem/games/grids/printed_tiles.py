"""Tiles to cut out. They are white, to save ink, and no two colours differ by hue alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from types import ModuleType

from pbem.drawing import Disc, Ink, Line, Point, Polygon, Shape, moved
from pbem.drawing.page import CUT, Page, tile_pages
from pbem.games.grids import hexagons, squares
from pbem.games.grids.paths import Cell

ORIGIN = (0, 0)
_HEXAGON_WIDTH = 2 * hexagons.corners(ORIGIN)[0][0]

Tiles = Iterable[Sequence[Shape]]


class Mark(Enum):
    NONE = auto()
    STRIPE = auto()
    DOTS = auto()


def plain_track(points: Sequence[Point], width: float) -> list[Shape]:
    """In black. It leaves a gap in any track that it crosses."""
    return [Line(points[2:-2], Ink.WHITE, 2 * width), Line(points, Ink.BLACK, width)]


def coloured_track(points: Sequence[Point], ink: Ink, mark: Mark, width: float) -> list[Shape]:
    shapes: list[Shape] = [Line(points, Ink.BLACK, 1.16 * width), Line(points, ink, width)]
    if mark == Mark.STRIPE:
        shapes.append(Line(points, Ink.WHITE, width / 4))
    if mark == Mark.DOTS:
        shapes += [Disc(point, width / 5, Ink.WHITE) for point in points[2::4]]
    return shapes


def square_pages(heading: str, note: str, tiles: Tiles, size: float) -> Iterator[Page]:
    """`size` is in millimetres. Each tile is 1 wide, round the origin."""
    edge = Polygon(squares.corners(ORIGIN), None, Ink.GREY, CUT / size)
    return tile_pages(heading, note, [[*tile, edge] for tile in tiles], size)


def hexagon_pages(heading: str, note: str, tiles: Tiles, size: float) -> Iterator[Page]:
    """They meet corner to corner, so that every cut is a straight line across the page."""
    edge = Polygon(hexagons.corners(ORIGIN), None, Ink.GREY, CUT / size)
    outlined = [[*tile, edge] for tile in tiles]
    return tile_pages(heading, note, outlined, size, (_HEXAGON_WIDTH, 1), staggered=True)


def laid(grid: ModuleType, tiles: Mapping[Cell, Sequence[Shape]]) -> list[Shape]:
    """The tiles as they lie on a table. `grid` is `squares` or `hexagons`."""
    shapes: list[Shape] = []
    for cell, tile in tiles.items():
        shapes += moved(tile, grid.centre(cell))
    return shapes + [Polygon(grid.corners(cell), None, Ink.GREY, 0.015) for cell in tiles]
