"""A board's last notice, those that wait for its next mail, and its rematch."""

from collections.abc import Iterable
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
