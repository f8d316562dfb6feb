"""A command as a reply may give it: without the game, board, userid and password."""

from collections.abc import Sequence
from contextlib import suppress

from pbem.games.registry import AnyGame
from pbem.language.parser import ParseError, find_forms, match, match_any
from pbem.language.table import Command, Form, Slot, Table
from pbem.language.words import plain, without_full_stop

_BOARD_SLOTS = ("BOARD", "BOARD[#N]", "BOARDS")
# Whoever has been forwarded a board mail must not be able to take over or close the account.
_NEED_THE_PASSWORD = ("group drop", "group erase", "change password", "change address", "signoff")
_LOGIN_SLOTS = ("USERID", "PASSWORD")


def parse_short(words: Sequence[str], table: Table, game: AnyGame, board: int) -> Command | None:
    """None unless the words are wholly such a command."""
    if words and plain(words[0]) == game.name:
        words = words[1:]
    name = without_full_stop(plain(words[0])) if words else ""
    for form in (*table.game_forms(game), *table.server_forms()):
        if form.answers_to(name) and has_short_form(form):
            _, *more = form.name.split()
            if [*map(plain, words[1 : 1 + len(more)])] == more:
                with suppress(ParseError):
                    return match_short(form, game, board, words[1 + len(more) :])
    return None


def parse_logged_in(words: Sequence[str], table: Table) -> Command | None:
    """A command that lacks only its userid and password."""
    with suppress(ParseError):
        game, forms, rest = find_forms(words, table)
        for form in forms:
            if form.needs_login and form.name not in _NEED_THE_PASSWORD:
                short = _without_login(form)
                with suppress(ParseError):
                    return match(short, game, rest[form.name.count(" ") :])._replace(form=form)
    return None


def parse_as(userid: str, words: Sequence[str], table: Table) -> Command:
    """Likewise, for someone who has logged in. What is wrong is said of the short form."""
    game, forms, rest = find_forms(words, table)
    shortened = [_without_login(f)._replace(check=None) if f.needs_login else f for f in forms]
    command = match_any(game, shortened, rest)
    form = forms[shortened.index(command.form)]
    if not form.needs_login:
        return command
    command = command._replace(form=form, values=command.values | {"USERID": userid})
    if form.check:  # only now, since it may need the userid
        form.check(command, **command.arguments_for(form.check))
    return command


def _without_login(form: Form) -> Form:
    kept = (slot.spelling for slot in form.slots if slot.name not in _LOGIN_SLOTS)
    shown = (word for word in form.shown_as.split() if word not in _LOGIN_SLOTS)
    return form._replace(arguments=" ".join(kept), shown_as=" ".join(shown))


def has_short_form(form: Form) -> bool:
    """Not if any words at all would fit it, since ordinary talk then would."""
    names = [slot.name for slot in form.slots]
    has_free_words = not {"WORDS", "TEXT"}.isdisjoint(names) and not form.check
    takes_anything = "NAME" in names or "TITLE" in names or has_free_words
    is_implied = form.needs_login or (form.per_game and not form.writes)
    return is_implied and form.name not in _NEED_THE_PASSWORD and not takes_anything


def _is_implied(slot: Slot) -> bool:
    return slot.name in (*_BOARD_SLOTS, *_LOGIN_SLOTS)


def match_short(form: Form, game: AnyGame, board: int, words: Sequence[str]) -> Command:
    boards = [slot for slot in form.slots if slot.name in _BOARD_SLOTS]
    if boards and words and words[0].lstrip("#") == str(board):
        words = words[1:]
    arguments = " ".join(slot.spelling for slot in form.slots if not _is_implied(slot))
    command = match(form._replace(arguments=arguments), game if form.per_game else None, words)
    for slot in boards:
        value = slot.kind.read(str(board))
        command.values[slot.name] = [value] if slot.repeats else value
    return command._replace(form=form)
