"""What a door hands to dispatch."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club.actors import NOTHING_SEEN, Actor, Seen, SeenBoard
from pbem.errors import Refusal
from pbem.language.table import Command
from pbem.language.words import plain, split, without_full_stop, without_keys


class Line(NamedTuple):
    """One command of a request."""

    what: Sequence[str] | Command | Refusal  # words, or what the door found that they mean
    body: str = ""
    idle: bool = False  # the mail held neither a command nor a move, unless a password is right
    feedback: Sequence[str] = ()  # what the sender must be told about their mail
    number: int = 0  # in the body of a `multiple`
    seen: Sequence[SeenBoard] | None = None  # in place of the request's; none after a move
    is_in_summary: bool = False  # one mail answers all such lines, as it does a `multiple`


class Request(NamedTuple):
    actor: Actor
    lines: Sequence[Line]
    is_multiple: bool = False  # by mail, all its lines get one reply
    seen: Seen = NOTHING_SEEN
    receipt: str | None = None  # names the mail, so that a copy is not handled again
    needs_password: str = ""  # why the mail is to be ignored unless it logs in
    ending: Sequence[str] = ()  # digests of the mail's last lines, by which a signature is learnt


def typed_request(actor: Actor, words: Sequence[str], body: str = "") -> Request:
    """From a shell or over HTTP."""
    words, body = [*map(without_keys, words)], without_keys(body)
    if not is_multiple(words):
        return Request(actor, [Line(words, body)])
    numbered = enumerate(map(split, body.splitlines()), 1)
    lines = [Line(words, number=number) for number, words in numbered if words]
    return Request(actor, lines, is_multiple=True)


def is_multiple(words: Sequence[str]) -> bool:
    return len(words) == 1 and without_full_stop(plain(words[0])) == "multiple"
