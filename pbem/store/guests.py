"""Visitors who play a robot with no account. Unlike a player, a guest is deleted in the end."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from pbem.store.rows import Statements

_OF_A_BOARD = ("seats", "events", "plans", "talk", "notes")
_GUESTS = "SELECT value FROM json_each(?1)"
_BOARDS = f"SELECT number FROM boards WHERE guest IN ({_GUESTS})"


class Guests(Statements):
    def mark(self, player: int) -> None:
        self._update("players", player, is_guest=True)

    def hand_over(self, guest: int, player: int) -> list[int]:
        """Returns the boards, which are now as if the player had played them."""
        numbers = self._all(int, "SELECT number FROM boards WHERE guest = ?", guest)
        for table, number in product(_OF_A_BOARD, numbers):
            sql = f"UPDATE {table} SET player = ? WHERE board = ? AND player = ?"
            self._run(sql, player, number, guest)
        sql = """UPDATE boards SET guest = NULL, to_move = iif(to_move = ?1, ?2, to_move)
                 WHERE guest = ?1"""
        self._run(sql, guest, player)
        return numbers

    def idle_since(self, moment: int) -> list[int]:
        """And those who have become players."""
        sql = """SELECT id FROM players WHERE is_guest AND (status = 'gone' OR created_at <= ?1 AND
                 NOT EXISTS (SELECT 1 FROM boards WHERE guest = id AND changed_at > ?1))"""
        return self._all(int, sql, moment)

    def everyone(self) -> list[int]:
        return self._all(int, "SELECT id FROM players WHERE is_guest")

    @contextmanager
    def references_unchecked(self) -> Iterator[None]:
        """Call it outside a transaction. A check would read every log for each deleted guest."""
        self._run("PRAGMA foreign_keys=OFF")
        try:
            yield
        finally:
            self._run("PRAGMA foreign_keys=ON")

    def delete(self, guests: Sequence[int]) -> None:
        """With their boards, and every row that refers to either. No number is given again."""
        ids = json.dumps(guests)
        sql = """UPDATE server SET
                 boards_from = max(boards_from, (SELECT coalesce(max(number), 0) + 1 FROM boards)),
                 players_from = max(players_from, (SELECT coalesce(max(id), 0) + 1 FROM players))"""
        self._run(sql)
        of_boards = self._references("boards")
        for table, column in of_boards:
            self._run(f"DELETE FROM {table} WHERE {column} IN ({_BOARDS})", ids)
        self._run(f"DELETE FROM boards WHERE guest IN ({_GUESTS})", ids)
        done = {"boards", *(table for table, _ in of_boards)}  # they act on no other board
        for table, column in self._references("players"):
            if table not in done:
                self._run(f"DELETE FROM {table} WHERE {column} IN ({_GUESTS})", ids)
        self._run(f"DELETE FROM players WHERE id IN ({_GUESTS})", ids)

    def _references(self, parent: str) -> list[tuple[str, str]]:
        """Worked out, so that a new table needs no mention here."""
        sql = """SELECT name, "from" FROM sqlite_schema, pragma_foreign_key_list(name)
                 WHERE type = 'table' AND "table" = ?"""
        return self._all(lambda *row: row, sql, parent)
