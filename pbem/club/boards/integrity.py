"""Replays every board from its log, and compares the result with what is stored beside it."""

from collections.abc import Iterator

from pbem.club.model.position import Position, opening, standing_steps
from pbem.errors import Refusal
from pbem.store import Store
from pbem.store.boards import Board
from pbem.store.copies import file_faults


def faults(store: Store) -> Iterator[str]:
    yield from file_faults(store.db)
    yield from board_faults(store)


def board_faults(store: Store) -> Iterator[str]:
    for number in store.boards.numbers():
        with store.reading():
            board = store.boards.find(number)
            assert board
            fault = _board_fault(store, board)
        if fault:
            yield f"board {number}: {fault}"


def _board_fault(store: Store, board: Board) -> str | None:
    log = store.boards.log(board.number)
    try:
        position = opening(board, store.boards.players(board.number))
        for revision, event in standing_steps(log):
            if position.ending or (
                event.move and not _is_legal(position, event.player, event.move)
            ):
                return f"entry {revision} of its log breaks the rules"
            position = position.after(event, revision)
    except Refusal as error:
        return error.message
    except Exception as error:  # an installed game may raise anything
        return f"its log cannot be replayed ({type(error).__name__})"
    won = {seat.player for seat in store.boards.seats(board.number) if seat.won}
    stored = board.revision, board.status, board.to_move, won
    mover, winners = position.mover and position.mover.id, {p.id for p in position.winners}
    if stored != (len(log), position.status, mover, winners):
        return "its status, turn or result is not what its log gives"
    return None


def _is_legal(position: Position, player: int | None, stored: str) -> bool:
    is_theirs = position.mover is not None and position.mover.id == player
    return is_theirs and position.game.was_legal(position.state, stored)
