"""The browsers that are logged in."""

from pbem.store.rows import Statements


class Logins(Statements):
    def add(self, digest: str, player: int, expires_at: int, code_at: int | None) -> None:
        self._insert("logins", digest=digest, player=player, expires_at=expires_at, code_at=code_at)

    def code_at(self, digest: str) -> int | None:
        return self._one(int, "SELECT code_at FROM logins WHERE digest = ? AND code_at", digest)

    def player_of(self, digest: str, now: int) -> int | None:
        sql = "SELECT player FROM logins WHERE digest = ? AND expires_at > ?"
        return self._one(int, sql, digest, now)

    def end(self, digest: str) -> None:
        self._run("DELETE FROM logins WHERE digest = ?", digest)

    def keep_last(self, player: int, most: int) -> None:
        sql = """DELETE FROM logins WHERE rowid IN (SELECT rowid FROM logins WHERE player = ?
                 ORDER BY rowid DESC LIMIT -1 OFFSET ?)"""
        self._run(sql, player, most)

    def end_all(self, player: int) -> None:
        self._run("DELETE FROM logins WHERE player = ?", player)
