"""Hashing and checking passwords. Both are slow, so neither runs under the write lock."""

import hmac
import secrets
import threading
from functools import cache
from typing import Any

from pbem.errors import Code, Refusal
from pbem.language.kinds import LONGEST_PASSWORD, SHORTEST_PASSWORD
from pbem.settings import MINUTE
from pbem.store.players import Player

_REMEMBERED_FOR = 10 * MINUTE
_MOST_REMEMBERED = 10_000
_LOADING = threading.Lock()
_COST = {"memory_cost": 19 * 1024, "rounds": 2, "parallelism": 1}


def _argon2() -> Any:
    with _LOADING:  # passlib loads its parts on first use, and two threads can trip each other
        return _load_argon2()


@cache
def _load_argon2() -> Any:
    from passlib.hash import argon2

    handler = argon2.using(type="ID", **_COST)
    handler.get_backend()
    return handler


def could_be_password(word: str) -> bool:
    return SHORTEST_PASSWORD <= len(word) <= LONGEST_PASSWORD and word.split() == [word]


def hash_password(password: str) -> str:
    if not could_be_password(password):
        raise Refusal(
            Code.BAD_PASSWORD,
            f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters and no spaces.",
            "new_password",
        )
    return str(_argon2().hash(password))


class PasswordChecker:
    """Remembers a success for some minutes, under a key that exists only in this process."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self._checked_at: dict[bytes, int] = {}

    def is_right(self, player: Player, password: str, now: int) -> bool:
        if not player.password_hash or not could_be_password(password):
            return False
        # The stored hash is in the digest, so a change of password ends the memory at once.
        digest = hmac.digest(self._key, f"{player.password_hash} {password}".encode(), "sha256")
        if digest in self._checked_at and 0 <= now - self._checked_at[digest] < _REMEMBERED_FOR:
            return True
        if not _argon2().verify(password, player.password_hash):
            return False
        if len(self._checked_at) >= _MOST_REMEMBERED:
            self._checked_at = {}
        self._checked_at[digest] = now
        return True

    def take_as_long(self, password: str) -> None:
        """As a check of a wrong password would, where there is nothing to check it against."""
        if could_be_password(password):
            hash_password(password)
