"""What became of each incoming mail."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.store.rows import Statements, marks


class Arrival(NamedTuple):
    at: int
    mailbox: str
    player: int | None
    command: str
    outcome: str


class Arrivals(Statements):
    def add(self, arrival: Arrival) -> None:
        self._quick_insert("arrivals", **arrival._asdict())

    def of(self, mailboxes: Sequence[str], player: int | None = None) -> list[Arrival]:
        sql = f"""SELECT {", ".join(Arrival._fields)} FROM arrivals
                  WHERE mailbox IN ({marks(len(mailboxes))}) OR player = ? ORDER BY rowid"""
        return self._all(Arrival, sql, *mailboxes, player)

    def prune(self, before: int, keep_at_most: int) -> None:
        """Rows are added in order of time, so the search stops at the first that stays."""
        sql = """DELETE FROM arrivals WHERE rowid < max(
                     (SELECT max(rowid) + 1 - ?2 FROM arrivals),
                     coalesce((SELECT rowid FROM arrivals WHERE at >= ?1 ORDER BY rowid LIMIT 1),
                              (SELECT max(rowid) + 1 FROM arrivals)))"""
        self._run(sql, before, keep_at_most)
