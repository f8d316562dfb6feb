"""The talk that a board keeps."""

from typing import NamedTuple

from pbem.club.access.privacy import has_chat
from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.store.players import Player
from pbem.store.talk import Said

ORGANISER = "The organiser"
_MOST_KEPT = 500  # of one writer on one board


class Remark(NamedTuple):
    userid: str
    move_number: int  # how many moves had been played
    move: str | None  # the one that it came with
    text: str
    at: int


def keep(club: Club, position: Position, by: Player | None, text: str, move: int = 0) -> None:
    """`move` is the number of the one that it came with."""
    shown = position.moves[move - 1].event.shown if move else None
    said = Said(by and by.id, move or len(position.moves), shown, text, club.now)
    club.store.talk.add(position.board.number, said)
    club.store.talk.keep_last(position.board.number, said.player, _MOST_KEPT)


def may_read(club: Club, position: Position, reader: Player) -> bool:
    board = position.board
    if reader.id in position.order:
        return True
    subscribers = club.store.interests.watchers(board.game, board.number, has_ended=False)
    return any(s.id == reader.id for s in subscribers) and has_chat(club, reader)


def read(club: Club, position: Position, reader: Player | None) -> list[Remark]:
    """Nothing, unless the reader has logged in as one of its players or subscribers."""
    if not (reader and may_read(club, position, reader)):
        return []
    blocked = {player.id for player in club.store.blocks.of(reader)}
    return [
        Remark(club.store.players.get(said.player).userid if said.player else ORGANISER, *said[1:])
        for said in club.store.talk.on(position.board.number)
        if said.player not in blocked
    ]
