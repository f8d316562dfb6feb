"""Reads the answer to an invitation, a welcome, or a request to confirm or to unsubscribe."""

import re
from collections.abc import Callable, Sequence

from pbem.club.accounts import one_use_codes
from pbem.club.reply_tokens import Purpose, ReplyToken
from pbem.commands import TABLE, accounts, invitations
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Line
from pbem.dispatch.table import unlisted
from pbem.games import load_game
from pbem.games.registry import is_game
from pbem.language import phrases
from pbem.language.kinds import read_userid
from pbem.language.move_words import bare_words
from pbem.language.table import Command
from pbem.language.yes_or_no import opening_line, read_answer
from pbem.store.codes import CodePurpose

_MOST_LINES = 6
_LONGEST_WISH = 12  # words
# Whatever follows one of these, it is a yes. "Ja", "да" and "sure" can begin a refusal too.
_SURELY_YES = re.compile(r"\W*(yes|yep|oui|evet)\b", re.IGNORECASE)


def _confirm_address(call: Call) -> Reply:
    return accounts.confirm_address(call, one_use_codes.answered(call.club, CodePurpose.VERIFY))


def read_confirmation(token: ReplyToken, lines: Sequence[str]) -> list[Line]:
    """Nothing, if the reply is no answer to what was asked."""
    if token.purpose == Purpose.WELCOME:
        return _read_wish(lines)
    if token.purpose == Purpose.INVITE:
        return [_read_invited(token, lines)]
    if not is_yes(lines):
        return []
    return [_line(_confirm_address if token.purpose == Purpose.VERIFY else invitations.unsubscribe)]


def is_yes(lines: Sequence[str]) -> bool:
    at = opening_line(lines)
    answer = None if at is None else read_answer(lines[at])
    return bool(answer and answer.is_yes) or (
        at is not None and bare_words(lines[at])[:1] == ["yes"]
    )


def _line(handler: Callable[..., Reply], words: Sequence[str] = ()) -> Line:
    form = unlisted("yes [WORDS ...]", handler, writes=True)
    return Line(Command(form, None, {"WORDS": [*words]}, {}))


def _read_wish(lines: Sequence[str]) -> list[Line]:
    """A few words that name one game."""
    at = opening_line(lines)
    words = [] if at is None or "?" in lines[at] else bare_words(lines[at])
    games = {word for word in words if is_game(word)}
    others = [word for word in words if word not in (*games, "play")]
    is_command = any(form.answers_to(word) for word in others[:1] for form in TABLE.forms)
    if len(games) != 1 or len(words) > _LONGEST_WISH or is_command:
        return []
    if phrases.holds("hedge", " ".join(words)):  # such as "Not trax"
        return []
    values: dict[str, object] = {"GAME": load_game(games.pop())}
    if robots := [word for word in words if word.startswith("robot") and read_userid(word)]:
        values["OPPONENT"] = robots[0]
    return [Line(Command(TABLE.form("play", per_game=False), None, values, {}))]


def _read_invited(token: ReplyToken, lines: Sequence[str]) -> Line:
    text = "\n".join(lines[:_MOST_LINES])
    sentences = [part for part in re.split(r"(?<=[.!?])\s+|\n", text) if part.strip()]
    answers = {_answer_in(sentence) for sentence in sentences} - {None}
    if answers == {False}:
        return _line(invitations.decline_invitation)
    if answers != {True} or (not read_answer(sentences[0]) and "?" in text):
        return _line(invitations.ask_again)._replace(idle=True)
    first = sentences[0].lower().rstrip(".!").split()
    is_named = token.revision != invitations.WORDING and not read_answer(sentences[0])
    return _line(
        invitations.take_up_invitation, first[1:] if is_named and first[0] == "yes" else []
    )


def _answer_in(sentence: str) -> bool | None:
    answer = read_answer(sentence)
    if answer and not answer.is_yes:
        return None if phrases.opens_with("yes", answer.rest) else False
    rest = answer.rest if answer else _SURELY_YES.sub("", sentence, count=1)
    is_hedged = "?" in rest or phrases.holds("hedge", rest)
    return True if rest != sentence and not is_hedged else None
