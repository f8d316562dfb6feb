"""Userids and passwords that a child can type.

A userid is public and outlasts its account, so it is never made from a real name.
"""

import secrets
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pbem.club import access
from pbem.club.accounts import players
from pbem.club.context import Club


class Login(NamedTuple):
    """What a slip says."""

    name: str
    userid: str
    password: str


def _words(file: str) -> list[str]:
    return Path(__file__).with_name(file).read_text("ascii").split()


def free_userids(club: Club) -> Iterator[str]:
    """Never one that the settings give rights to, even if its owner has yet to sign up."""
    words = _words("userids.txt")
    for lap in count(1):
        for word in words:
            userid = f"{word}{lap}" if lap > 1 else word
            if players.is_free(club, userid) and not access.is_reserved(club, userid):
                yield userid


def easy_password() -> str:
    """Such as lemon47river. It has no 0 or 1, which could be read as letters."""
    words = _words("password_words.txt")
    digits = "".join(secrets.choice("23456789") for _ in range(2))
    return f"{secrets.choice(words)}{digits}{secrets.choice(words)}"
