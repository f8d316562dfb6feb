"""What players have written on their boards: talk for each other, and notes for themselves."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Said(NamedTuple):
    player: int | None
    moves: int
    move: str | None
    text: str
    at: int


class Held(NamedTuple):
    id: int
    text: str


class Talk(Statements):
    def add(self, board: int, said: Said) -> None:
        self._insert("talk", board=board, **said._asdict())

    def on(self, board: int) -> list[Said]:
        sql = f"SELECT {', '.join(Said._fields)} FROM talk WHERE board = ? ORDER BY id"
        return self._all(Said, sql, board)

    def unseen(self, board: int, player: int) -> list[Said]:
        """Of others, by someone who has a seat there."""
        sql = f"""SELECT {", ".join(Said._fields)} FROM talk WHERE board = ?1 AND player IS NOT ?2
                  AND id > (SELECT seen_talk FROM seats WHERE board = ?1 AND player = ?2)
                  ORDER BY id"""
        return self._all(Said, sql, board, player)

    def keep_last(self, board: int, player: int | None, most: int) -> None:
        sql = """DELETE FROM talk WHERE id IN (SELECT id FROM talk WHERE board = ? AND player IS ?
                 ORDER BY id DESC LIMIT -1 OFFSET ?)"""
        self._run(sql, board, player, most)

    def note(self, board: int, player: int) -> str:
        sql = "SELECT text FROM notes WHERE board = ? AND player = ?"
        return self._value(sql, board, player) or ""

    def save_note(self, board: int, player: int, text: str) -> None:
        if text:
            self._replace("notes", board=board, player=player, text=text)
        else:
            self._run("DELETE FROM notes WHERE board = ? AND player = ?", board, player)

    def held(self, board: int, player: int) -> Held | None:
        sql = "SELECT id, text FROM held_talk WHERE board = ? AND player = ?"
        return self._one(Held, sql, board, player)

    def hold(self, board: int, player: int, text: str) -> None:
        """In place of what was held before."""
        self._replace("held_talk", board=board, player=player, text=text)

    def release(self, held: Held) -> None:
        self._run("DELETE FROM held_talk WHERE id = ?", held.id)

    def erase(self, player: int) -> None:
        for table in ("talk", "notes", "held_talk", "put_off_notices", "questions", "topics"):
            self._run(f"DELETE FROM {table} WHERE player = ?", player)
