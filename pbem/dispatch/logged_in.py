"""With a key or an HTTP login, a command may leave out its userid and password."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.club import access
from pbem.club.accounts.passwords import could_be_password
from pbem.club.context import Club
from pbem.dispatch.board_numbers import parse_with_board, with_game
from pbem.language.parser import ParseError
from pbem.language.short_forms import parse_as
from pbem.language.table import Command, Table
from pbem.language.words import plain


def parse_for(club: Club, userid: str, words: Sequence[str], table: Table) -> Command:
    """The long form still works. Where both fit, it is the one if it seems to hold a login."""
    try:
        command = parse_with_board(club, words, table)
    except ParseError as long:
        try:
            return parse_as(userid, with_game(club, words, table), table)
        except ParseError as short:
            is_meant_long = long.partial and _names_player(club, long.partial.userid)
            raise (long if is_meant_long else short) from None
    if command.form.needs_login and not _holds_login(club, userid, command):
        with suppress(ParseError):
            return parse_as(userid, with_game(club, words, table), table)
    return command


def _holds_login(club: Club, own: str, command: Command) -> bool:
    """`if 101 a7 a8 b7` and `message bob carol dave` hold none."""
    if command.userid == own:
        return True
    password = command.password or ""
    is_likely = could_be_password(password) and not _names_player(club, plain(password))
    return is_likely and _names_player(club, command.userid)


def _names_player(club: Club, userid: str | None) -> bool:
    return bool(userid and access.player_named(club, userid))
