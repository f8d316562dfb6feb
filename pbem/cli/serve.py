"""`pbem serve`"""

import asyncio
from typing import Any

import click

from pbem.cli.flags import with_home_path
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.service import server
from pbem.service.logs import log_to_stderr
from pbem.settings import check_listening_address


def listening_address(
    context: click.Context, option: click.Parameter, text: str | None
) -> str | None:
    if text is not None and (expected := check_listening_address(text)):
        raise click.BadParameter(f"it must be {expected}.")
    return text


@click.command()
@click.option(
    "--smtp", metavar="HOST:PORT", callback=listening_address, help="[default: 127.0.0.1:8025]"
)
@click.option(
    "--lmtp", metavar="HOST:PORT", callback=listening_address, help="For mail from Postfix."
)
@click.option("--http", metavar="HOST:PORT", callback=listening_address, help="For the web pages.")
@click.option("--no-rate-limits", is_flag=True, help="Lift the limits by the hour, day and month.")
@with_home_path
def serve(path: str | None, no_rate_limits: bool, **doors: str | None) -> None:
    """Take mail, answer it and run the clocks, until SIGTERM or Ctrl-C.

    Port 0 takes any free one, and `off` closes a door that the settings open.
    """
    log_to_stderr()
    with Home(path) as home:
        settings = home.settings
        given: dict[str, Any] = {name: at for name, at in doors.items() if at}
        home.settings = settings._replace(
            listen=settings.listen._replace(**given),
            rate_limits=settings.rate_limits and not no_rate_limits,
        )
        TABLE.load_all()  # a waiting job may name the task of any command
        asyncio.run(server.serve(home))
