"""How much a line is like a command, even a misspelt one."""

import re
from enum import IntEnum

from pbem.club import access
from pbem.club.accounts.passwords import could_be_password
from pbem.club.context import Club
from pbem.dispatch.board_numbers import with_game
from pbem.games import game_names
from pbem.games.registry import is_game
from pbem.language.kinds import read_userid
from pbem.language.parser import ParseError, parse
from pbem.language.table import Command, Table
from pbem.language.words import nearest, plain

PUNCTUATION = ".,;:!?()[]\"'"


class Likeness(IntEnum):
    """How much a line is like a command."""

    PROSE = 0
    FAINT = 1  # "Help me!"
    BROKEN = 2  # meant as one, but wrong
    COMMAND = 3


def likeness(club: Club, table: Table, words: list[str]) -> Likeness:
    try:
        command = parse(with_game(club, words, table), table)
    except ParseError as error:
        if error.partial and (error.game or plain(words[0]) in ("signup", "signoff")):
            return Likeness.BROKEN
        if _starts_like_command(club, table, [*map(_bare, words[:5])]):
            return Likeness.BROKEN
        return Likeness.FAINT if error.game or error.forms else Likeness.PROSE
    return Likeness.FAINT if only_happens_to_fit(club, command) else Likeness.COMMAND


def _bare(word: str) -> str:
    """It keeps an exclamation mark, since "Moin Bob!" names no userid for a misspelt join."""
    return plain(word).strip(PUNCTUATION.replace("!", ""))


def only_happens_to_fit(club: Club, command: Command) -> bool:
    """`Leave it to me` has the form of a command, but names no tournament and no player."""
    name = None if command.game else command.values.get("NAME")
    if not name or club.store.tournaments.find(name):
        return False
    return not (command.userid and names_player(club, [command.userid]))


def _starts_like_command(club: Club, table: Table, words: list[str]) -> bool:
    if len(words) < 2:
        return False
    first, second = words[:2]
    verbs = [form.name for form in table.game_forms()]
    has_board = any(re.fullmatch("#?[0-9]{3,9}", word) for word in words[1:3])
    if first == "pbem":  # as typed in a shell
        return likeness(club, table, words[1:]) > Likeness.FAINT
    if nearest(first, ["signup"]) and not (first == "sign" and "up" in words[1:3]):
        return len(words) > 2
    if first + second == "signup":
        return len(words) == 4 or "@" in words[-1]
    if is_game(first) or nearest(first, game_names()):
        return has_board or names_player(club, words[1:4])
    if has_board and nearest(first, verbs):
        return names_player(club, words[1:3]) or (first in verbs and len(words) > 2)
    logins = [form.name for form in table.server_forms() if "PASSWORD" in form.arguments]
    if nearest(first, (f.name for f in table.server_forms() if "NAME USERID" in f.arguments)):
        return any(
            names_player(club, words[at : at + 1]) and any(map(could_be_password, words[at + 1 :]))
            for at in (1, 2)
        )
    if first != "change" and nearest(first, [*logins, "add", "delete"]):
        return names_player(club, words[1:2])
    name = nearest(f"{first} {second}", [name for name in logins if " " in name])
    if name and name.startswith("key "):  # "the list" and "they knew" are as near
        return names_player(club, words[2:3])
    return bool(name)


def names_player(club: Club, words: list[str]) -> bool:
    return any(read_userid(word) and access.player_named(club, word) for word in words)
