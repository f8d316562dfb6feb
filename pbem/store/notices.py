"""For a board's page: the last thing besides a move that its players were told, and its rematch."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Notice(NamedTuple):
    revision: int
    text: str


class Notices(Statements):
    def on(self, board: int) -> Notice | None:
        return self._one(Notice, "SELECT revision, text FROM notices WHERE board = ?", board)

    def save(self, board: int, notice: Notice) -> None:
        self._replace("notices", board=board, **notice._asdict())

    def forget_naming(self, player: int) -> None:
        """Any on their boards may hold a userid that they no longer have."""
        sql = "DELETE FROM notices WHERE board IN (SELECT board FROM seats WHERE player = ?)"
        self._run(sql, player)

    def rematch_of(self, board: int) -> int | None:
        return self._one(int, "SELECT rematch FROM rematches WHERE board = ?", board)

    def save_rematch(self, board: int, rematch: int) -> None:
        self._replace("rematches", board=board, rematch=rematch)
