"""A board's diagram and picture, with its columns and rows labelled."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from string import ascii_lowercase

from pbem.drawing import (
    Canvas,
    Coordinate,
    Ink,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
    Target,
    legible_size,
    moved,
    stencilled,
)
from pbem.games.kit.boards import Board, Direction

_SMALLEST_TYPE, _LARGEST_TYPE = 0.42, 1.1
_CELL_LINE, _EDGE_LINE = 0.035, 0.2


def _labels(board: Board) -> list[tuple[str, Direction, Direction]]:
    """Each with the place of the cell that it stands by, and the way from there."""
    places, found = [*map(board.place, board.cells)], []
    for row in range(board.height):
        in_row = [place for place in places if place[1] == row]
        found.append((str(row + 1), in_row[0], (-1, 0)))
        if not board.corner:  # a hexagon has no room for two sets
            found.append((str(row + 1), in_row[-1], (1, 0)))
    for column in range(board.width):
        in_column = [place for place in places if place[0] == column]
        found.append((ascii_lowercase[column], in_column[-1], (0, 1)))
        if not board.corner:
            found.append((ascii_lowercase[column], in_column[0], (0, -1)))
    return found


def board_diagram(
    board: Board,
    marks: Mapping[str, tuple[str, Ink | None]],
    last: str = "",
    is_turned: bool = False,
) -> Canvas:
    """`marks` has a letter for each cell that is not empty. The `last` is put in brackets."""
    canvas, sign = Canvas(), -1 if is_turned else 1

    def at(column: int, row: int) -> tuple[int, int]:
        x, y = (2 * column + row, row) if board.is_hexagonal else (2 * column, -row)
        return sign * x, sign * y

    for cell in board.cells:
        canvas.put(*at(*board.place(cell)), *marks.get(cell, (".", Ink.GREY)))
    for text, (column, row), (across, down) in _labels(board):
        x, y = at(column + across, row + down)
        if across:  # clear of any bracket
            x += -len(text) if sign * across < 0 else 1
        canvas.put(x, y, text)
    if last in board:
        x, y = at(*board.place(last))
        canvas.put(x - 1, y, "(")
        canvas.put(x + 1, y, ")")
    return canvas


def board_shapes(
    board: Board,
    fills: Mapping[str, Ink] | None = None,
    edges: Mapping[str, Ink] | None = None,
    is_turned: bool = False,
) -> list[Shape]:
    """The empty board. `fills` colours cells, and `edges` colours sides by their names."""
    shapes: list[Shape] = []
    for cell in board.cells:
        fill = (fills or {}).get(cell, Ink.FAINT)
        shapes += moved(_cell(board, fill), board.centre(cell, is_turned))
    for name, ink in (edges or {}).items():
        shapes.append(Line(_along(board, name, is_turned), ink, _EDGE_LINE))
    _, _, width, height = Scene(shapes).frame()
    size = legible_size(width + 2.5, height + 2.5, _SMALLEST_TYPE, _LARGEST_TYPE)
    for text, (column, row), (across, down) in _labels(board):
        away = 0.8 + (0.45 + 0.1 * len(text)) * size
        centre = board.point(column + away * across, row + away * down, is_turned)
        shapes.append(Coordinate(centre, text, size))
    return shapes


@lru_cache(maxsize=32)
def _cell(board: Board, fill: Ink) -> list[Shape]:
    first = board.cells[0]
    x, y = board.centre(first)
    outline = [(corner_x - x, corner_y - y) for corner_x, corner_y in board.outline(first)]
    return stencilled([Polygon(outline, fill, Ink.GREY, _CELL_LINE)])


def _along(board: Board, edge: str, is_turned: bool) -> list[Point]:
    """The outer corners of an edge's cells, in order."""
    cells = sorted(board.edges[edge], key=board.place)
    (x0, y0), (x1, y1) = (board.centre(cell, is_turned) for cell in (cells[0], cells[-1]))
    middle_x, middle_y = board.point((board.width - 1) / 2, (board.height - 1) / 2, is_turned)
    length = math.hypot(x1 - x0, y1 - y0) or 1
    along_x, along_y = (x1 - x0) / length, (y1 - y0) / length
    side = math.copysign(1, along_x * (y0 - middle_y) - along_y * (x0 - middle_x))
    corners = {
        (round(x, 4), round(y, 4))
        for cell in cells
        for x, y in board.outline(cell, is_turned)
        if side * (along_x * (y - y0) - along_y * (x - x0)) > 0.1
    }
    return sorted(corners, key=lambda corner: corner[0] * along_x + corner[1] * along_y)


def target_at(board: Board, cell: str, moves: Sequence[str], is_turned: bool = False) -> Target:
    """A place to tap."""
    return Target(board.centre(cell, is_turned), 0.45, cell, moves)
