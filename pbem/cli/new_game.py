"""`pbem new-game`"""

import re
import shlex
import sys
import tempfile
from pathlib import Path
from string import Template

import click

from pbem.cli.program import TOOLS
from pbem.commands import TABLE
from pbem.errors import Code, Refusal
from pbem.games.registry import is_game

_DRAFTS = Path(__file__).with_name("first_draft")
_FILES = {
    "project.txt": "pyproject.toml",
    "game.txt": "pbem_$name/__init__.py",
    "help.txt": "pbem_$name/$name.txt",
    "lessons.txt": "pbem_$name/lessons.toml",
    "test.txt": "test_$name.py",
}


@click.command()
@click.argument("title", metavar="NAME")
def new_game(title: str) -> None:
    """Write a small game that already works into the new folder NAME, for you to change."""
    name = title.lower()
    _check_name(title)
    title = title[0].upper() + title[1:]
    words = {"name": name, "title": title, "type": f"{title}Game"}
    try:
        with tempfile.TemporaryDirectory(dir=".") as scratch:  # so that nothing is left half done
            for draft, place in _FILES.items():
                file = Path(scratch, name, Template(place).substitute(words))
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(Template((_DRAFTS / draft).read_text()).substitute(words))
            Path(scratch, name).rename(name)
    except OSError as error:
        raise Refusal(Code.FAULT, f"{name} cannot be written: {error.strerror}.") from None
    click.echo(f"The rules of {title} are in {name}/pbem_{name}/__init__.py. Next:\n")
    click.echo(f"  {shlex.quote(sys.executable)} -m pip install --editable ./{name}")
    click.echo(f"  pbem check-game {name}\n  pbem play {name}")


def _check_name(title: str) -> None:
    name = title.lower()
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]{1,23}", title):
        raise Refusal(
            Code.BAD_NAME,
            "A game's name is one word: a plain letter, and then 1 to 23 letters or digits.",
        )
    if is_game(name):
        raise Refusal(Code.BAD_NAME, f"A game called {name} is installed already.")
    if name in TOOLS or any(form.answers_to(name) for form in TABLE.forms):
        raise Refusal(Code.BAD_NAME, f"{name} is a command. Choose another name.")
    if Path(name).exists():
        raise Refusal(Code.BAD_NAME, f"{name} is here already. Move it, or choose another name.")
