"""What a door may want to know of a request before it is run."""

from contextlib import suppress

from pbem.club.accounts import allowances, login
from pbem.club.context import Club
from pbem.club.letters.suppression import mailbox_key
from pbem.club.rates import Rate
from pbem.dispatch.request import Line, Request
from pbem.dispatch.table import TABLE
from pbem.language.parser import ParseError, parse
from pbem.language.table import Command
from pbem.store.players import MAILABLE

_MOST_LINES = 3
_MOST_WORDS = 12


def is_quick(request: Request) -> bool:
    """Whether it is about as little work as a move."""
    return len(request.lines) <= _MOST_LINES and all(map(_is_quick_line, request.lines))


def _is_quick_line(line: Line) -> bool:
    command = line.what
    if not isinstance(command, Command | Exception):
        with suppress(ParseError):
            command = parse(command, TABLE)
    if not isinstance(command, Command) or command.form.writes:
        return True
    lists = [value for value in command.values.values() if isinstance(value, list)]
    most = 1 if command.form.name == "show" else _MOST_WORDS
    return not command.form.is_slow and sum(map(len, lists)) <= most


def is_held_back(club: Club) -> bool:
    """Whether a limit on unproven mail now stands in the way of a player's address."""
    payer = allowances.payer_of(club)
    owners = club.store.players.owners_in(club.sender or "", *MAILABLE, most=50)
    if not payer or payer.is_proven or not owners:
        return False
    is_silenced = Rate.IDLE_MAILS.full_until(club, mailbox_key(club, club.sender or ""))
    is_locked = any(login.full_count(club, owner) for owner in owners)
    return bool(is_silenced or is_locked or allowances.used_up(club, payer))
