"""What a mail was about, as far as a reply to it needs to know."""

from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements


class TopicKind(StrEnum):
    BOARDS = auto()  # a list of boards, each as it stood
    EXERCISE = auto()  # a lesson or a puzzle, as the command that shows it
    PREVIEW = auto()  # of a move
    SEEKS = auto()
    TOURNAMENT = auto()


class Topic(NamedTuple):
    kind: TopicKind
    detail: str = ""


class Topics(Statements):
    """A topic with no player is the same for every reader."""

    def add(self, player: int | None, topic: Topic, now: int) -> int:
        sql = """INSERT INTO topics (player, kind, detail, mailed_at) VALUES (?, ?, ?, ?)
                 ON CONFLICT (ifnull(player, 0), kind, detail)
                 DO UPDATE SET mailed_at = excluded.mailed_at"""
        self._run(sql, player, *topic, now)
        sql = "SELECT id FROM topics WHERE ifnull(player, 0) = ? AND kind = ? AND detail = ?"
        return int(self._value(sql, player or 0, *topic))

    def find(self, id: int, player: int | None) -> Topic | None:
        sql = "SELECT kind, detail FROM topics WHERE id = ? AND (player = ? OR player IS NULL)"
        return self._one(Topic, sql, id, player)

    def prune(self, before: int) -> None:
        self._run("DELETE FROM topics WHERE mailed_at < ?", before)
