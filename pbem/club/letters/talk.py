"""Keeps a board's talk."""

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.store.players import Player
from pbem.store.talk import Said

_MOST_KEPT = 500  # of one writer on one board


def keep(club: Club, position: Position, by: Player | None, text: str, move: int = 0) -> None:
    """`move` is the number of the one that it came with."""
    shown = position.moves[move - 1].event.shown if move else None
    said = Said(by and by.id, move or len(position.moves), shown, text, club.now)
    club.store.talk.add(position.board.number, said)
    club.store.talk.keep_last(position.board.number, said.player, _MOST_KEPT)
