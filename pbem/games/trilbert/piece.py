"""The H-shaped piece, and how two of them can lie together. x runs right and y down."""

from functools import cache
from typing import NamedTuple

Cell = tuple[int, int]

COLOURS = "OX"
COLOUR_NAMES = ("orange", "blue")
ROTATIONS = "ab"
INTERLOCKS = [(x, y) for x in (-4, -2, 2, 4) for y in (-4, -2, 2, 4) if abs(x) != abs(y)]

# The top half of an upright piece. Each neck lies between two knobs.
_KNOBS = [(-2, -3), (2, -3), (-2, -1), (0, -1), (2, -1)]
_NECKS = [(-2, -2), (2, -2), (-1, -1), (1, -1)]
_NEARBY = [(x, y) for x in range(-6, 7, 2) for y in range(-6, 7, 2)]


class Piece(NamedTuple):
    x: int
    y: int
    rotation: int  # 0 is `a`, with O on top or on the left

    @property
    def upright(self) -> bool:
        return is_upright((self.x, self.y))

    def knobs(self, colour: int) -> list[Cell]:
        return self._half(_KNOBS, colour)

    def necks(self, colour: int) -> list[Cell]:
        return self._half(_NECKS, colour)

    def cells(self, colour: int) -> list[Cell]:
        return self.knobs(colour) + self.necks(colour)

    def _half(self, cells: list[Cell], colour: int) -> list[Cell]:
        sign = 1 if colour == self.rotation else -1
        if self.upright:
            return [(self.x + across, self.y + sign * along) for across, along in cells]
        return [(self.x + sign * along, self.y + across) for across, along in cells]


PASS = Piece(0, 0, -1)  # ends a board that is older than the limit on size, and has no room


def is_upright(centre: Cell) -> bool:
    return (centre[0] + centre[1]) % 4 == 0


def _model(upright: bool, offset: Cell = (0, 0), rotation: int = 0) -> Piece:
    """A piece at an offset from a sample centre of the given kind."""
    return Piece(offset[0] + (0 if upright else 2), offset[1], rotation)


@cache
def overlaps(upright: bool) -> list[Cell]:
    """The offsets from a piece at which another would share a cell with it."""

    def covered(piece: Piece) -> set[Cell]:
        return {(piece.x, piece.y), *piece.cells(0), *piece.cells(1)}

    own = covered(_model(upright))
    return [offset for offset in _NEARBY if own & covered(_model(upright, offset))]


@cache
def interlocks(upright: bool) -> list[tuple[Cell, frozenset[Cell]]]:
    """Each offset at which another piece interlocks, and those at which a third is in its way."""
    return [
        ((x, y), frozenset((x + dx, y + dy) for dx, dy in overlaps(not upright)))
        for x, y in INTERLOCKS
    ]


@cache
def surroundings(upright: bool) -> list[Cell]:
    """The offsets at which a third piece can lie and be in the way of an interlocking one."""
    ways = {offset for _, way in interlocks(upright) for offset in way}
    return sorted(ways.difference(overlaps(upright)))


@cache
def touches(upright: bool, rotation: int, colour: int) -> list[tuple[int, int, int]]:
    """The offset and rotation of each piece whose half of this colour would touch this one's."""
    knobs = _model(upright, rotation=rotation).knobs(colour)
    diagonal = {(x + dx, y + dy) for x, y in knobs for dx in (-1, 1) for dy in (-1, 1)}
    return [
        (*offset, other)
        for offset in _NEARBY
        if offset not in overlaps(upright)
        for other in (0, 1)
        if diagonal.intersection(_model(upright, offset, other).knobs(colour))
    ]
