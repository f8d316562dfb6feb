"""The record of which lines of which mails have been handled."""

from typing import NamedTuple

from pbem.store.rows import Statements

WHOLE_MAIL = 0


class Receipt(NamedTuple):
    result: str | None


class Receipts(Statements):
    def find(self, mail: str, line: int) -> Receipt | None:
        # The plus saves SQLite from building a table of the two values.
        sql = "SELECT result FROM receipts WHERE mail = ? AND +line IN (?, ?)"
        return self._one(Receipt, sql, mail, line, WHOLE_MAIL)

    def add(self, mail: str, line: int, result: str | None, now: int) -> None:
        if line == WHOLE_MAIL:
            self._run("DELETE FROM receipts WHERE mail = ?", mail)
        self._quick_insert("receipts", mail=mail, line=line, result=result, at=now)

    def prune(self, before: int) -> None:
        self._run("DELETE FROM receipts WHERE at < ?", before)
