"""New passwords, kept in memory for a school day so that their slips can be printed again."""

import threading
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.club import access
from pbem.club.context import Club
from pbem.club.groups.logins import Login
from pbem.settings import HOUR
from pbem.store.groups import Member

HOURS = 12


class _Kept(NamedTuple):
    password: str
    password_hash: str | None
    until: int


class FreshSlips:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[int, _Kept] = {}

    def keep(self, club: Club, logins: Iterable[Login]) -> None:
        with self._lock:
            for login in logins:
                player = access.find_player(club, login.userid)
                until = club.now + HOURS * HOUR
                self._kept[player.id] = _Kept(login.password, player.password_hash, until)

    def of(self, club: Club, members: Sequence[Member]) -> list[Login]:
        """Those that still work."""
        with self._lock:
            kept = self._kept = {id: it for id, it in self._kept.items() if it.until > club.now}
        return [
            Login(member.name, member.userid, slip.password)
            for member in members
            if (slip := kept.get(member.player))
            and slip.password_hash == access.find_player(club, member.userid).password_hash
        ]
