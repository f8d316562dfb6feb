"""Boards of squares and of hexagons. A cell is its name, such as e4: a column and a row."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_lowercase

from pbem.drawing import Point

Direction = tuple[int, int]  # a step in columns and in rows

_ACROSS_EDGES = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONALS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_ROUND_A_HEXAGON = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_ROW_PITCH = math.sqrt(3) / 2


@dataclass(frozen=True)
class Board:
    """Make one with `squares`, `rhombus` or `hexagon`."""

    width: int
    height: int
    is_hexagonal: bool = False
    corner: int = 0  # how many diagonals are cut off the first corner and the last
    has_diagonals: bool = False  # squares that meet at a corner are neighbours

    def __post_init__(self) -> None:
        if not (1 <= self.width <= len(ascii_lowercase) and 1 <= self.height <= 99):
            raise ValueError("A board has 1 to 26 columns and 1 to 99 rows.")

    def __reduce__(self) -> tuple[object, ...]:
        """Without all that has been worked out."""
        return _board, (self.width, self.height, self.is_hexagonal, self.corner, self.has_diagonals)

    @cached_property
    def _places(self) -> Mapping[str, Direction]:
        last = self.width + self.height - 2 - self.corner
        return {
            f"{ascii_lowercase[column]}{row + 1}": (column, row)
            for row in range(self.height)
            for column in range(self.width)
            if self.corner <= column + row <= last
        }

    @cached_property
    def _names(self) -> Mapping[Direction, str]:
        return {place: cell for cell, place in self._places.items()}

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """Row 1 first."""
        return tuple(self._places)

    def __contains__(self, cell: object) -> bool:
        return cell in self._places

    def place(self, cell: str) -> Direction:
        """Its column and row, counted from 0."""
        return self._places[cell]

    def cell_at(self, column: int, row: int) -> str | None:
        return self._names.get((column, row))

    @property
    def directions(self) -> Sequence[Direction]:
        """From a cell to its neighbours."""
        if self.is_hexagonal:
            return _ROUND_A_HEXAGON
        return _ACROSS_EDGES + _DIAGONALS if self.has_diagonals else _ACROSS_EDGES

    def step(self, cell: str, direction: Direction) -> str | None:
        """None if that is off the board."""
        column, row = self._places[cell]
        return self.cell_at(column + direction[0], row + direction[1])

    def ray(self, cell: str, direction: Direction) -> Iterator[str]:
        """The cells beyond one, as far as the edge."""
        while beyond := self.step(cell, direction):
            yield (cell := beyond)

    @cached_property
    def _neighbours(self) -> Mapping[str, tuple[str, ...]]:
        return {
            cell: tuple(filter(None, (self.step(cell, way) for way in self.directions)))
            for cell in self.cells
        }

    def neighbours(self, cell: str) -> Sequence[str]:
        return self._neighbours[cell]

    def group(self, cell: str, among: Collection[str]) -> frozenset[str]:
        """The cell, and all of those that are joined to it through each other."""
        neighbours, found, waiting = self._neighbours, {cell}, [cell]
        while waiting:
            for other in neighbours[waiting.pop()]:
                if other in among and other not in found:
                    found.add(other)
                    waiting.append(other)
        return frozenset(found)

    def groups(self, cells: Iterable[str]) -> list[frozenset[str]]:
        left, found = set(cells), []
        while left:
            found.append(self.group(min(left), left))
            left -= found[-1]
        return found

    def longest_line(self, cell: str, among: Collection[str]) -> int:
        """How many of those lie in an unbroken straight line through the cell, with it."""

        def reach(column: int, row: int) -> int:
            count, at = 0, cell
            while (beyond := self.step(at, (column, row))) in among and beyond:
                count, at = count + 1, beyond
            return count

        halves = (direction for direction in self.directions if direction > (0, 0))
        return max(1 + reach(column, row) + reach(-column, -row) for column, row in halves)

    @cached_property
    def edges(self) -> Mapping[str, frozenset[str]]:
        """The cells of each side, named as it is drawn. A corner belongs to two."""
        first, last = self.corner, self.width + self.height - 2 - self.corner

        def where(axis: int, value: int) -> frozenset[str]:
            """Axis 2 is the sum of column and row."""
            places = self._places.items()
            return frozenset(cell for cell, (c, r) in places if (c, r, c + r)[axis] == value)

        low, high = where(1, 0), where(1, self.height - 1)
        left, right = where(0, 0), where(0, self.width - 1)
        if self.corner:
            slanting = {"upper left": where(2, first), "lower right": where(2, last)}
            return {"top": low, "bottom": high, "lower left": left, "upper right": right} | slanting
        top, bottom = (low, high) if self.is_hexagonal else (high, low)
        return {"top": top, "bottom": bottom, "left": left, "right": right}

    def point(self, column: float, row: float, is_turned: bool = False) -> Point:
        """In a picture, in which neighbours' centres are 1 apart. `is_turned` is upside down."""
        x, y = (column + row / 2, row * _ROW_PITCH) if self.is_hexagonal else (column, -row)
        return (-x, -y) if is_turned else (x, y)

    def centre(self, cell: str, is_turned: bool = False) -> Point:
        return self.point(*self._places[cell], is_turned)

    def outline(self, cell: str, is_turned: bool = False) -> list[Point]:
        """Its corners."""
        x, y = self.centre(cell, is_turned)
        sides, radius = (6, 1 / math.sqrt(3)) if self.is_hexagonal else (4, math.sqrt(0.5))
        angles = ((2 * corner - 1) * math.pi / sides for corner in range(sides))
        offsets = ((radius * math.cos(angle), radius * math.sin(angle)) for angle in angles)
        return [(round(x + across, 6), round(y + down, 6)) for across, down in offsets]


@cache
def _board(width: int, height: int, is_hexagonal: bool, corner: int, has_diagonals: bool) -> Board:
    return Board(width, height, is_hexagonal, corner, has_diagonals)


def squares(width: int, height: int | None = None, diagonals: bool = False) -> Board:
    """a1 is at the bottom left. With `diagonals`, a square has eight neighbours and not four."""
    return _board(width, height or width, False, 0, diagonals)


def rhombus(width: int, height: int | None = None) -> Board:
    """Of hexagons. a1 is at the top left, and a2 touches b1."""
    return _board(width, height or width, True, 0, False)


def hexagon(side: int) -> Board:
    """Of hexagons: a rhombus without its sharp corners."""
    return _board(2 * side - 1, 2 * side - 1, True, side - 1, False)
