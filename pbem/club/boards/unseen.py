"""Results and talk that a player has yet to see on a board's page."""

from typing import NamedTuple

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.context import Club
from pbem.settings import DAY
from pbem.store.boards import Board
from pbem.store.listings import Mark
from pbem.store.players import Player

# Whoever plays by mail has seen these there, and should not meet years of them.
_NEW_FOR = 30 * DAY


class Unseen(NamedTuple):
    board: Board
    has_ended: bool  # since they last looked
    talk: list[access.TalkLine]


def marks(club: Club, player: Player, board: int | None = None) -> list[Mark]:
    """How far each board with something new has got, the latest first."""
    return club.store.listings.unseen(player.id, club.now - _NEW_FOR, board)


def mark_seen(club: Club, player: Player, seen: list[Mark]) -> None:
    if seen:
        with club.store.writing():
            for mark in seen:
                club.store.listings.save_seen(player.id, mark)


def news(viewer: Viewer, player: Player) -> list[Unseen]:
    found = []
    for mark in marks(viewer.club, player):
        for board in access.numbered_boards(viewer, [mark.board]):
            talk = access.unseen_talk(viewer, board)
            if mark.has_ended or talk:
                found.append(Unseen(board, bool(mark.has_ended), talk))
    return found
