"""Whom players have blocked."""

from pbem.store.players import PLAYER_COLUMNS, Player
from pbem.store.rows import Statements


class Blocks(Statements):
    def add(self, player: Player, blocked: Player) -> None:
        self._replace("blocks", player=player.id, blocked=blocked.id)

    def remove(self, player: Player, blocked: Player) -> None:
        self._run("DELETE FROM blocks WHERE player = ? AND blocked = ?", player.id, blocked.id)

    def of(self, player: Player) -> list[Player]:
        sql = f"""SELECT {PLAYER_COLUMNS} FROM blocks JOIN players ON id = blocked
                  WHERE player = ? ORDER BY userid"""
        return self._all(Player, sql, player.id)
