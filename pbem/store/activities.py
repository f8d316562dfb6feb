"""What each group has been set to do, and who is away from it."""

import json
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Any, NamedTuple

from pbem.store.rows import Statements


class ActivityKind(StrEnum):
    LESSONS = auto()
    PUZZLE = auto()
    PLAY = auto()
    TOURNAMENT = auto()


class Activity(NamedTuple):
    group_id: int
    kind: ActivityKind
    game: str
    began_at: int
    options_json: str = "{}"
    puzzle: str | None = None
    tournament: str | None = None
    ended_at: int | None = None

    @property
    def options(self) -> dict[str, Any]:
        options: dict[str, Any] = json.loads(self.options_json)
        return options


_SELECT = f"SELECT {', '.join(Activity._fields).replace('_json', '')} FROM activities"


class Activities(Statements):
    def of(self, group: int) -> Activity | None:
        return self._one(Activity, f"{_SELECT} WHERE group_id = ?", group)

    def begin(self, activity: Activity) -> None:
        """In place of the last, and with nobody away."""
        values = activity._asdict()
        self._replace("activities", options=values.pop("options_json"), **values)
        self._run("UPDATE group_members SET is_away = 0 WHERE group_id = ?", activity.group_id)

    def end(self, group: int, now: int) -> None:
        self._run("UPDATE activities SET ended_at = ? WHERE group_id = ?", now, group)

    def end_tournament(self, name: str, now: int) -> None:
        self._run("UPDATE activities SET ended_at = ? WHERE tournament = ?", now, name)

    def away(self, group: int) -> list[int]:
        sql = "SELECT player FROM group_members WHERE group_id = ? AND is_away"
        return self._all(int, sql, group)

    def set_away(self, players: Iterable[int], is_away: bool) -> None:
        for player in players:
            self._run("UPDATE group_members SET is_away = ? WHERE player = ?", is_away, player)
