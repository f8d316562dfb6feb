"""Addresses and domains that the operator has banned."""

from collections.abc import Sequence

from pbem.store.rows import Statements, marks


class Bans(Statements):
    def add(self, name: str, now: int) -> None:
        self._replace("bans", name=name, at=now)

    def remove(self, name: str) -> bool:
        return self._run("DELETE FROM bans WHERE name = ?", name) > 0

    def has_any(self, names: Sequence[str]) -> bool:
        return bool(self._value(f"SELECT 1 FROM bans WHERE name IN ({marks(len(names))})", *names))

    def everything(self) -> list[tuple[str, int]]:
        return self._all(lambda *row: row, "SELECT name, at FROM bans ORDER BY name")
