"""The key that `pbem login` keeps, and running commands with it."""

import json
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pbem.api import replies_to
from pbem.cli.flags import Flags, login_file
from pbem.club.access.programs import is_granted_to_keys
from pbem.club.accounts import keys
from pbem.club.actors import OPERATOR, Actor, ShellLogin
from pbem.club.context import Club
from pbem.club.home import Home, home_path
from pbem.commands import TABLE
from pbem.dispatch.board_numbers import with_any_game
from pbem.dispatch.logged_in import parse_for
from pbem.dispatch.request import typed_request
from pbem.errors import Code, HomeError, Refusal
from pbem.language.parser import parse
from pbem.language.table import Command
from pbem.language.words import without_invisibles

# These take no password, and yet answer each player in their own way.
_FOR_THE_PLAYER = ("show", "preview", "play", "lesson", "puzzle")


class SavedLogin(NamedTuple):
    userid: str
    server: str | None  # it has this or a home
    home: str | None
    key_name: str = ""
    key: str = ""

    def __repr__(self) -> str:
        return f"<SavedLogin {self.userid}>"  # it holds the key

    def run(self, *words: str) -> dict[str, Any]:
        """The JSON of one command."""
        if self.server:
            from pbem.cli.remote import send

            return send(self.server, words, "", f"Bearer {self.key}" if self.key else "")[0][0]
        with Home(self.home) as home:
            actor = self._holder(home.club()) if self.key else OPERATOR
            [reply] = replies_to(home, words, "", actor=actor)
            return reply.as_json(home.club())

    def revoke(self) -> None:
        checked(self.run("key", "revoke", self.key_name))

    def _holder(self, club: Club) -> Actor:
        try:
            return ShellLogin(*keys.holder(club, self.key, "127.0.0.1"))
        except Refusal as error:
            if error.code != Code.WRONG_KEY:
                raise
            ended = f"Your login has ended. Run: pbem login {self.userid}"
            raise Refusal(error.code, ended) from None

    def actor_for(self, club: Club, words: Sequence[str], body: str) -> Actor:
        """On the local home, the operator still runs whatever needs no login."""
        lines = [line.what for line in typed_request(OPERATOR, words, body).lines]
        commands = []
        for line in lines:
            assert isinstance(line, list)
            with suppress(Refusal):
                commands.append(parse_for(club, self.userid, line, TABLE))
        if any(command.form.needs_login and not command.password for command in commands):
            return self._holder(club)
        is_mistyped = len(lines) == 1 and not commands  # so is best told of the short form
        if is_mistyped or (len(lines) == 1 and _is_for_the_player(commands[0])):
            with suppress(Refusal):
                return self._holder(club)
        return OPERATOR

    def key_for(self, words: Sequence[str]) -> str:
        """For a server. None goes with one's own password, or with what a key may not do."""
        with suppress(Refusal):
            command = parse(with_any_game(words, TABLE), TABLE)
            if command.userid == self.userid or not is_granted_to_keys(command):
                return ""
        return self.key


def _is_for_the_player(command: Command) -> bool:
    if command.game and command.form.name == "challenge":  # they may have left themself out
        return len(command.values["PLAYER"]) not in command.game.players
    return command.form.name in _FOR_THE_PLAYER


def read_login() -> SavedLogin | None:
    try:
        return SavedLogin(**json.loads(login_file().read_text()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError):
        raise HomeError(f"{login_file()} cannot be read. Delete it, and log in again.") from None


def login_for(flags: Flags) -> SavedLogin | None:
    """The saved one, unless the flags name another place or user."""
    login = read_login()
    if not login or flags.user:
        return None
    if flags.server:
        return login if flags.server.rstrip("/") == login.server else None
    if login.server:
        return None if flags.home else login
    named = flags.home or os.environ.get("PBEM_HOME")
    return None if named and str(home_path(named).resolve()) != login.home else login


def save_login(login: SavedLogin) -> None:
    file = login_file()
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as new:  # mode 600
            json.dump(login._asdict(), new)
        os.replace(new.name, file)
    except OSError as error:
        raise HomeError(f"{file} cannot be written: {error.strerror}.") from None


def checked(result: dict[str, Any]) -> dict[str, Any]:
    if error := result["error"]:
        code = next((code for code in Code if code == error["code"]), Code.FAULT)
        raise Refusal(code, without_invisibles(error["message"]))
    return result
