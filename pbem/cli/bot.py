"""`pbem bot`"""

import logging
import os
import signal
from contextlib import closing, suppress

import click

from pbem.cli.engine_player import EnginePlayer
from pbem.cli.flags import Flags
from pbem.cli.saved_login import login_for
from pbem.errors import Code, Refusal
from pbem.service.logs import log_to_stderr


@click.command()
@click.option(
    "--engine",
    required=True,
    metavar="COMMAND",
    help="Starts a UGI engine. In it, {game} stands for the board's game.",
)
@click.option("--game", "games", multiple=True, type=str.lower, help="Play only those so named.")
@click.option("--seconds", type=click.FloatRange(0.001, 3600), default=1, help="For a move [1].")
@click.option("--server", metavar="URL", help="With a key in PBEM_KEY, in place of pbem login.")
@click.pass_obj
def bot(
    flags: Flags, /, engine: str, games: tuple[str, ...], seconds: float, server: str | None
) -> None:
    """Let an engine play the boards of the account that is logged in, until Ctrl-C."""
    url, key = _server_and_key(flags._replace(server=server or flags.server))
    log_to_stderr()
    logging.getLogger("pbem").info("playing on %s", url)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the engines end too
    player = EnginePlayer(url, key, engine, games, seconds)
    with closing(player), suppress(KeyboardInterrupt):
        player.run()


def _server_and_key(flags: Flags) -> tuple[str, str]:
    if flags.server and (key := os.environ.get("PBEM_KEY", "").strip()):
        if "@" in flags.server:
            raise click.UsageError("Leave the userid and password out of the URL.")
        return flags.server, key
    login = login_for(flags)
    if not (login and login.server):
        raise Refusal(Code.NOT_ALLOWED, "Log in first: pbem login USERID --server URL")
    return login.server, login.key
