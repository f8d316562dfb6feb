"""A browser's login: a row with a random id, which its cookie holds."""

import secrets

from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.settings import DAY
from pbem.store.players import Player, PlayerStatus

LASTS = 30 * DAY
_MOST_BROWSERS = 50


def _digest(club: Club, id: str) -> str:
    """So that a copy of the database logs nobody in."""
    return keyed_digest(club.store, "login", id)


def begin(club: Club, player: Player) -> str:
    id = secrets.token_hex(24)
    with club.store.writing():
        # The password that was checked may have been changed since.
        if club.store.players.get(player.id).token_epoch == player.token_epoch:
            club.store.logins.add(_digest(club, id), player.id, club.now + LASTS)
            club.store.logins.keep_last(player.id, _MOST_BROWSERS)
    return id


def player_of(club: Club, id: str) -> Player | None:
    found = club.store.logins.player_of(_digest(club, id), club.now)
    player = club.store.players.get(found) if found else None
    return player if player and player.status == PlayerStatus.ACTIVE else None


def end(club: Club, id: str) -> None:
    with club.store.writing():
        club.store.logins.end(_digest(club, id))
