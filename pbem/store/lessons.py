"""Which lessons each player has done."""

from pbem.store.rows import Statements


class Lessons(Statements):
    def done(self, player: int, game: str) -> list[str]:
        """Their names in the game's lessons.toml."""
        sql = "SELECT lesson FROM lessons_done WHERE player = ? AND game = ?"
        return self._all(str, sql, player, game)

    def count(self, player: int) -> int:
        """In all games."""
        return int(self._value("SELECT count(*) FROM lessons_done WHERE player = ?", player))

    def note_done(self, player: int, game: str, lesson: str, now: int) -> None:
        # sqlite-utils fails when it ignores a row of a table WITHOUT ROWID.
        sql = """INSERT INTO lessons_done (player, game, lesson, done_at) VALUES (?, ?, ?, ?)
                 ON CONFLICT DO NOTHING"""
        self._run(sql, player, game, lesson, now)

    def erase(self, player: int) -> None:
        self._run("DELETE FROM lessons_done WHERE player = ?", player)
