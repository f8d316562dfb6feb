"""The puzzles that a player has solved, and on how many days in a row a daily one."""

from datetime import date, timedelta

from pbem.club.clocks.local_time import date_of
from pbem.club.clocks.vacations import today
from pbem.club.context import Club
from pbem.games.registry import AnyGame
from pbem.plurals import counted
from pbem.puzzles import collection
from pbem.store.players import Player
from pbem.store.puzzles import Solved

_DAY = timedelta(days=1)


def puzzle_day(club: Club) -> date:
    """The same for everyone."""
    return date_of(club.now)


def note_solved(club: Club, player: Player, game: AnyGame, id: str) -> None:
    day = collection.recent_day_of(game, id, puzzle_day(club))
    solved = Solved(game.name, id, today(club, player).isoformat())
    club.store.puzzles.note_solved(player.id, solved, day.isoformat() if day else "")


def streak(club: Club, player: Player) -> int:
    """In the player's own days, and any game. It stands until a whole day has been missed."""
    days, day = set(club.store.puzzles.days_with_a_daily(player.id)), today(club, player)
    if day.isoformat() not in days:
        day -= _DAY
    length = 0
    while day.isoformat() in days:
        length, day = length + 1, day - _DAY
    return length


def in_words(days: int) -> list[str]:
    """A sentence, if there is a streak."""
    return [f"Your streak is {counted(days, 'day')}."] if days else []
