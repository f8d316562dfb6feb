"""Runs one command of the language from the command line."""

import os
import sys
from pathlib import Path

import click

from pbem.api import replies_to
from pbem.cli.flags import Flags
from pbem.cli.output import ProgressLine, print_reply
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.dispatch.board_numbers import named_board
from pbem.dispatch.request import is_multiple
from pbem.errors import Refusal
from pbem.games import game_names
from pbem.language.parser import parse, wants_password
from pbem.language.table import Body, Command

_VALUE_FLAGS = {
    "--home": str,
    "--png": Path,
    "--svg": Path,
    "--pdf": Path,
    "--body": str,
    "--server": str,
    "--user": str,
}


def run_command(typed: list[str], flags: Flags) -> int:
    words, flags = _take_flags(typed, flags)
    words = _fill_passwords(words)
    body = flags.body if flags.body is not None else _read_body(words)
    if flags.server:
        from pbem.cli.remote import run_remotely  # loads ssl

        return run_remotely(words, body, flags)
    exit_code, last, failed = 0, None, []
    with Home(flags.home) as home, ProgressLine() as progress:
        for count, last in enumerate(replies_to(home, words, body, progress.show)):
            progress.clear()
            print_reply(last, flags, is_first=count == 0, club=home.club())
            exit_code = max(exit_code, last.exit_code)
            failed += [last.line] if last.line and last.error else []
        if failed and not flags.json:
            from pbem.dispatch.answers import failed_lines

            click.echo(f"pbem: {failed_lines(failed)}", err=True)
        if last and not exit_code and (flags.png or flags.svg or flags.pdf):
            from pbem.cli.saving import save_pictures

            save_pictures(last, flags)
    return exit_code


def _take_flags(typed: list[str], flags: Flags) -> tuple[list[str], Flags]:
    """The flags may also follow the command, anywhere but in a password's place."""
    words: list[str] = []
    remaining = iter(typed)
    for word in remaining:
        name, equals, value = word.partition("=")
        if name not in (*_VALUE_FLAGS, "--json", "--help") or wants_password(
            _with_any_game(words), TABLE
        ):
            words.append(word)
        elif name == "--help":
            return ["help", *words[: 1 + (words[0] not in _server_words())]], flags
        elif name == "--json":
            flags = flags._replace(json=True)
        elif value := value if equals else next(remaining, ""):
            flags = flags._replace(**{name[2:]: _VALUE_FLAGS[name](value)})
        else:
            raise click.UsageError(f"{name} needs a value.")
    return words, flags


def _server_words() -> set[str]:
    return {form.name for form in TABLE.server_forms()}


def _fill_passwords(words: list[str]) -> list[str]:
    """`-` reads PBEM_PASSWORD, or asks. A second `-` is a new password, and always asks."""
    filled: list[str] = []
    known = os.environ.get("PBEM_PASSWORD")
    prompts = iter(["Password", "New password"])
    for word in words:
        if word == "-" and wants_password(_with_any_game(filled), TABLE):
            prompt = next(prompts)
            word, known = known or click.prompt(prompt, hide_input=True, err=True), None
        filled.append(word)
    return filled


def _with_any_game(words: list[str]) -> list[str]:
    """Before the home is open, `chat 101 ...` can be read as it would be in any game."""
    return [game_names()[0], *words] if named_board(words, TABLE) else words


def _needs_text(command: Command) -> bool:
    is_bare_note = command.form.body == Body.NOTE and not command.values["TEXT"]
    return is_bare_note or command.form.body in (Body.TEXT, Body.RECORD)


def _read_body(words: list[str]) -> str:
    try:
        needs_text = is_multiple(words) or _needs_text(parse(_with_any_game(words), TABLE))
    except Refusal:
        return ""
    if not needs_text:
        return ""
    import webencodings

    if sys.stdin.isatty():
        click.echo("Type the lines, then Ctrl-D.", err=True)
    return str(webencodings.decode(sys.stdin.buffer.read(), "utf-8")[0])  # heeds a BOM
