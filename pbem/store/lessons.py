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
        done = {"player": player, "game": game, "lesson": lesson, "done_at": now}
        self._table("lessons_done").insert(done, ignore=True)

    def erase(self, player: int) -> None:
        self._run("DELETE FROM lessons_done WHERE player = ?", player)
