"""Tiles in pictures: coloured links on black, as in the real set."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from pbem.drawing import (
    Coordinate,
    Disc,
    Ink,
    Label,
    Line,
    Plate,
    Point,
    Polygon,
    Shape,
    legible_size,
    moved,
    place_under,
    stencilled,
)
from pbem.games.grids.hexagons import centre, corners, track
from pbem.games.grids.paths import Cell, links
from pbem.games.tantrix.layout import ORIGIN, Layout
from pbem.games.tantrix.tiles import COLOURS, Tile

# Sky stands out from black better than the diagram's blue does.
INKS = {"R": Ink.RED, "B": Ink.SKY, "Y": Ink.YELLOW, "G": Ink.GREEN}
_LINK_WIDTH, _THIN_LINK_WIDTH = 0.16, 0.055
_SMALL = 0.56  # the scale of a tile in a legend
_PITCH = 0.7
LEGEND_WIDTH = 14 * _PITCH
TYPE_SIZE = 0.37
_LONGEST_LINE = 46  # characters
SPACE_TYPE, _LARGEST_SPACE_TYPE = 0.42, 0.6


def draw_link(points: Sequence[Point], colour: str, width: float = _LINK_WIDTH) -> list[Shape]:
    """Green has a white stripe, so that it does not differ from red by hue alone."""
    stripe = [Line(points, Ink.WHITE, width / 5)] if colour == "G" else []
    return [Line(points, INKS[colour], width), *stripe]


@cache
def _face(tile: Tile, thin: str = "") -> list[Shape]:
    shapes: list[Shape] = [Polygon(corners(ORIGIN), Ink.BLACK)]
    for edge, other in sorted(
        links(tile.pairing), key=lambda link: tile.edges[link[0]] not in thin
    ):
        points, colour = track(ORIGIN, edge, other), tile.edges[edge]
        width = _THIN_LINK_WIDTH if colour in thin else _LINK_WIDTH
        shapes += [Line(points[1:-1], Ink.BLACK, width + 0.06), *draw_link(points, colour, width)]
    return stencilled(shapes)


@lru_cache(maxsize=512)  # a board is drawn again at each move and tap, with few tiles changed
def draw_tile(cell: Cell, tile: Tile, thin: str = "") -> Sequence[Shape]:
    """Links of the `thin` colours are played down."""
    return moved([*_face(tile, thin), *_outline_and_number(tile)], centre(cell))


@cache
def _outline_and_number(tile: Tile) -> list[Shape]:
    x, y = free_corner(tile)
    number = Label((0.7 * x, 0.7 * y), str(tile.number), 0.2, Ink.WHITE)
    outline = Polygon(corners(ORIGIN), None, Ink.GREY, 0.015)
    return stencilled([outline, number])


def free_corner(tile: Tile) -> Point:
    """One that no link rounds. Corner 0 of a cell lies between edges 1 and 2."""
    free = next(at for at in (4, 5, 1, 2, 0, 3) if tile.edges[at - 5] != tile.edges[at - 4])
    return corners(ORIGIN)[free]


def draw_number(cell: Cell, tile: Tile, size: float) -> list[Shape]:
    """The tile's number in large type, over its small one."""
    x, y = free_corner(tile)
    middle = 0.62 * x, 0.62 * y
    ground = Disc(middle, 0.62 * size, Ink.BLACK)
    return moved([ground, Coordinate(middle, str(tile.number), size, Ink.WHITE)], centre(cell))


def draw_tiles(layout: Layout) -> list[Shape]:
    return [shape for cell, tile in layout.items() for shape in draw_tile(cell, tile)]


def draw_rim(cell: Cell, ink: Ink) -> list[Shape]:
    return [Polygon(corners(cell), None, ink, 0.11)]


def space_type(layout: Layout, least: float = SPACE_TYPE) -> float:
    """The size for the names on it and round it, in a picture with a legend."""
    xs, ys = zip(*map(centre, layout or [ORIGIN]), strict=True)
    width, height = max(xs) - min(xs) + 3, max(ys) - min(ys) + 3
    return legible_size(width, height + 0.8 * width, least, _LARGEST_SPACE_TYPE)


def draw_space(
    cell: Cell, name: str, fill: Ink = Ink.WHITE, ink: Ink = Ink.BLACK, size: float = SPACE_TYPE
) -> list[Shape]:
    """A fill other than white says something of the space, so it is always shown."""
    kind = Plate if fill == Ink.WHITE else Polygon
    plate = moved([kind(corners(ORIGIN), fill, Ink.GREY, 0.02)], centre(cell), 0.8)
    return [*plate, Coordinate(centre(cell), name, size, ink)]


def draw_clash(cell: Cell, other: Cell) -> list[Shape]:
    (ax, ay), (bx, by) = centre(cell), centre(other)
    middle = (ax + bx) / 2, (ay + by) / 2
    return [Disc(middle, 0.14, Ink.WHITE, Ink.BLACK, 0.02), Label(middle, "!", 0.26)]


class Legend:
    """Rows that go under a picture."""

    def __init__(self) -> None:
        self._shapes: list[Shape] = []
        self._bottom = 0.0

    def say(self, text: str) -> None:
        for line in textwrap.wrap(text, _LONGEST_LINE):
            self._shapes.append(Label((0, self._bottom + 0.3), line, TYPE_SIZE))
            self._bottom += 0.5

    def colours(self) -> None:
        for place, (colour, name) in enumerate(COLOURS.items()):
            x, y = 2.2 * (place - 2), self._bottom + 0.3
            self._shapes.append(Line([(x + 0.1, y), (x + 0.8, y)], Ink.BLACK, 0.3))
            self._shapes += draw_link([(x + 0.1, y), (x + 0.8, y)], colour)
            self._shapes.append(Label((x + 1.45, y), name, TYPE_SIZE))
        self._bottom += 0.6

    def rotations(self, numbers: Sequence[int]) -> None:
        """Each tile in its six rotations, two tiles to a row."""
        for side in range(min(2, len(numbers))):
            for turn in range(6):
                at = _PITCH * (7 * side + turn - 5.5), self._bottom + 0.2
                self._shapes.append(Label(at, str(turn + 1), TYPE_SIZE, Ink.GREY))
        for place, number in enumerate(numbers):
            x, y = _PITCH * (7 * (place % 2) - 6.5), self._bottom + 0.72 + 0.74 * (place // 2)
            self._shapes.append(Label((x + 0.08, y), str(number), 0.38))
            for turn in range(6):
                self._shapes += moved(
                    _face(Tile(number, turn)), (x + _PITCH * (turn + 1), y), _SMALL
                )
        self._bottom += 0.45 + 0.74 * ((len(numbers) + 1) // 2)

    def hand(self, caption: str, numbers: Iterable[int]) -> None:
        y, size = self._bottom + 0.35, min(TYPE_SIZE, 5.6 / len(caption))
        self._shapes.append(Label((-3.6, y), caption, size))
        for place, number in enumerate(numbers):
            x = 1.16 * place - 1.25
            self._shapes.append(Label((x - 0.54, y), str(number), TYPE_SIZE))
            self._shapes += moved(_face(Tile(number)), (x, y), _SMALL)
        self._bottom += 0.74

    def under(self, shapes: Sequence[Shape]) -> list[Shape]:
        return [*shapes, *place_under(shapes, LEGEND_WIDTH, 0.7).put(self._shapes)]
