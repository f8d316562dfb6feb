"""A game's puzzles: the file NAME-puzzles.txt beside its module, with one in JSON on each line.

They stand in the order of the calendar, from a Monday, and a puzzle's ID is its line's number.
"""

import json
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from pbem.games import shuffled
from pbem.games.registry import AnyGame, all_games
from pbem.puzzles.puzzle import Puzzle

WEEK = 7


def path_for(game: AnyGame) -> Path:
    return game.data_file(f"{game.name}-puzzles.txt")


def has_puzzles(game: AnyGame) -> bool:
    return path_for(game).is_file()


def games_with_puzzles() -> list[AnyGame]:
    return [game for game in all_games() if has_puzzles(game)]


@cache
def _lines(game: AnyGame) -> list[str]:
    return path_for(game).read_text("utf-8").splitlines() if has_puzzles(game) else []


def count(game: AnyGame) -> int:
    return len(_lines(game))


def numbered(game: AnyGame, number: int) -> Puzzle:
    """From 1."""
    return Puzzle.unpacked(json.loads(_lines(game)[number - 1]))


def number_for(game: AnyGame, day: date) -> int:
    return (day.toordinal() - 1) % count(game) + 1  # the first ordinal is a Monday


def recent_day_of(game: AnyGame, id: str, today: date) -> date | None:
    """Today or yesterday, if it is that day's puzzle. A solver's own day overlaps two."""
    days = (today, today - timedelta(days=1)) if count(game) else ()
    return next((day for day in days if str(number_for(game, day)) == id), None)


def in_weeks(game: AnyGame, puzzles: Sequence[Puzzle], seed: str) -> list[Puzzle]:
    """Mondays get the easiest seventh, and so on. Only whole weeks are kept."""
    ranked = sorted(
        puzzles, key=lambda each: (each.wins_in, len(game.legal_moves(each.state(game))))
    )
    weeks = len(ranked) // WEEK
    days = [shuffled(ranked[n * weeks : (n + 1) * weeks], seed, f"day {n}") for n in range(WEEK)]
    return [puzzle for week in zip(*days, strict=True) for puzzle in week]


def as_text(puzzles: Sequence[Puzzle]) -> str:
    return "".join(json.dumps(each.packed(), separators=(",", ":")) + "\n" for each in puzzles)
