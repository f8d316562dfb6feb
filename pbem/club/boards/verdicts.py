"""A result that the operator or an organiser gives a board, or puts in place of an earlier one."""

from pbem.club.boards import board_log, turns
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.store.boards import Board, BoardStatus, EndCause, Event, EventKind
from pbem.store.players import Player


def is_open_to_verdict(board: Board) -> bool:
    """A result that the players reached themselves stands."""
    return board.status != BoardStatus.FINISHED or board.cause == EndCause.ADJUDICATED


def before_verdict(club: Club, board: Board) -> Position:
    """The board as it stood without its ending, if it has one."""
    is_over = board.status != BoardStatus.ACTIVE
    return loading.load(club, board, board.revision - 1 if is_over else None)


def decide(club: Club, board: Board, winner: Player | None) -> None:
    """Without a winner, a draw. All else that shows the result follows from the board's end."""
    position, notice = loading.load(club, board), f"{club.authority} has decided this game."
    if position.ending:
        position = board_log.record(club, position, Event(EventKind.UNDO, position.order[0]))
        notice = f"{club.authority} has corrected the result of this game."
    event = Event(EventKind.AWARD, winner.id) if winner else Event(EventKind.DRAW, None)
    turns.conclude(club, position, event, EndCause.ADJUDICATED, notice)
