"""Players' secret plans: moves that wait for their turn."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements


class PlanKind(StrEnum):
    QUEUE = auto()
    SUBMIT = auto()
    IF = auto()


class Plan(NamedTuple):
    player: int
    kind: PlanKind
    moves: list[str]
    number: int | None = None


class DropCause(StrEnum):
    OTHER_MOVE = auto()  # than any that the lines expected
    OTHER_LINE = auto()  # was followed
    UNPLAYABLE = auto()
    OUTRANKED = auto()  # by a conditional move
    BOARD_CHANGED = auto()  # other than by a move


class Dropped(NamedTuple):
    player: int
    kind: PlanKind
    cause: DropCause


class Plans(Statements):
    def on(self, board: int) -> list[Plan]:
        sql = "SELECT player, kind, moves, number FROM plans WHERE board = ? ORDER BY id"
        return self._all(Plan, sql, board)

    def replace(self, board: int, plans: list[Plan]) -> None:
        self._run("DELETE FROM plans WHERE board = ?", board)
        for plan in plans:
            values = plan._asdict() | {"moves": json.dumps(plan.moves)}
            self._quick_insert("plans", board=board, **values)

    def dropped_on(self, board: int) -> list[Dropped]:
        sql = "SELECT player, kind, cause FROM dropped_plans WHERE board = ?"
        return self._all(Dropped, sql, board)

    def note_dropped(self, board: int, dropped: Dropped) -> None:
        self._replace("dropped_plans", board=board, **dropped._asdict())

    def forget_dropped(self, board: int, player: int | None = None) -> None:
        sql = "DELETE FROM dropped_plans WHERE board = ? AND player = coalesce(?, player)"
        self._run(sql, board, player)
