"""The options of a tournament, and which of them go together."""

from collections.abc import Sequence
from datetime import date

from pbem.club.model.options import (
    challenge_options,
    check_options,
    on_a_small_board,
    own_options,
    read_duration,
)
from pbem.games import BadOption, Option, Options, Setup
from pbem.games.options import one_of, whole_number
from pbem.games.registry import AnyGame
from pbem.language.dates import read_date
from pbem.store.tournaments import USUAL_VACATION_DAYS, Format

FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS = 2, 400, 20
CONTEST_DAYS = "14"


def _readable_date(text: str) -> str:
    """Which day it means depends on today's date, which the parser is not told."""
    read_date(text, today=date(2000, 1, 1))
    return text


_OWN = (
    Option(
        "format",
        f"One of {', '.join(Format)}. The first is usual, but a group gets a Swiss.",
        "F",
        one_of(*Format),
    ),
    Option("rounds", "How many rounds a Swiss has.", "N", whole_number(1, MOST_ROUNDS)),
    Option(
        "players",
        "Start when so many are in.",
        "N",
        whole_number(FEWEST_PLAYERS, MOST_PLAYERS),
    ),
    Option("start", "Start on this day (UTC).", "DATE", _readable_date),
    Option("group", "Keep it to this group, such as a class.", "NAME", str),
    Option("bots", "It is for bots, and not for people."),
    Option("repeat", "Open the next one when this one starts."),
    Option(
        "vacation",
        f"Vacations can hold one turn for so many days ({USUAL_VACATION_DAYS}).",
        "DAYS",
        whole_number(0, 366),
    ),
)
_CONTEST_LENGTH = Option(
    "totaltime", f"Close a contest after this long ({CONTEST_DAYS} days).", "DAYS", read_duration
)


def tournament_options(game: AnyGame) -> Sequence[Option]:
    """A game from another package keeps any name that it has for an option of its own."""
    of_boards = challenge_options(game)
    taken = {option.name for option in of_boards}
    own = (*_OWN, _CONTEST_LENGTH) if 1 in game.players else _OWN
    return (*(option for option in own if option.name not in taken), *of_boards)


def separate(game: AnyGame, options: Options) -> tuple[Options, Options]:
    """The tournament's own options, and those of its boards."""
    names = {option.name for option in _OWN} - {option.name for option in game.options}
    own = {name: value for name, value in options.items() if name in names}
    return own, {name: value for name, value in options.items() if name not in names}


def for_a_class(game: AnyGame, options: Options) -> Options:
    """One board each at a time, and a small one, unless they say otherwise."""
    swiss, _ = separate(game, {"format": Format.SWISS} if 2 in game.players else {})
    return {**swiss, **on_a_small_board(game, options)}


def checked_format(game: AnyGame, options: Options) -> Format:
    """Raises BadOption for anything that would otherwise fail only when the boards are made."""
    own, of_boards = separate(game, options)
    is_solitaire = game.players[-1] == 1
    format = Format(own.get("format", Format.CONTEST if is_solitaire else Format.ROUNDROBIN))
    seats = 1 if format == Format.CONTEST else 2
    if seats not in game.players:
        raise BadOption(
            f"{game.title} is played alone, so its only format is contest."
            if is_solitaire
            else f"A {format} is for games that {'two' if seats == 2 else 'one'} can play, and"
            f" {game.title} is not one of them."
        )
    if "rounds" in own and format != Format.SWISS:
        raise BadOption("{} goes only with a Swiss.", "rounds")
    if "bots" in own and "group" in own:
        raise BadOption("{} and {} do not go together.", "bots", "group")
    if "repeat" in own and format == Format.LADDER:
        raise BadOption("A ladder never ends, so it cannot have {}.", "repeat")
    if game.is_daily(of_boards):
        raise BadOption("A tournament has a deal of its own, so it cannot be the daily game.")
    check_options(game, of_boards, seats)
    game.start(Setup(seats, own_options(game, of_boards), "check", game.rules_version))
    return format
