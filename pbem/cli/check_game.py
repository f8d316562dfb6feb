"""`pbem check-game`"""

import sys
from collections.abc import Sequence

import click

from pbem.cli.named_game import WITH_GAME_OPTIONS, named_game, named_options
from pbem.drawing import Prose, table
from pbem.drawing.blocks import plain_text
from pbem.engines import balance
from pbem.engines.matches import MOST_MOVES, Share
from pbem.errors import Code, Refusal
from pbem.games import BadOption
from pbem.games.options import OneOf, WholeNumber
from pbem.games.registry import AnyGame
from pbem.language.words import listed
from pbem.testing import Breach, breaches_of
from pbem.testing.breaches import faults_as_breaches

_MOST_VALUES = 10
_KEY = (
    "First is the first player's share of the points between equal robots, with a draw as a half."
    f" Stronger is that of a robot with {balance.MORE_TIME} times the time: the further above 50%,"
    " the more that thought pays. Both have their 95% interval. Moves are for a game, and choices"
    f" for a move. A game that reaches move {MOST_MOVES} counts as a draw."
)


@click.command(context_settings=WITH_GAME_OPTIONS)
@click.option("--balance", "is_balance", is_flag=True, help="Let robots play, and say how it went.")
@click.option("--each", metavar="OPTION[=A,B]", help="With --balance: a row for each value.")
@click.option("--games", type=click.IntRange(2), default=40, help="For each figure [40].")
@click.option("--seconds", type=click.FloatRange(0.001, 60), default=0.05, help="A move [0.05].")
@click.argument("name")
@click.argument("words", nargs=-1, metavar="[-OPTION ...]")
def check_game(
    is_balance: bool, each: str | None, games: int, seconds: float, name: str, words: Sequence[str]
) -> None:
    """Check an installed game against all that the server needs of it."""
    if (each or words) and not is_balance:
        raise click.UsageError("Options go with --balance. The check takes the help page's.")
    try:
        with faults_as_breaches(Refusal):
            game = named_game(name)
            if is_balance:
                _show_balance(game, words, each, games, seconds)
                return
        breaches = list(breaches_of(game, lambda doing: click.echo(f"{doing} ...", err=True)))
    except Breach as breach:
        breaches = [breach]
    for found in breaches:
        click.echo(f"\n{found}")
    if breaches:
        sys.exit(1)
    click.echo(f"{game.title} keeps the contract.")


def _show_balance(
    game: AnyGame, words: Sequence[str], each: str | None, games: int, seconds: float
) -> None:
    if game.players[-1] < 2:
        raise Refusal(Code.WRONG_PLAYER_COUNT, f"{game.title} is played alone, so it has no sides.")
    variants = [[*words, *more] for more in (_values(game, each) if each else [[]])]
    seats = max(2, game.players[0])
    tried = {" ".join(v) or "usual": named_options(game, v, seats) for v in variants}
    rows: list[Sequence[str]] = [("Options", "First", "Draws", "Moves", "Choices", "Stronger")]
    length = len(tried) * balance.games_needed(game, games)
    with click.progressbar(length=length, label="Playing", file=sys.stderr) as bar:
        for label, options in tried.items():
            found = balance.measure(game, options, games, seconds, lambda: bar.update(1))
            figures = f"{found.draws:.0%}", f"{found.moves:.0f}", f"{found.choices:.0f}"
            rows.append((label, _in_short(found.first_player), *figures, _in_short(found.stronger)))
    click.echo(plain_text([table(rows), Prose(_KEY)]))


def _in_short(share: Share | None) -> str:
    return f"{share.mean:.0%} ({100 * share.low:.0f}-{100 * share.high:.0f})" if share else "-"


def _values(game: AnyGame, each: str) -> list[list[str]]:
    """The words that set each."""
    name, _, given = each.lower().lstrip("-").partition("=")
    option = next((option for option in game.options if option.name == name), None)
    if not option:
        names = listed(option.name for option in game.options) or "none"
        raise BadOption(f"--each needs an option of {game.title}, which has {names}.")
    if not option.read:
        return [[], [f"-{name}"]]
    values: Sequence[object] = given.split(",") if given else ()
    if not given and isinstance(option.read, OneOf):
        values = option.read.choices
    elif not given and isinstance(option.read, WholeNumber):
        values = range(option.read.least, option.read.most + 1)
    if not values or (not given and len(values) > _MOST_VALUES):
        raise BadOption(f"Say which values to try, with commas between: --each {name}=A,B")
    return [[f"-{name}={value}"] for value in values]
