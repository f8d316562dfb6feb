"""Brick on paper: boards, and one size of tile that fits them all."""

import math
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from pbem.drawing import Disc, Ink, Label, Line, Polygon, Shape
from pbem.drawing.page import CUT, Page, centred, largest_scale
from pbem.games import Option, Options
from pbem.games.brick import blanks
from pbem.games.brick.board import (
    LARGEST_HEX,
    LARGEST_SQUARE,
    Board,
    HexBoard,
    SquareBoard,
    entrances,
    grid_of,
    hex_board,
    read_size,
    square_board,
)
from pbem.games.grids import hexagons, squares
from pbem.games.grids.paths import Pairing, links, turned
from pbem.games.grids.printed_tiles import ORIGIN, hexagon_pages, plain_track, square_pages
from pbem.games.sheets import Example, Sheet

_CLASSROOM = [SquareBoard(*size) for size in ((5, 5), (6, 5), (6, 6), (7, 5), (7, 6), (7, 7))]
_SQUARE, _HEXAGON = 25, 28  # millimetres, unless the board is too large for that
_BORDER, _TRACK = 0.06, 0.1
_LEAST_OF_A_KIND = 7
_RULES = """
Brick, or the Black Path Game, was invented by William L. Black in 1960. It is for two players.
You need a board and the tiles, or just a board and a pencil.

HOW TO PLAY

1. The first player lays a tile beside the border, and chooses one of its tracks that starts at the
border. That is the start of the path. Both players share this one path.

2. Take turns. Lay any tile, any way round, on the empty space at the end of the path.

3. The path follows the track across the new tile. If it meets a tile that is already there, it
follows that tile's track too, until it reaches an empty space.

4. If your tile leads the path into the border, you lose.

THINGS TO FIND OUT

Can a game ever be a draw? Would you rather go first or second, and does the size of the board
matter? For a hint on a square board, try covering it with dominoes.
"""


def _boards(options: Options) -> Sequence[Board]:
    if "hex" in options:
        return [hex_board(options)] if "size" in options else [HexBoard(3), HexBoard(4)]
    return [square_board(options)] if "size" in options else _CLASSROOM


def _accept(options: Options) -> None:
    _boards(options)


def _pages(options: Options) -> Iterator[Page]:
    boards, is_hex = _boards(options), "hex" in options
    drawn = [_draw_board(board) for board in boards]
    usual = _HEXAGON if is_hex else _SQUARE
    size = min(usual, *(math.floor(2 * largest_scale(shapes)) / 2 for shapes in drawn))
    for board, shapes in zip(boards, drawn, strict=True):
        name = f"{board.side} to a side" if isinstance(board, HexBoard) else "{}x{}".format(*board)
        note = f"For tiles of {size:g} mm. Whoever leads the path into the thick border loses."
        yield Page(f"Brick board, {name}", note, centred(shapes, size))
    note = f"Each is {size:g} mm. Cut along the thin lines. A tile may be turned any way round."
    tiles = _tiles(boards[-1])
    yield from (hexagon_pages if is_hex else square_pages)("Brick tiles", note, tiles, size)
    yield blanks.blank_tiles(is_hex, size)
    if is_hex:
        yield blanks.graph_paper()


def _tiles(board: Board) -> list[list[Shape]]:
    """Squares: enough of either kind to fill the board. Hexagons: nearly twice enough in all."""
    cells, grid = len(board.cells()), grid_of(board)
    counts: dict[Pairing, int]
    if isinstance(board, HexBoard):
        kinds = {min(turned(tile, n) for n in range(6)) for tile in board.tiles.values()}
        counts = dict.fromkeys(sorted(kinds), max(_LEAST_OF_A_KIND, 2 * cells // len(kinds)))
    else:  # the curved tile serves for two of the three moves
        counts = {squares.TILES["+"]: cells, squares.TILES["/"]: cells + 4 * board.width}
    return [
        [shape for link in links(tile) for shape in plain_track(grid.track(ORIGIN, *link), _TRACK)]
        for tile, count in counts.items()
        for _ in range(count)
    ]


def _draw_board(board: Board) -> list[Shape]:
    grid = grid_of(board)
    shapes: list[Shape] = []
    for cell, side in entrances(board):
        beyond = grid.corners(board.across(cell, side)[0])
        ends = [a for a in grid.corners(cell) if any(math.dist(a, b) < 0.01 for b in beyond)]
        shapes.append(Line(ends, Ink.BLACK, 2 * _BORDER))
        shapes += [Disc(end, _BORDER, Ink.BLACK) for end in ends]
    # The cells hide the border's inner half, so that it stays outside the tiles.
    for cell in board.cells():
        shapes.append(Polygon(grid.corners(cell), Ink.WHITE, Ink.GREY, 1.5 * CUT / _SQUARE))
    if isinstance(board, HexBoard):
        return shapes + [
            Label(hexagons.centre(cell), board.name(cell), 0.16, Ink.GREY) for cell in board.cells()
        ]
    type_size = max(0.18, 0.016 * max(board))
    gap = -0.6 - 0.7 * type_size
    shapes += [Label((x, gap), ascii_lowercase[x], type_size) for x in range(board.width)]
    return shapes + [Label((gap, y), str(y + 1), type_size) for y in range(board.height)]


SHEET = Sheet(
    "boards, tiles that fit them, and blank tiles",
    _RULES,
    _pages,
    [
        Example(
            "-size=4x3 a1+w b / / b / + / b +",
            "A whole game. The second player's last tile sent the path into the top border.",
        ),
        Example("-hex -size=2 a1:8:nw 7 9", "The rules are the same on hexagons."),
    ],
    [
        Option(
            "size",
            f"One board, from 2 to {LARGEST_SQUARE}, in place of the six from 5x5 to 7x7. On"
            f" hexagons, cells to a side, up to {LARGEST_HEX}.",
            "WxH",
            read_size,
        ),
        Option("hex", "Hexagonal boards, tiles, blank tiles and graph paper."),
    ],
    _accept,
)
