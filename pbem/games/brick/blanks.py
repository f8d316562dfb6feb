"""Blank tiles for designs of one's own, and graph paper."""

from collections.abc import Sequence

from pbem.drawing import Disc, Ink, Point, Polygon, Shape
from pbem.drawing.page import AREA, CUT, Page, centred
from pbem.games.grids import hexagons, squares
from pbem.games.grids.printed_tiles import ORIGIN, hexagon_pages, square_pages

_NOTE = "Join the dots in pairs to design your own. Every side has its dot in the same place."
_GRAPH = 10  # millimetres from side to side


def _dots(corners: Sequence[Point]) -> list[Shape]:
    """Just inside the middle of each side, where a cut leaves them."""
    ends = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [
        Disc((0.47 * (ax + bx), 0.47 * (ay + by)), 0.02, Ink.GREY) for (ax, ay), (bx, by) in ends
    ]


def blank_tiles(is_hex: bool, size: float) -> Page:
    grid, pages = (hexagons, hexagon_pages) if is_hex else (squares, square_pages)
    more_than_a_page = [_dots(grid.corners(ORIGIN))] * int(AREA[0] * AREA[1] / size**2)
    first = next(pages("", _NOTE, more_than_a_page, size))
    return first._replace(heading="Blank hexagonal tiles" if is_hex else "Blank square tiles")


def graph_paper() -> Page:
    step = hexagons.centre((1, 0))[0]
    columns, rows = int(AREA[0] / _GRAPH / step - 1 / 3), int(AREA[1] / _GRAPH - 0.5)
    cells = [(q, r - q // 2) for q in range(columns) for r in range(rows)]
    shapes = [Polygon(hexagons.corners(cell), None, Ink.GREY, CUT / _GRAPH) for cell in cells]
    note = f"Each hexagon is {_GRAPH} mm from side to side."
    return Page("Hexagonal graph paper", note, centred(shapes, _GRAPH))
