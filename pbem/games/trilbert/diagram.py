"""Trilbert in ASCII. Cell (x, y) is column 2x of row y."""

from collections.abc import Iterable
from functools import cache

from pbem.drawing import Canvas, Ink, beside, stacked, with_legend
from pbem.games import Diagram, Key
from pbem.games.trilbert.layout import Layout
from pbem.games.trilbert.piece import COLOURS, ROTATIONS, Cell, Piece, is_upright

INKS = (Ink.ORANGE, Ink.BLUE)


def draw_diagram(layout: Layout, numbered: bool) -> Diagram:
    board = draw_board(layout, numbered)
    notes: list[str] = []
    if len(layout.rotations) > 1:
        last = layout.pieces()[-1]
        _, _, right, bottom = board.bounds()
        board.put(right + 2, last.y, "<")
        board.put(2 * last.x, bottom, "^")
        way = f"{'upright' if last.upright else 'lying'}, in rotation {ROTATIONS[last.rotation]}"
        notes.append(Key(f"The last piece is {way}; < and ^ point to its centre."))
    if not numbered:
        loops = [_draw_loop(layout, colour) for colour in layout.loops]
        return Diagram(stacked(board, *loops), notes)
    upright, lying = list[str](), list[str]()
    for number, centre in layout.allowed_positions():
        (upright if is_upright(centre) else lying).append(str(number))
    notes.append(f"Upright positions: {' '.join(upright) or 'none'}")
    notes.append(f"Lying positions: {' '.join(lying) or 'none'}")
    return Diagram(with_legend(board, *_legends()), notes)


def draw_board(layout: Layout, numbered: bool) -> Canvas:
    board = _draw_pieces(layout.pieces())
    if numbered:
        for number, (x, y) in layout.allowed_positions():
            board.put(2 * x - (number > 9), y, str(number))
    return board


def _draw_pieces(pieces: Iterable[Piece]) -> Canvas:
    canvas = Canvas()
    for piece in pieces:
        canvas.stamp(_draw_piece(piece.upright, piece.rotation), 2 * piece.x, piece.y)
    return canvas


@cache
def _draw_piece(upright: bool, rotation: int) -> Canvas:
    """With its centre at (0, 0)."""
    piece, canvas = Piece(0 if upright else 2, 0, rotation), Canvas()
    if upright:
        canvas.put(0, 0, "|")
    else:
        canvas.put(-1, 0, "---")
    for colour, ink in enumerate(INKS):
        knobs = piece.knobs(colour)
        for x, y in knobs:
            canvas.put(2 * (x - piece.x), y, COLOURS[colour].lower(), ink)
        for x, y in piece.necks(colour):
            level = (x - 1, y) in knobs
            canvas.put(2 * (x - piece.x) - level, y, "---" if level else "|", ink)
    return canvas


@cache
def _legends() -> tuple[Canvas, Canvas]:
    """The legend as a block to go beside the board, and as a strip to go under it."""

    def sample(upright: bool, rotation: int) -> Canvas:
        caption = Canvas(f"{ROTATIONS[rotation]} {'upright' if upright else 'lying'}")
        return stacked(caption, _draw_pieces([Piece(0 if upright else 2, 0, rotation)]), gap=0)

    upright, lying = [sample(True, 0), sample(True, 1)], [sample(False, 0), sample(False, 1)]
    return stacked(beside(*upright, gap=7), beside(*lying)), beside(*upright, *lying, gap=5)


def _draw_loop(layout: Layout, colour: int) -> Canvas:
    """The board again, with the loop in capitals and its empty cells starred."""
    pieces = layout.pieces()
    canvas = _draw_pieces(pieces)
    knobs = {cell for piece in pieces for cell in piece.knobs(colour)}
    for x, y in layout.loop_cells(colour) & knobs:
        canvas.put(2 * x, y, COLOURS[colour], INKS[colour])
    covered: set[Cell] = {*layout.rotations}
    covered.update(cell for piece in pieces for half in (0, 1) for cell in piece.cells(half))
    inside = layout.enclosed(colour)
    for x, y in inside - covered or inside:
        canvas.put(2 * x, y, "*")
    caption = f"The loop of {COLOURS[colour]} is in capitals here, with * inside it:"
    return stacked(Canvas(caption), canvas)
