"""The two kinds of board. Both answer the same questions, so the rules need not tell them apart."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from string import ascii_lowercase
from types import ModuleType
from typing import NamedTuple

from pbem.games import BadOption, Options
from pbem.games.grids import hexagons, squares
from pbem.games.grids.paths import Cell, Pairing, pairings

Gate = tuple[Cell, int]  # a cell, and one of its sides

LARGEST_SQUARE, LARGEST_HEX = 26, 8


class SquareBoard(NamedTuple):
    width: int
    height: int

    @property
    def noun(self) -> str:
        return "square"

    @property
    def side_names(self) -> Sequence[str]:
        return ("n", "e", "s", "w")

    @property
    def tiles(self) -> Mapping[str, Pairing]:
        return squares.TILES

    def across(self, cell: Cell, side: int) -> Gate:
        return squares.across(cell, side)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def name(self, cell: Cell) -> str:
        return f"{ascii_lowercase[cell[0]]}{cell[1] + 1}"

    def cell_at(self, column: int, row: int) -> Cell:
        return column, row


class HexBoard(NamedTuple):
    """Cell (0, 0) is the middle. Each column numbers its cells from its own top."""

    side: int

    @property
    def noun(self) -> str:
        return "cell"

    @property
    def side_names(self) -> Sequence[str]:
        return hexagons.EDGE_NAMES

    @property
    def tiles(self) -> Mapping[str, Pairing]:
        return _hex_tiles()

    def across(self, cell: Cell, side: int) -> Gate:
        return hexagons.across(cell, side)

    def holds(self, cell: Cell) -> bool:
        return max(abs(cell[0]), abs(cell[1]), abs(cell[0] + cell[1])) < self.side

    def cells(self) -> list[Cell]:
        span = range(1 - self.side, self.side)
        return [(q, r) for q in span for r in span if self.holds((q, r))]

    def name(self, cell: Cell) -> str:
        q, r = cell
        return f"{ascii_lowercase[q + self.side - 1]}{r - self._top(q) + 1}"

    def cell_at(self, column: int, row: int) -> Cell:
        q = column + 1 - self.side
        return q, self._top(q) + row

    def _top(self, q: int) -> int:
        return 1 - self.side - min(q, 0)


Board = SquareBoard | HexBoard


@cache
def _hex_tiles() -> dict[str, Pairing]:
    return {str(number): tile for number, tile in enumerate(pairings(6), 1)}


def grid_of(board: Board) -> ModuleType:
    return hexagons if isinstance(board, HexBoard) else squares


def tile_name(board: Board, tile: Pairing) -> str:
    return next(name for name, known in board.tiles.items() if known == tile)


def side_in_words(board: Board, side: int) -> str:
    words = {"n": "north", "e": "east", "s": "south", "w": "west"}
    return "-".join(words[letter] for letter in board.side_names[side])


def border_sides(board: Board, cell: Cell) -> list[int]:
    sides = range(len(board.side_names))
    return [side for side in sides if not board.holds(board.across(cell, side)[0])]


def entrances(board: Board) -> list[Gate]:
    return [(cell, side) for cell in board.cells() for side in border_sides(board, cell)]


def read_size(text: str) -> int | str:
    match = re.fullmatch(r"([0-9]{1,2})(?:x([0-9]{1,2}))?", text)
    lengths = [int(length) for length in match.groups() if length] if match else []
    if not lengths or not all(2 <= length <= LARGEST_SQUARE for length in lengths):
        raise ValueError(f"N or WxH, such as 6 or 7x5, with each from 2 to {LARGEST_SQUARE}")
    return lengths[0] if len(lengths) == 1 else f"{lengths[0]}x{lengths[1]}"


def square_board(options: Options) -> SquareBoard:
    width, _, height = str(options.get("size", 8 if "target" in options else 6)).partition("x")
    return SquareBoard(int(width), int(height or width))


def hex_board(options: Options) -> HexBoard:
    side = options.get("size", 4)
    if not isinstance(side, int) or side > LARGEST_HEX:
        raise BadOption(
            f"On hexagons, {{}} is one number from 2 to {LARGEST_HEX}: cells to a side.", "size"
        )
    return HexBoard(side)
