"""Who watches which boards, and who takes challenges."""

from typing import NamedTuple

from pbem.store.players import PLAYER_COLUMNS, Player
from pbem.store.rows import Statements

EVERY_BOARD = 0


class Availability(NamedTuple):
    player: int
    accepts: bool = True
    most: int | None = None


_AVAILABILITY = f"SELECT {', '.join(Availability._fields)} FROM availability WHERE game = ?"


class Interests(Statements):
    def watch(self, game: str, board: int, player: int, only_end: bool) -> None:
        self._replace("watchers", game=game, board=board, player=player, only_end=only_end)

    def stop_watching(self, game: str, board: int, player: int) -> None:
        sql = "DELETE FROM watchers WHERE game = ? AND player = ? AND ? IN (board, ?)"
        self._run(sql, game, player, board, EVERY_BOARD)

    def watchers(self, game: str, board: int, has_ended: bool) -> list[Player]:
        sql = f"""SELECT DISTINCT {PLAYER_COLUMNS} FROM watchers JOIN players ON id = player
                  WHERE game = ? AND board IN (?, ?) AND (? OR NOT only_end)
                  AND status = 'active'"""
        return self._all(Player, sql, game, board, EVERY_BOARD, has_ended)

    def is_watching(self, game: str, board: int, player: int, has_ended: bool = False) -> bool:
        return any(watcher.id == player for watcher in self.watchers(game, board, has_ended))

    def availability(self, game: str, player: int) -> Availability:
        found = self._one(Availability, f"{_AVAILABILITY} AND player = ?", game, player)
        return found or Availability(player)

    def save_availability(self, game: str, availability: Availability) -> None:
        self._replace("availability", game=game, **availability._asdict())
