"""Games that players want, against anyone."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from pbem.store.rows import Statements


class Seek(NamedTuple):
    id: int
    game: str
    player: int
    options: dict[str, Any]
    wanted: int  # how many games


class Seeks(Statements):
    def open(self, game: str | None = None) -> list[Seek]:
        """The longest waiting first."""
        sql = """SELECT seeks.id, game, player, options, count
                 FROM seeks JOIN players ON players.id = player
                 WHERE status = 'active' AND game = coalesce(?, game) ORDER BY seeks.id"""
        return self._all(Seek, sql, game)

    def add(self, game: str, player: int, options: Mapping[str, Any], count: int) -> int:
        text = json.dumps(options, sort_keys=True)
        return self._insert("seeks", game=game, player=player, options=text, count=count)

    def use_one(self, seek: Seek) -> None:
        if not self._run("UPDATE seeks SET count = count - 1 WHERE id = ? AND count > 1", seek.id):
            self.end(seek)

    def end(self, seek: Seek) -> None:
        self._run("DELETE FROM seeks WHERE id = ?", seek.id)

    def end_all(self, player: int, game: str | None = None) -> None:
        self._run("DELETE FROM seeks WHERE player = ? AND game = coalesce(?, game)", player, game)
