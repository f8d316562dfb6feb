"""Loads a board's position from its log, for code that acts for the server."""

import sqlite3
from contextlib import suppress

from pbem.club import problems
from pbem.club.context import Club
from pbem.club.model.position import Position, is_remembered, replay
from pbem.errors import Code, Refusal
from pbem.store.boards import Board


def load(club: Club, board: Board, revision: int | None = None) -> Position:
    boards = club.store.boards
    return replay(board, boards.players(board.number), boards.log(board.number)[:revision])


def try_load(club: Club, board: Board, doing: str) -> Position | None:
    """For work on many boards, which one faulty game must not stop."""
    try:
        return load(club, board)
    except sqlite3.Error:
        raise
    except Exception as error:  # its game may raise anything, or not be installed
        problems.game_fault(club, board.number, doing, error)
        return None


def warm(club: Club, number: int | None) -> None:
    """Replays a board before the write lock is taken, so that little is left to do under it."""
    board = club.store.boards.find(number) if number else None
    if board and not is_remembered(board):
        with suppress(Refusal), club.store.reading():
            load(club, board)


def load_number(club: Club, number: int, revision: int | None = None) -> Position:
    """For a board that is known to exist."""
    board = club.store.boards.find(number)
    assert board
    return load(club, board, revision)


def after_moves(club: Club, position: Position, count: int) -> Position:
    """The board after that many moves; a negative count goes back from the last."""
    moves = position.moves
    if abs(count) > len(moves):
        raise Refusal(
            Code.NO_SUCH_MOVE,
            f"Board {position.board.number} has {len(moves)} moves, so the number after # must"
            f" be from {-len(moves)} to {len(moves)}.",
        )
    count += len(moves) if count < 0 else 0
    if count == len(moves):
        return position
    return load(club, position.board, moves[count - 1].revision if count else 0)
