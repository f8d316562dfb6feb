"""A position, and how the rules end a game. A move is its UCI text, such as e7e8q, or CLAIM."""

from collections.abc import Hashable
from typing import NamedTuple

import chess

from pbem.games import Outcome

CLAIM = "claim"
SIDES = "White", "Black"


class State(NamedTuple):
    """Threads share it, so its boards are never changed. Work on a `board.copy()`."""

    board: chess.Board
    # No position from before the last capture or pawn move can come again.
    root: chess.Board
    since_root: tuple[str, ...] = ()
    seen: tuple[Hashable, ...] = ()  # the positions since then, with this one
    last: str = ""

    @property
    def seat(self) -> int:
        return 0 if self.board.turn == chess.WHITE else 1

    @property
    def times_seen(self) -> int:
        return self.seen.count(self.seen[-1])


def first_state() -> State:
    board = chess.Board()
    return State(board, board, seen=(_position(board),))


def _position(board: chess.Board) -> Hashable:
    """Equal for positions that count as the same."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    return *pieces, board.occupied_co[chess.WHITE], board.turn, board.castling_rights, en_passant


def after(state: State, move: str) -> State:
    if move == CLAIM:
        return state._replace(last=CLAIM)
    board = state.board.copy(stack=False)
    board.push(chess.Move.from_uci(move))
    board.clear_stack()
    if not board.halfmove_clock:
        return State(board, board, (), (_position(board),), move)
    return State(
        board, state.root, (*state.since_root, move), (*state.seen, _position(board)), move
    )


def ground_for_a_claim(state: State) -> str | None:
    """It may stand now, or after a move that the player could make."""
    if ground := _ground(state):
        return ground
    if state.board.halfmove_clock < 99 and len(set(state.seen)) == len(state.seen):
        return None
    nexts = (after(state, move.uci()) for move in state.board.legal_moves)
    return next(filter(None, map(_ground, nexts)), None)


def _ground(state: State) -> str | None:
    if state.times_seen >= 3:
        return "the same position for the third time"
    return "fifty moves with no capture or pawn move" if state.board.halfmove_clock >= 100 else None


def outcome(state: State) -> Outcome | None:
    board, seat = state.board, state.seat
    if state.last == CLAIM:
        return Outcome((), f"{SIDES[seat]} has claimed a draw, for {ground_for_a_claim(state)}.")
    if not any(board.generate_legal_moves()):
        if board.is_check():
            return Outcome((1 - seat,), f"{SIDES[seat]} is checkmated.")
        return Outcome((), f"It is stalemate: {SIDES[seat]} has no move, and is not in check.")
    if board.is_insufficient_material():
        return Outcome((), "Neither side has the pieces to give checkmate.")
    if state.times_seen >= 5:
        return Outcome((), "The same position has come five times.")
    if board.halfmove_clock >= 150:
        return Outcome((), "Each side has made 75 moves with no capture or pawn move.")
    return None
