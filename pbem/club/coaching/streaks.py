"""The puzzles that a player has solved, and on how many days in a row a daily one."""

from datetime import UTC, date, datetime, timedelta

from pbem.club.clocks.local_time import zone_of
from pbem.club.context import Club
from pbem.games.registry import AnyGame
from pbem.plurals import counted
from pbem.puzzles import collection
from pbem.store.players import Player
from pbem.store.puzzles import Solved

_DAY = timedelta(days=1)


def puzzle_day(club: Club) -> date:
    """The same for everyone."""
    return datetime.fromtimestamp(club.now, UTC).date()


def note_solved(club: Club, player: Player, game: AnyGame, id: str) -> None:
    day = collection.recent_day_of(game, id, puzzle_day(club))
    solved = Solved(game.name, id, _own_day(club, player).isoformat())
    club.store.puzzles.note_solved(player.id, solved, day.isoformat() if day else "")


def streak(club: Club, player: Player) -> int:
    """In the player's own days, and any game. It stands until a whole day has been missed."""
    days, day = set(club.store.puzzles.days_with_a_daily(player.id)), _own_day(club, player)
    if day.isoformat() not in days:
        day -= _DAY
    length = 0
    while day.isoformat() in days:
        length, day = length + 1, day - _DAY
    return length


def in_words(days: int) -> list[str]:
    """A sentence, if there is a streak."""
    return [f"Your streak is {counted(days, 'day')}."] if days else []


def _own_day(club: Club, player: Player) -> date:
    return datetime.fromtimestamp(club.now, zone_of(club, player)).date()
