"""Runs one command of the language from the command line."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import click

from pbem.api import replies_to
from pbem.cli.flags import Flags, login_file
from pbem.cli.output import ProgressLine, print_reply
from pbem.club.actors import OPERATOR
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.dispatch.board_numbers import with_any_game
from pbem.dispatch.request import is_multiple
from pbem.errors import Refusal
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
    has_login, login = login_file().exists(), None
    words, flags = _take_flags(typed, flags, has_login)
    if has_login:
        from pbem.cli.saved_login import login_for

        if login := login_for(flags):
            flags = flags._replace(server=login.server, home=login.home)
    words = _fill_passwords(words)
    body = flags.body if flags.body is not None else _read_body(words, login and login.userid)
    if flags.server:
        from pbem.cli.remote import run_remotely  # loads ssl

        return run_remotely(words, body, flags, login.key_for(words) if login else "")
    exit_code, last, failed = 0, None, []
    with Home(flags.home) as home, ProgressLine() as progress:
        actor = login.actor_for(home.club(), words, body) if login else OPERATOR
        for count, last in enumerate(replies_to(home, words, body, progress.show, actor)):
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


def _take_flags(typed: list[str], flags: Flags, has_login: bool) -> tuple[list[str], Flags]:
    """The flags may also follow the command, anywhere but in a password's place.

    With a login, what follows `move 101 b4` is in no such place.
    """
    words: list[str] = []
    remaining = iter(typed)
    for word in remaining:
        name, equals, value = word.partition("=")
        is_flag = name in (*_VALUE_FLAGS, "--json", "--help")
        if not is_flag or (not has_login and wants_password(with_any_game(words, TABLE), TABLE)):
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
        if word == "-" and wants_password(with_any_game(filled, TABLE), TABLE):
            prompt = next(prompts)
            word, known = known or click.prompt(prompt, hide_input=True, err=True), None
        filled.append(word)
    return filled


def _needs_text(command: Command) -> bool:
    is_bare_note = command.form.body == Body.NOTE and not command.values["TEXT"]
    return is_bare_note or command.form.body in (Body.TEXT, Body.RECORD)


def _parse(words: list[str], userid: str | None) -> Command:
    words = with_any_game(words, TABLE)
    if userid and userid not in words:
        from pbem.language.short_forms import parse_as

        with suppress(Refusal):
            return parse_as(userid, words, TABLE)
    return parse(words, TABLE)


def _read_body(words: list[str], userid: str | None) -> str:
    try:
        needs_text = is_multiple(words) or _needs_text(_parse(words, userid))
    except Refusal:
        return ""
    if not needs_text:
        return ""
    import webencodings

    if sys.stdin.isatty():
        click.echo("Type the lines, then Ctrl-D.", err=True)
    return str(webencodings.decode(sys.stdin.buffer.read(), "utf-8")[0])  # heeds a BOM
