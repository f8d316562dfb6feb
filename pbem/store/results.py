"""Finished games, and the ratings made from them."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.store.rows import Statements, marks


class Result(NamedTuple):
    board: int
    game: str
    category: str
    counts: bool
    moves: int


class Rating(NamedTuple):
    player: int
    mu: float
    sigma: float
    won: int = 0
    drawn: int = 0
    lost: int = 0


class Best(NamedTuple):
    """A player's best try in one table of a solitaire."""

    category: str
    day: str | None
    userid: str
    score: int | None
    moves: int
    board: int


_RESULTS = f"SELECT {', '.join(Result._fields)} FROM results"
_RATINGS = f"SELECT {', '.join(Rating._fields)} FROM ratings WHERE game = ?"


class Results(Statements):
    def save(self, result: Result) -> bool:
        """Returns whether its board had one already. That keeps its place in the order."""
        id = self._value("SELECT id FROM results WHERE board = ?", result.board)
        self._replace("results", id=id, **result._asdict())
        return id is not None

    def forget(self, board: int) -> None:
        """Only for one that did not count."""
        self._run("DELETE FROM results WHERE board = ?", board)
        self._run("UPDATE seats SET won = 0, score = NULL, place = NULL WHERE board = ?", board)

    def counted(self, game: str | None) -> list[Result]:
        sql = f"{_RESULTS} WHERE counts AND game = coalesce(?, game) ORDER BY id"
        return self._all(Result, sql, game)

    def latest(self, game: str, players: Sequence[int], most: int) -> list[Result]:
        seated = f"board IN (SELECT board FROM seats WHERE player IN ({marks(len(players))}))"
        sql = f"{_RESULTS} WHERE game = ? AND {seated if players else 1} ORDER BY id DESC LIMIT ?"
        return self._all(Result, sql, game, *players, most)

    def bests(self, game: str) -> list[Best]:
        """By table, and in each the highest score first, or else the fewest moves."""
        sql = """SELECT category, day, userid, score, moves, board FROM (
                     SELECT *, results.id AS finished, row_number() OVER (
                         PARTITION BY category, day, player ORDER BY score DESC, moves, results.id
                     ) AS try
                     FROM results JOIN seats USING (board) JOIN players ON players.id = player
                     JOIN boards ON number = board
                     WHERE results.game = ? AND counts AND (won OR score NOT NULL)
                 ) WHERE try = 1 ORDER BY category, day, score DESC, moves, finished"""
        return self._all(Best, sql, game)

    def rating(self, game: str, player: int) -> Rating | None:
        return self._one(Rating, f"{_RATINGS} AND player = ?", game, player)

    def ratings(self, game: str) -> list[Rating]:
        return self._all(Rating, f"{_RATINGS} ORDER BY mu DESC, player", game)

    def save_rating(self, game: str, rating: Rating) -> None:
        self._quick_replace("ratings", game=game, **rating._asdict())

    def save_change(self, board: int, player: int, before: int, after: int) -> None:
        sql = "UPDATE seats SET rating_before = ?, rating_after = ? WHERE board = ? AND player = ?"
        self._run(sql, before, after, board, player)

    def forget_ratings(self, game: str | None) -> None:
        self._run("DELETE FROM ratings WHERE game = coalesce(?, game)", game)
