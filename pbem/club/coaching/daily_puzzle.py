"""The puzzle that a player can have by mail each morning."""

from datetime import datetime
from zoneinfo import ZoneInfo

from pbem.club.coaching import puzzles, streaks
from pbem.club.coaching.exercises import Attempt, Exercise, letter_for
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.digest import HOUR_OF_DAY, digest_day, is_new_day
from pbem.club.letters.letter import Letter
from pbem.drawing import Prose
from pbem.games.registry import is_game, load_game
from pbem.puzzles.collection import has_puzzles
from pbem.store.players import Player, PlayerStatus
from pbem.store.profiles import Profile

_BEDTIME = 20  # a server that was down all day sends none after this hour


def is_due(club: Club, profile: Profile) -> bool:
    hour = datetime.fromtimestamp(club.now, ZoneInfo(profile.timezone)).hour
    return HOUR_OF_DAY <= hour < _BEDTIME and is_new_day(club, profile.timezone, profile.puzzle_day)


def send(club: Club, profile: Profile) -> None:
    """Call it outside a transaction. The mail commits together with the day that it is for."""
    store, name = club.store, profile.puzzle_game or ""
    if not (is_game(name) and has_puzzles(load_game(name))):  # its package has been removed
        return
    exercise = puzzles.todays(club, load_game(name))
    with store.writing():
        profile, player = store.profiles.of(profile.player), store.players.get(profile.player)
        if not is_due(club, profile):
            return
        today = digest_day(club, profile.timezone)
        store.profiles.save(profile._replace(puzzle_day=today.isoformat()))
        if player.status == PlayerStatus.ACTIVE:
            sending.daily_puzzle(club, player, _letter(club, player, exercise))


def _letter(club: Club, player: Player, exercise: Exercise) -> Letter:
    notes = streaks.in_words(streaks.streak(club, player))
    letter = letter_for(Attempt(exercise, None, exercise, notes=notes))
    stop = Prose("To stop this daily mail, reply with: puzzle off")
    return letter._replace(blocks=[*letter.blocks, stop])
