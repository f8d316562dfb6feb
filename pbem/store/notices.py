"""A board's latest notices, those that wait for its next mail, and its rematch."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements, marks


class NoticeKind(StrEnum):
    START = auto()
    PLAN = auto()  # planned moves were played
    SWAP = auto()
    OFFER = auto()  # one was answered, or has lapsed
    UNDO = auto()
    TIME = auto()  # a player was given more
    END = auto()  # of the game, or of one player's part in it
    OTHER = auto()  # formats 1 and 2 kept no kind


class Notice(NamedTuple):
    """Something besides a move that everyone on a board is told."""

    kind: NoticeKind
    text: str


class Notices(Statements):
    def on(self, board: int, revision: int) -> list[Notice]:
        sql = "SELECT kind, text FROM notices WHERE board = ? AND revision = ? ORDER BY id"
        return self._all(Notice, sql, board, revision)

    def save(self, board: int, revision: int, notices: Sequence[Notice]) -> None:
        """In place of those of the same kinds, and all those of earlier revisions."""
        sql = f"""DELETE FROM notices
                  WHERE board = ? AND (revision != ? OR kind IN ({marks(len(notices))}))"""
        self._run(sql, board, revision, *(notice.kind for notice in notices))
        for notice in notices:
            self._insert("notices", board=board, revision=revision, **notice._asdict())

    def put_off(self, board: int, player: int, texts: Iterable[str]) -> None:
        for text in texts:
            self._insert("put_off_notices", board=board, player=player, text=text)

    def take_put_off(self, board: int, player: int) -> list[str]:
        where = "FROM put_off_notices WHERE board = ? AND player = ?"
        if texts := self._all(str, f"SELECT text {where} ORDER BY id", board, player):
            self._run(f"DELETE {where}", board, player)
        return texts

    def forget_naming(self, player: int) -> None:
        """Any on their boards may hold a userid that they no longer have."""
        sql = "DELETE FROM notices WHERE board IN (SELECT board FROM seats WHERE player = ?)"
        self._run(sql, player)

    def rematch_of(self, board: int) -> int | None:
        return self._one(int, "SELECT rematch FROM rematches WHERE board = ?", board)

    def save_rematch(self, board: int, rematch: int) -> None:
        self._replace("rematches", board=board, rematch=rematch)
