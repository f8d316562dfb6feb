"""Whether a mail holds a password or key, right or wrong, which a provider should not keep."""

from itertools import islice, pairwise

from pbem.club.accounts.passwords import could_be_password
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.dispatch.board_numbers import with_game
from pbem.dispatch.comments import password_guesses
from pbem.dispatch.likeness import Likeness, likeness, names_player, only_happens_to_fit
from pbem.language.parser import ParseError, parse
from pbem.language.table import Command
from pbem.language.words import HIDDEN_KEY, nearest, plain, split
from pbem.mail.inbound.command_lines import commands_in
from pbem.mail.inbound.message import Envelope, read_mail
from pbem.mail.inbound.own_text import own_text
from pbem.store.players import MAILABLE

_MOST_LINES = 2000
_LONGEST_LINE = 500
_MOST_HASHES = 4
_SEARCHED_CHARACTERS = 4000
_HEAD_BYTES = 64 * 1024
_PLACEHOLDERS = {"PASSWORD", "NEW-PASSWORD"}  # as in our own mail, which replies quote


def holds_password(home: Home, raw: bytes) -> bool:
    club = home.club()
    mail = read_mail(raw, Envelope(), club.settings)
    text = f"{mail.raw_subject}\n{mail.body}"
    if mail.problem:  # it is past a limit, so was not taken apart
        text = raw[:_HEAD_BYTES].decode("utf-8", "replace")
    if HIDDEN_KEY in text:
        return True
    own_lines = own_text(mail.body).lines[:_MOST_LINES]
    own = [words for words, _ in commands_in(club, own_lines)]
    if any(_is_login(club, words) for words in [list(mail.subject.words), *own[:1]]):
        return True
    if any(_is_misspelt_login(club, words) for words in [list(mail.subject.words), *own]):
        return True
    elsewhere = [*own, *map(_unquoted, text.splitlines()[:_MOST_LINES])]
    if any(_is_login(club, words) and _is_no_prose(club, words) for words in elsewhere):
        return True
    typed = own_lines if mail.tokens else [mail.raw_subject, *own_lines]  # a reply's is ours
    return _has_senders_password(home, mail.sender or "", "\n".join(typed))


def _has_senders_password(home: Home, sender: str, text: str) -> bool:
    """Outside any command, as in `a7 secret1`."""
    club = home.club()
    tries = (
        (player, guess)
        for player in club.store.players.owners_in(sender, *MAILABLE, most=_MOST_HASHES)
        for guess in password_guesses(text[:_SEARCHED_CHARACTERS], player)
    )
    return any(
        home.passwords.is_right(player, guess, club.now)
        for player, guess in islice(tries, _MOST_HASHES)
    )


def _unquoted(line: str) -> list[str]:
    """Without the marks of a quote, or a label such as `Subject: Re:`."""
    words = split(line[:_LONGEST_LINE].lstrip("> \t"))
    while words and words[0].endswith(":"):
        words = words[1:]
    return words


def _command(club: Club, words: list[str]) -> Command | None:
    try:
        return parse(with_game(club, words, TABLE), TABLE)
    except ParseError as error:
        return error.partial


def _is_login(club: Club, words: list[str]) -> bool:
    command = _command(club, words)
    if not command or only_happens_to_fit(club, command):
        return False
    return bool({command.password, command.new_password} - {None, *_PLACEHOLDERS})


def _is_no_prose(club: Club, words: list[str]) -> bool:
    """`Set the table` has the form of a login."""
    command = _command(club, words)
    return bool(command and (command.game or command.new_password)) or names_player(club, words[:5])


def _is_misspelt_login(club: Club, words: list[str]) -> bool:
    if not words or likeness(club, TABLE, words) != Likeness.BROKEN:
        return False
    if (command := _command(club, words)) and "PASSWORD" not in command.form.arguments:
        return False
    if nearest(plain(words[0]), ["signup", "sign", "reset"]):
        return len(words) > 2
    return any(
        names_player(club, [userid]) and could_be_password(word) and not names_player(club, [word])
        for userid, word in pairwise(words[:8])
    )
