"""The subcommands of `pbem admin` for tournaments."""

from typing import BinaryIO

import click

from pbem.cli.admin_groups import GROUP
from pbem.cli.admin_running import do, flags, show
from pbem.cli.named_game import WITH_GAME_OPTIONS, named_game
from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.actors import OPERATOR
from pbem.club.context import Club
from pbem.club.groups.acts import userids as members
from pbem.club.home import Home
from pbem.club.tournaments import admin as acts
from pbem.club.tournaments import spreadsheet, standings
from pbem.club.tournaments.options import tournament_options
from pbem.language.kinds import name_for
from pbem.language.options import is_option, read_options

_NAME = click.argument("name", type=name_for)
_USERIDS = click.argument("userids", nargs=-1, required=True, type=str.lower, metavar="USERID ...")


@click.command(context_settings=WITH_GAME_OPTIONS)
@click.option("--now", is_flag=True, help="Start it at once.")
@GROUP
@click.argument("game", type=str.lower)
@click.argument("words", nargs=-1, required=True, metavar="NAME [-OPTION ...] [USERID ...]")
def tournament(now: bool, group: str | None, game: str, words: tuple[str, ...]) -> None:
    """Open a tournament with these players. `pbem help tournaments` gives the options."""
    rules = named_game(game)
    options = read_options([*filter(is_option, map(str.lower, words))], tournament_options(rules))
    title, *userids = [word for word in words if word and not is_option(word.lower())] or [""]

    def act(club: Club) -> str:
        entered = members(Viewer(club), group) + [userid.lower() for userid in userids]
        return acts.open_with(club, rules, title, options, entered, now, group)

    do(act)


@click.command()
@_NAME
@click.argument("userids", nargs=-1, type=str.lower, metavar="[USERID ...]")
@GROUP
def enter(name: str, userids: tuple[str, ...], group: str | None) -> None:
    """Enter players or robots in a tournament. A Swiss, ladder or contest may be under way."""
    if not (userids or group):
        raise click.UsageError("Name some userids, or a --group.")
    do(lambda club: acts.enter(club, name, [*members(Viewer(club), group, name), *userids]))


@click.command()
@_NAME
@_USERIDS
def withdraw(name: str, userids: tuple[str, ...]) -> None:
    """Take players out of a tournament. They lose its unfinished games, unrated."""
    do(lambda club: acts.withdraw(club, name, userids))


@click.command()
@_NAME
def start(name: str) -> None:
    """Start a tournament now."""
    do(lambda club: acts.start(club, name))


@click.command()
@click.option("--draw", is_flag=True, help="Neither won.")
@click.option("--board", type=click.IntRange(1, 10**9), metavar="N", help="Which of their games.")
@_NAME
@click.argument("winner", type=str.lower)
@click.argument("loser", type=str.lower)
def result(draw: bool, board: int | None, name: str, winner: str, loser: str) -> None:
    """Record a tournament's game that was played on paper, or correct such a result."""
    do(lambda club: acts.record_result(club, name, [winner, loser], draw, board))


@click.command()
@click.option("--off", is_flag=True, help="Let them start by themselves again.")
@_NAME
def hold(off: bool, name: str) -> None:
    """Make each new round of a Swiss wait for `pbem admin next`."""
    do(lambda club: acts.hold(club, name, not off))


@click.command("next")
@_NAME
@click.argument("userids", nargs=-1, type=str.lower, metavar="[USERID ...]")
def next_round(name: str, userids: tuple[str, ...]) -> None:
    """Start the round that waits. Any userids are its pairs, and an odd last one has the bye."""
    do(lambda club: acts.next_round(club, name, userids))


@click.command()
@_NAME
def close(name: str) -> None:
    """End a tournament or ladder as it stands, or remove one that has not started."""
    do(lambda club: acts.close(club, name))


@click.command()
@click.option("--csv", type=click.File("wb"), metavar="FILE", help="Save it for a spreadsheet.")
@_NAME
def crosstable(csv: BinaryIO | None, name: str) -> None:
    """Show a tournament's table, or save it as CSV."""
    with Home(flags().home) as home, home.store.reading():
        club = home.club(OPERATOR)
        whole = standings.crosstable(club, access.find_tournament(Viewer(club), name))
        names = access.real_names(Viewer(club))
    columns, rows = spreadsheet.columns_and_rows(whole, names)
    if csv:
        csv.write(spreadsheet.as_csv(columns, rows).encode())
    else:
        show([column.lower() for column in columns], rows)


COMMANDS = [tournament, enter, withdraw, start, result, hold, next_round, close, crosstable]
