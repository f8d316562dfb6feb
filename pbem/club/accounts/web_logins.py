"""A browser's login: a row with a random id, which its cookie holds."""

import secrets

from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.settings import DAY, HOUR
from pbem.store.players import Player, PlayerStatus

LASTS = 30 * DAY
_MOST_BROWSERS = 50
_CODE_STANDS_FOR = HOUR


def _digest(club: Club, id: str) -> str:
    """So that a copy of the database logs nobody in."""
    return keyed_digest(club.store, "login", id)


def begin(club: Club, player: Player, by_code: bool = False) -> str:
    id, code_at = secrets.token_hex(24), club.now if by_code else None
    with club.store.writing():
        # The password that was checked may have been changed since.
        if club.store.players.get(player.id).token_epoch == player.token_epoch:
            club.store.logins.add(_digest(club, id), player.id, club.now + LASTS, code_at)
            club.store.logins.keep_last(player.id, _MOST_BROWSERS)
    return id


def player_of(club: Club, id: str) -> Player | None:
    found = club.store.logins.player_of(_digest(club, id), club.now)
    player = club.store.players.get(found) if found else None
    return player if player and player.status == PlayerStatus.ACTIVE else None


def is_fresh_from_code(club: Club, id: str) -> bool:
    """The code could have set a password, so for a while it stands for the old one."""
    code_at = club.store.logins.code_at(_digest(club, id))
    return code_at is not None and 0 <= club.now - code_at < _CODE_STANDS_FOR


def end(club: Club, id: str) -> None:
    with club.store.writing():
        club.store.logins.end(_digest(club, id))
