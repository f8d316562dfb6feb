"""`pbem engine`"""

import sys

import click

from pbem.cli.named_game import WITH_GAME_OPTIONS, named_game, named_options
from pbem.engines.own_engine import OwnEngine
from pbem.engines.ugi import check_suits_ugi
from pbem.robots import LEVELS


@click.command(context_settings=WITH_GAME_OPTIONS)
@click.option("--level", type=click.Choice([*LEVELS]), default="robot", show_default=True)
@click.argument("name", metavar="GAME")
@click.argument("options", nargs=-1, metavar="[-OPTION ...]")
def engine(level: str, name: str, options: tuple[str, ...]) -> None:
    """Speak the Universal Game Interface on standard input and output."""
    game = named_game(name)
    check_suits_ugi(game)
    own = OwnEngine(game, named_options(game, options, 2), LEVELS[level], click.echo)
    own.serve(line.decode(errors="replace") for line in sys.stdin.buffer)
