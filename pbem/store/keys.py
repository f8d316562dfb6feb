"""The keys with which programs play."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Key(NamedTuple):
    player: int
    name: str
    created_at: int


class Keys(Statements):
    def add(self, digest: str, key: Key) -> None:
        self._insert("keys", digest=digest, **key._asdict())

    def find(self, digest: str) -> Key | None:
        return self._one(Key, "SELECT player, name, created_at FROM keys WHERE digest = ?", digest)

    def of(self, player: int) -> list[Key]:
        sql = "SELECT player, name, created_at FROM keys WHERE player = ? ORDER BY name"
        return self._all(Key, sql, player)

    def revoke(self, player: int, name: str) -> bool:
        return bool(self._run("DELETE FROM keys WHERE player = ? AND name = ?", player, name))

    def revoke_all(self, player: int) -> None:
        self._run("DELETE FROM keys WHERE player = ?", player)
