"""A board's number says which game is meant, so `show 101` needs no game's name."""

import re
from collections.abc import Sequence

from pbem.club import access
from pbem.club.context import Club
from pbem.errors import Code, Refusal, Remedy
from pbem.games import game_names
from pbem.games.registry import is_game
from pbem.language.parser import ParseError, parse
from pbem.language.table import Command, Table
from pbem.language.words import as_notation, plain

_NUMBER = re.compile(r"#?([0-9]{3,9})(#.*)?\.?")
_PLACES = 1, 3  # straight after the verb, or after a userid and a password


def parse_with_board(club: Club, words: Sequence[str], table: Table) -> Command:
    try:
        return parse(words, table)
    except ParseError as error:
        number = None if error.game else named_board(words, table)
        if number is None:
            raise
    if not (game := access.game_of(club, number)):
        raise Refusal(
            Code.UNKNOWN_BOARD,
            "There is no such board.",
            remedy=Remedy("For yours", "all games USERID"),
        )
    return parse([game, *words], table)


def named_board(words: Sequence[str], table: Table) -> int | None:
    """If the words are a command about a board that lacks its game."""
    found = (_NUMBER.fullmatch(as_notation(words[at])) for at in _PLACES if at < len(words))
    number = next(filter(None, found), None)
    if not number or is_game(plain(words[0])):
        return None
    forms = (form for form in table.game_forms() if form.answers_to(plain(words[0])))
    return int(number[1]) if any("BOARD" in form.arguments for form in forms) else None


def with_game(club: Club, words: Sequence[str], table: Table) -> list[str]:
    number = named_board(words, table)
    game = access.game_of(club, number) if number else None
    return [game, *words] if game else [*words]


def with_any_game(words: Sequence[str], table: Table) -> list[str]:
    """With no home open, `chat 101 ...` can be read as it would be in any game."""
    return [game_names()[0], *words] if named_board(words, table) else [*words]
