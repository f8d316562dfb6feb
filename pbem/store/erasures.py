"""What closed accounts may have left outside their own rows, until it has been swept away."""

import json
from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements

_READERS_MILLISECONDS = 1000  # writers wait for as long as we do
_WRITTEN_BY_PLAYERS = (
    ("talk", "text"),
    ("notes", "text"),
    ("held_talk", "text"),
    ("put_off_notices", "text"),
    ("questions", "comment"),
)


class TraceKind(StrEnum):
    PLAYER = auto()  # an id
    USERID = auto()
    ADDRESS = auto()
    NAME = auto()
    PAGES = auto()  # only the file's unused space and its WAL


class Trace(NamedTuple):
    id: int
    kind: TraceKind
    text: str


class Erasures(Statements):
    def add(self, kind: TraceKind, text: str = "") -> Trace:
        return Trace(self._insert("erasures", kind=kind, text=text), kind, text)

    def pending(self) -> list[Trace]:
        return self._all(Trace, "SELECT id, kind, text FROM erasures")

    def finish(self, trace: Trace) -> None:
        self._run("DELETE FROM erasures WHERE id = ?", trace.id)

    def forget_address(self, address: str) -> None:
        """Searches that it asked for, and invitations to it."""
        for table in ("jobs", "codes"):
            self._run(f"DELETE FROM {table} WHERE address = ?", address)

    def userids(self, player: int) -> list[str]:
        sql = """SELECT userid FROM players WHERE id = ?1
                 UNION SELECT userid FROM former_userids WHERE player = ?1"""
        return self._all(str, sql, player)

    def real_name(self, player: int) -> str | None:
        name: str | None = self._value("SELECT name FROM group_members WHERE player = ?", player)
        return name

    def censor_boards(self, players: Sequence[int], censor: Callable[[str], str]) -> None:
        """What others have written on the boards of these players and of their groups."""
        self._db.create_function("censor", 1, censor)
        leavers = "SELECT value FROM json_each(?1)"
        groups = f"SELECT group_id FROM group_members WHERE player IN ({leavers})"
        boards = f"""SELECT board FROM seats WHERE player IN ({leavers} UNION
                     SELECT player FROM group_members WHERE group_id IN ({groups}))"""
        for table, column in _WRITTEN_BY_PLAYERS:
            sql = f"UPDATE {table} SET {column} = censor({column}) WHERE board IN ({boards})"
            self._run(sql, json.dumps(players))

    def censor_addresses(self, censor: Callable[[str], str]) -> None:
        """On every board. Unlike a name, an address cannot mean someone else there."""
        self._db.create_function("censor", 1, censor)
        for table, column in _WRITTEN_BY_PLAYERS:
            self._run(f"UPDATE {table} SET {column} = censor({column}) WHERE instr({column}, '@')")

    def censor_admin_log(self, censor: Callable[[str], str]) -> None:
        self._db.create_function("censor", 1, censor)
        self._run("UPDATE admin_log SET act = censor(act)")

    def forget_mails(self, player: int) -> None:
        """Talk could be pieced together again from the fingerprints of the mails that showed it."""
        sql = "DELETE FROM fingerprints WHERE board IN (SELECT board FROM seats WHERE player = ?)"
        self._run(sql, player)

    def unsent_bodies(self) -> list[tuple[int, str]]:
        return self._all(lambda *row: row, "SELECT id, body FROM outbox WHERE body NOT NULL")

    def rewrite_body(self, id: int, body: str) -> None:
        self._run("UPDATE outbox SET body = ? WHERE id = ?", body, id)

    def rewrite_file(self) -> bool:
        """False if a reader keeps the WAL from being emptied. Call it outside a transaction.

        secure_delete is not enough: SQLite leaves copies of rows behind as it moves them about.
        """
        self._run("VACUUM")
        usual = self._value("PRAGMA busy_timeout")
        self._run(f"PRAGMA busy_timeout = {_READERS_MILLISECONDS}")
        try:
            is_busy = self._value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self._run(f"PRAGMA busy_timeout = {usual}")
        return not is_busy
