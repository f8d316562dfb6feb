"""The pieces' shapes, each within a square of side 1 about the origin."""

from collections.abc import Sequence
from functools import cache

import chess

from pbem.drawing import Disc, Ink, Line, Point, Polygon, Shape, arc, stencilled

_RIM = 0.035
_FOOT = [(0.3, 0.3), (0.3, 0.39)]
# The right half of each outline, from the top down.
_HALVES: dict[chess.PieceType, list[Point]] = {
    chess.PAWN: [
        *arc((0, -0.16), 0.13, -90, 55),
        (0.15, -0.01),
        (0.07, 0.04),
        (0.12, 0.22),
        (0.24, 0.32),
        (0.24, 0.39),
    ],
    chess.ROOK: [
        (0.06, -0.34),
        (0.06, -0.25),
        (0.13, -0.25),
        (0.13, -0.34),
        (0.25, -0.34),
        (0.25, -0.16),
        (0.16, -0.09),
        (0.18, 0.22),
        *_FOOT,
    ],
    chess.BISHOP: [
        *arc((0, -0.36), 0.05, -90, 60),
        (0.13, -0.2),
        (0.18, -0.08),
        (0.16, 0.04),
        (0.09, 0.11),
        (0.16, 0.16),
        (0.09, 0.22),
        *_FOOT,
    ],
    chess.QUEEN: [
        (0, -0.38),
        (0.07, -0.06),
        (0.2, -0.34),
        (0.2, -0.03),
        (0.38, -0.24),
        (0.2, 0.22),
        *_FOOT,
    ],
    chess.KING: [
        (0.035, -0.43),
        (0.035, -0.36),
        (0.11, -0.36),
        (0.11, -0.29),
        (0.035, -0.29),
        (0.035, -0.15),
        *arc((0.19, -0.03), 0.16, -130, 45),
        (0.19, 0.22),
        *_FOOT,
    ],
}
_KNIGHT: list[Point] = [
    *((-0.05, -0.39), (0.03, -0.3), (0.17, -0.24), (0.27, -0.08), (0.3, 0.15), (0.3, 0.39)),
    *((-0.22, 0.39), (-0.17, 0.22), (-0.01, 0.05), (-0.02, -0.04), (-0.12, 0.02), (-0.24, 0.12)),
    *((-0.35, 0.03), (-0.2, -0.2), (-0.12, -0.28)),
]


@cache
def shapes_of(symbol: str) -> Sequence[Shape]:
    """By its letter, a capital for White."""
    piece = chess.Piece.from_symbol(symbol)
    fill, detail = (Ink.WHITE, Ink.BLACK) if piece.color else (Ink.BLACK, Ink.WHITE)
    if piece.piece_type == chess.KNIGHT:
        return stencilled(
            [Polygon(_KNIGHT, fill, Ink.BLACK, _RIM), Disc((-0.11, -0.16), 0.03, detail)]
        )
    half = _HALVES[piece.piece_type]
    shapes: list[Shape] = [
        Polygon([*half, *((-x, y) for x, y in half[::-1])], fill, Ink.BLACK, _RIM)
    ]
    if piece.piece_type == chess.BISHOP:
        shapes.append(Line([(0.07, -0.17), (-0.02, -0.03)], detail, _RIM))
    if piece.piece_type != chess.PAWN:
        shapes.append(Line([(-0.16, 0.26), (0.16, 0.26)], detail, _RIM))
    return stencilled(shapes)
