"""The program's own flags, as opposed to the options of the command language."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click


class Flags(NamedTuple):
    home: str | None = None
    json: bool = False
    png: Path | None = None
    svg: Path | None = None
    body: str | None = None
    server: str | None = None
    user: str | None = None
    pdf: Path | None = None


def login_file() -> Path:
    """Where `pbem login` keeps its key."""
    return Path(click.get_app_dir("pbem"), "login.json")


def with_home_path(tool: Callable[..., None]) -> Callable[..., None]:
    """Gives a tool `home`, whether --home came before its name or after."""

    @click.option("--home", metavar="DIR", help="The server's folder.")
    @click.pass_obj
    @wraps(tool)
    def run(flags: Flags, /, home: str | None, **arguments: Any) -> None:
        tool(home or flags.home, **arguments)

    return run
