"""One-use codes: to confirm an address, reset a password or take up an invitation."""

from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements


class CodePurpose(StrEnum):
    VERIFY = auto()
    RESET = auto()
    INVITE = auto()


class OneUseCode(NamedTuple):
    id: int
    digest: str
    player: int
    address: str | None
    game: str | None


_SELECT = f"SELECT {', '.join(OneUseCode._fields)} FROM codes WHERE purpose = ? AND expires_at > ?"


class Codes(Statements):
    def add(self, purpose: CodePurpose, code: OneUseCode, expires_at: int) -> OneUseCode:
        """The id given is ignored; the one returned is real."""
        values = code._asdict() | {"id": None}
        return code._replace(
            id=self._insert("codes", purpose=purpose, expires_at=expires_at, **values)
        )

    def by_digest(self, purpose: CodePurpose, digest: str, now: int) -> OneUseCode | None:
        return self._one(OneUseCode, f"{_SELECT} AND digest = ?", purpose, now, digest)

    def by_id(self, purpose: CodePurpose, id: int, now: int) -> OneUseCode | None:
        return self._one(OneUseCode, f"{_SELECT} AND id = ?", purpose, now, id)

    def use(self, code: OneUseCode) -> None:
        self._run("DELETE FROM codes WHERE id = ?", code.id)

    def revoke(self, player: int, purpose: CodePurpose | None = None) -> None:
        sql = "DELETE FROM codes WHERE player = ? AND purpose = coalesce(?, purpose)"
        self._run(sql, player, purpose)

    def prune(self, now: int) -> None:
        self._run("DELETE FROM codes WHERE expires_at <= ?", now)
