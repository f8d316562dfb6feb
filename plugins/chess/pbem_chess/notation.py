"""Moves as people type them: in standard algebraic notation, or as two squares."""

import re
from contextlib import suppress

import chess

from pbem.games import AmbiguousMove, IllegalMove, UnreadableMove
from pbem_chess.state import CLAIM, State, ground_for_a_claim

_FILE = "[a-hA-H]"
_FIGURINES = "♔♕♖♗♘♚♛♜♝♞"
_LETTERS = str.maketrans(_FIGURINES + "X", "KQRBN" * 2 + "x")
_FROM = rf"(?:[KQRBNkqrbn{_FIGURINES}]{_FILE}?[1-8]?|{_FILE}[1-8]?)[-xX]?"
_CASTLING = "[Oo0]-[Oo0](?:-[Oo0])?|OOO?|(?i:castles?)"
PATTERN = rf"(?:{_CASTLING}|(?:{_FROM})?{_FILE}[1-8](?:=?[QRBNqrbn])?)[+#]?|(?i:claim)"


def spell(state: State, move: str) -> str:
    return move if move == CLAIM else state.board.copy().san(chess.Move.from_uci(move))


def read(state: State, text: str) -> str:
    if not re.fullmatch(PATTERN, text):
        raise UnreadableMove("A move is written as e4, Nf3, exd5, O-O or e8=Q, or as e2-e4.")
    if text.lower() == CLAIM:
        if not ground_for_a_claim(state):
            raise IllegalMove(
                "A draw can be claimed when a position comes for the third time, or after fifty"
                " moves by each side with no capture or pawn move."
            )
        return CLAIM
    text = text.translate(_LETTERS)
    readings = _readings(text)
    moves = _legal(state, readings)
    if len(moves) == 1:
        return moves[0]
    moves = moves or _legal(state, [reading + piece for reading in readings for piece in "qrbn"])
    if moves:
        raise AmbiguousMove(f"That could be {' or '.join(spell(state, move) for move in moves)}.")
    raise IllegalMove(_why_not(state, text))


def _readings(text: str) -> list[str]:
    """Capitals matter only where they tell a bishop from the b-pawn. Phones add them freely."""
    lower = text.lower().rstrip("+#")
    if lower.startswith("castle"):
        return ["O-O", "O-O-O"]
    if re.match(_CASTLING, text):
        return ["-".join("O" for _ in lower.replace("-", ""))]
    as_piece = lower[0].upper() + lower[1:]
    if lower[0] in "kqrn":
        return [as_piece]
    if lower[0] != "b" or re.match("b[1-8]", text):
        return [lower]
    if re.match("Bx?[a-h][1-8]|bx[ac]", text):
        return [text[0] + lower[1:]]
    return [lower, as_piece]


def _legal(state: State, readings: list[str]) -> list[str]:
    found = []
    for reading in readings:
        with suppress(chess.InvalidMoveError, chess.IllegalMoveError):
            try:
                found.append(state.board.parse_san(reading).uci())
            except chess.AmbiguousMoveError:
                narrowed = [f"{reading[0]}{square}{reading[-2:]}" for square in chess.SQUARE_NAMES]
                found += _legal(state, narrowed)
    return list(dict.fromkeys(found))


def _why_not(state: State, text: str) -> str:
    why = "That move is not legal here."
    if text[0] in "bB" and (other := _legal(state, [text[0].swapcase() + text[1:].lower()])):
        return f"{why} B is a bishop, and b the pawn. Did you mean {spell(state, other[0])}?"
    if state.board.is_check():
        return f"{why} Your king is in check."
    if re.match(_CASTLING, text):
        return (
            "You can castle only if neither the king nor that rook has moved, the squares between"
            " them are empty, and the king is not attacked on its way."
        )
    return f"{why} No such piece can go there, or it would leave your king in check."
