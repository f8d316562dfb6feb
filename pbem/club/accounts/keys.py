"""Keys, which stand in for a password in a program. access/programs.py says what they may do."""

import secrets

from pbem.club import access
from pbem.club.accounts.players import check_active
from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.errors import Code, Refusal
from pbem.language.words import KEY_BYTES, KEY_PREFIX
from pbem.store.keys import Key
from pbem.store.players import Player

_MOST_KEYS = 20


def _digest(club: Club, secret: str) -> str:
    return keyed_digest(club.store, "key", secret)


def issue(club: Club, player: Player, name: str) -> str:
    held = club.store.keys.of(player.id)
    if any(key.name == name for key in held):
        raise Refusal(Code.BAD_NAME, "You have a key of that name. Choose another.", "key_name")
    if len(held) >= _MOST_KEYS:
        raise Refusal(Code.LIMIT, f"You have {_MOST_KEYS} keys, which is the most. Revoke one.")
    secret = KEY_PREFIX + secrets.token_hex(KEY_BYTES)
    club.store.keys.add(_digest(club, secret), Key(player.id, name, club.now))
    return secret


def holder(club: Club, secret: str, client: str) -> Visitor:
    """Whoever has shown this key. It is too long to guess, so failures are not counted."""
    if not (key := club.store.keys.find(_digest(club, secret))):
        raise Refusal(Code.WRONG_KEY, "That key is wrong, or has been revoked.")
    player = check_active(club.store.players.get(key.player))
    access.check_may_log_in(club._replace(actor=Visitor(client=client)), player)
    return Visitor(player.id, client, sends_commands=True, key=key.name)
