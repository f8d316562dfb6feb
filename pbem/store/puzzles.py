"""The puzzles that players have solved, and those made from the wins that they missed."""

import json
from typing import Any, NamedTuple

from pbem.store.rows import Statements


class MissedWin(NamedTuple):
    board: int
    move: int  # the number of the one that missed it
    player: int

    @property
    def id(self) -> str:
        return f"{self.board}-{self.move}"


class Solved(NamedTuple):
    game: str
    puzzle: str  # its id
    solved_on: str  # the first day, in the player's time zone


_MISSED = """SELECT board, move, player FROM missed_wins JOIN boards
             ON number = board AND boards.revision = missed_wins.revision"""


class Puzzles(Statements):
    def note_solved(self, player: int, solved: Solved, daily_of: str) -> None:
        """`daily_of` is the day whose puzzle it was, or empty."""
        sql = """INSERT INTO puzzles_solved (player, game, puzzle, solved_on, daily_of)
                 VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
        self._run(sql, player, *solved, daily_of)

    def solved(self, player: int) -> list[Solved]:
        """Each once, the earliest first."""
        sql = """SELECT game, puzzle, min(solved_on) FROM puzzles_solved WHERE player = ?
                 GROUP BY game, puzzle ORDER BY 3, game, puzzle"""
        return self._all(Solved, sql, player)

    def days_with_a_daily(self, player: int) -> list[str]:
        sql = "SELECT DISTINCT solved_on FROM puzzles_solved WHERE player = ? AND daily_of != ''"
        return self._all(str, sql, player)

    def erase(self, player: int) -> None:
        self._run("DELETE FROM puzzles_solved WHERE player = ?", player)
        self._run("DELETE FROM missed_wins WHERE player = ?", player)

    def keep_missed(self, missed: MissedWin, revision: int, puzzle: Any) -> None:
        self._replace(
            "missed_wins", **missed._asdict(), revision=revision, puzzle=json.dumps(puzzle)
        )

    def missed_on(self, board: int) -> list[MissedWin]:
        return self._all(MissedWin, f"{_MISSED} WHERE board = ? ORDER BY move", board)

    def unsolved_of(self, player: int, game: str, most: int) -> list[MissedWin]:
        """The newest first."""
        sql = f"""{_MISSED} WHERE player = ?1 AND game = ?2 AND board || '-' || move NOT IN
                  (SELECT puzzle FROM puzzles_solved WHERE player = ?1 AND game = ?2)
                  ORDER BY board DESC, move LIMIT ?3"""
        return self._all(MissedWin, sql, player, game, most)

    def puzzle_of(self, missed: MissedWin) -> Any:
        sql = "SELECT puzzle FROM missed_wins WHERE board = ? AND move = ?"
        return json.loads(self._value(sql, missed.board, missed.move))
