"""Daily boards and those of a contest, which share one deal."""

import time

from pbem.club.context import Club
from pbem.store.boards import Board
from pbem.store.tournaments import Format, TournamentStatus


def today(club: Club) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(club.now))


def is_private(club: Club, board: Board) -> bool:
    """Such a board would give away the deal to those who have yet to finish or start."""
    if board.tournament:
        tournament = club.store.tournaments.get(board.tournament)
        return tournament.format == Format.CONTEST and tournament.status == TournamentStatus.RUNNING
    if board.day is None:
        return False
    return board.day >= today(club) or club.store.boards.day_is_open(board.game, board.day)
