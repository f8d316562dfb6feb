"""The options of a challenge that are the same for every game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.games import BadOption, Option, Options
from pbem.games.registry import AnyGame
from pbem.settings import DAY, HOUR

_USUAL_NAG, _USUAL_FORFEIT, _USUAL_WARNING = 7 * DAY, 21 * DAY, 2 * DAY
_LONGEST = 3650 * DAY
_DURATION = re.compile(
    r"(?P<count>[0-9]{1,4}(\.[0-9]{1,2})?)(d|days?|(?P<hours>h|hrs?|hours?)|(?P<weeks>w|weeks?))?"
)


def read_duration(text: str) -> str:
    """In days, or in hours with an h after them."""
    if match := _DURATION.fullmatch(text):
        duration = f"{match['count']}h" if match["hours"] else match["count"]
        if match["weeks"]:
            duration = f"{7 * float(match['count']):g}"
        if HOUR <= seconds(duration) <= _LONGEST:
            return duration
    raise ValueError("a number of days, or of hours such as 36h, from 1h to 3650")


def seconds(duration: str) -> int:
    return round(float(duration.rstrip("dh")) * (HOUR if duration.endswith("h") else DAY))


_UNRATED = Option("unrated", "The result does not count in the standings.")
_SWAP = Option("swap", "The second player may take the first move as their own.")
_CLOCKS = (
    Option("nagtime", "Remind a player after this long (7 days).", "DAYS", read_duration),
    Option("forfeittime", "A player loses after this long on a move (21).", "DAYS", read_duration),
    Option("totaltime", "The time for all of a player's moves (no limit).", "DAYS", read_duration),
)
_INCREMENT = Option(
    "increment", "Given back after each move, up to the total time.", "DAYS", read_duration
)


def _read_position(text: str) -> str:
    if not re.fullmatch(r"#?[0-9]{1,9}(#-?[0-9]{1,5})?", text):
        raise ValueError("a board and a count of moves, such as 101#12")
    return text.removeprefix("#")


_FROM = Option(
    "from", "Start, unrated, after that many moves of a board.", "BOARD#N", _read_position
)
NAMES = {option.name for option in (*_CLOCKS, _INCREMENT, _FROM, _UNRATED, _SWAP)}


def challenge_options(game: AnyGame) -> Sequence[Option]:
    clocks = (*_CLOCKS, _INCREMENT) if game.players[-1] > 1 else ()
    # A swap would show each player the other's hand.
    swap = [_SWAP] if 2 in game.players and not game.has_hands else []
    return _with_those_of(game, [*clocks, _UNRATED, *swap])


def options_with_from(game: AnyGame) -> Sequence[Option]:
    """For one challenge, rather than a seek or an event."""
    return _with_those_of(game, [*challenge_options(game), _FROM])


def _with_those_of(game: AnyGame, options: Sequence[Option]) -> Sequence[Option]:
    """A game's own option replaces one of the same name."""
    taken = {option.name for option in game.options}
    return (*game.options, *(option for option in options if option.name not in taken))


def own_options(game: AnyGame, options: Options) -> Options:
    ours = NAMES - {option.name for option in game.options}
    return {name: value for name, value in options.items() if name not in ours}


def on_a_small_board(game: AnyGame, options: Options) -> Options:
    """For a class, unless they say anything about the game itself."""
    is_chosen = any(option.name in options for option in game.options)
    return options if is_chosen else {**game.small_board, **options}


def server_options(game: AnyGame, options: Options) -> Options:
    own = own_options(game, options)
    return {name: value for name, value in options.items() if name not in own}


class TimeLimits(NamedTuple):
    nag: int
    forfeit: int
    total: int | None
    increment: int = 0

    def warning(self, allowed: int) -> int:
        """How long a reminder must have been out before a forfeit, in a turn of this length."""
        usual = min(_USUAL_WARNING, (self.forfeit - self.nag) // 2, (self.total or _LONGEST) // 4)
        return min(usual, max(allowed, self.increment) // 2) if self.increment else usual


def time_limits(options: Options) -> TimeLimits:
    """One of the two given alone takes the other with it, where the usual one would not fit."""
    nag, forfeit, total = (
        seconds(options[option.name]) if option.name in options else None for option in _CLOCKS
    )
    increment = 0
    if total and "increment" in options:
        with suppress(ValueError):  # it is a game's own
            increment = seconds(read_duration(str(options["increment"])))
    if forfeit is None:
        forfeit = _USUAL_FORFEIT if (nag or 0) < _USUAL_FORFEIT else 3 * (nag or 0)
        forfeit = max(forfeit, total or 0) if increment else forfeit
    if nag is None:
        nag = _USUAL_NAG if forfeit > _USUAL_NAG + _USUAL_WARNING else forfeit // 3
    if nag >= forfeit:
        raise BadOption("{} must be shorter than {}.", "nagtime", "forfeittime")
    return TimeLimits(nag, forfeit, total, increment)


def check_options(game: AnyGame, options: Options, players: int) -> None:
    time_limits(options)
    if "increment" in server_options(game, options) and "totaltime" not in options:
        raise BadOption("{} needs {} as well.", "increment", "totaltime")
    if "swap" in options and players != 2:
        raise BadOption("{} is for games of two.", "swap")
