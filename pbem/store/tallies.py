"""Counts of recent events, for limits."""

from collections.abc import Iterable, Sequence

from pbem.store.rows import Statements, marks

_COUNTED = "FROM tallies WHERE subject = ? AND kind = ? AND expires_at BETWEEN ? AND ?"


class Tallies(Statements):
    def add(self, subject: str, rows: Iterable[tuple[str, int, int]]) -> None:
        """Each row is a kind, an expiry and an amount."""
        sql = """INSERT INTO tallies (subject, kind, expires_at, amount) VALUES (?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET amount = amount + excluded.amount"""
        self._db.executemany(sql, [(subject, *row) for row in rows])

    def total(self, subject: str, kind: str, first: int, last: int) -> int:
        return self._value(f"SELECT sum(amount) {_COUNTED}", subject, kind, first, last) or 0

    def totals(self, subject: str, first: int, last: int) -> list[tuple[str, int]]:
        sql = """SELECT kind, sum(amount) FROM tallies
                 WHERE subject = ? AND expires_at BETWEEN ? AND ? GROUP BY kind"""
        return list(self._execute(sql, (subject, first, last)))

    def falls_below(self, most: int, subject: str, kind: str, first: int, last: int) -> int | None:
        """The expiry after which the total will be less than `most`."""
        sql = f"""SELECT max(expires_at) FROM (SELECT expires_at,
                  sum(amount) OVER (ORDER BY expires_at DESC) AS lasting {_COUNTED})
                  WHERE lasting >= ?"""
        expiry: int | None = self._value(sql, subject, kind, first, last, most)
        return expiry

    def forget(self, subject: str, kind: str) -> None:
        self._run("DELETE FROM tallies WHERE subject = ? AND kind = ?", subject, kind)

    def forget_after(self, kinds: Sequence[str], latest: int) -> None:
        sql = f"DELETE FROM tallies WHERE expires_at > ? AND kind IN ({marks(len(kinds))})"
        self._run(sql, latest, *kinds)

    def prune(self, now: int) -> None:
        self._run("DELETE FROM tallies WHERE expires_at <= ?", now)
