"""What the subcommands of `pbem admin` share."""

import json
from collections.abc import Callable, Sequence

import click

from pbem.cli.flags import Flags
from pbem.club.actors import OPERATOR
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.drawing import table
from pbem.service.finishing import finish_up


def flags() -> Flags:
    given: Flags = click.get_current_context().obj
    return given


def do(act: Callable[[Club], str]) -> None:
    with Home(flags().home) as home:
        with home.store.writing():
            earlier = set(home.store.boards.waiting_for_robots())
            report = act(home.club(OPERATOR))
            own_boards = set(home.store.boards.waiting_for_robots()) - earlier
        click.echo(json.dumps({"ok": True, "text": report}) if flags().json else report)
        finish_up(home, sorted(own_boards))


def show(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if flags().json:
        click.echo(json.dumps([dict(zip(columns, row, strict=True)) for row in rows]))
    else:
        click.echo(
            table([[c.title() for c in columns], *rows], 0).text if rows else "There are none."
        )
