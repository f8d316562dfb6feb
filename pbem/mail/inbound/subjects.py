"""Reads a Subject: past its prefixes, and knowing our own when they come back."""

import re
from typing import NamedTuple

from pbem.games.registry import is_game
from pbem.language.words import split

_REPLY = "re|aw|sv|antw|antwort|odp|res|r|rif|ref|vá|ynt|απ|σχετ|отв|ответ|回复|回覆|答复|返信|답장"
_FORWARD = "fwd?|wg|tr|rv|enc|i|vs|vb|vl|pd|doorst|ilt|пересл|转发|轉寄|転送"
# What a gateway puts in front, besides anything in square brackets.
_TAG = (
    r"[*({<]*(?:ext|extern\w*|spam|suspected spam|caution|warning|unverified|bulk)"
    r"(?: (?:e-?mail|mail|sender|message))?\??(?:[*)}>]+:?|\s?:|\s-\s)"
)
_PREFIX = re.compile(
    rf"\s*(?:(?:(?P<reply>{_REPLY})|(?P<forward>{_FORWARD}))\s?(?:[\[(^]\d+[\])]?)?\s?:"
    rf"|{_TAG}|nag\s?:|new\s|\[(?P<forward_tag>fwd?:)?[^\[\]]*\]|\*\*\s)",
    re.IGNORECASE,
)
# Never complete as commands. The group is the board.
_OUR_BOARD_SUBJECT = re.compile(r"\w+ (?:board|chat) ([0-9]{1,9})(?: \S+)?")
# Without `Re:` or thread headers, the last two may be someone's command.
_OUR_OTHER_SUBJECT = re.compile(r"pbem:.*|\w+ error|list of \w+ games|\w+ standings")


class Subject(NamedTuple):
    words: list[str]  # that may be a command
    board: int | None  # the board that it names, in the manner of ours
    is_chat: bool = False
    is_new: bool = False  # neither a reply nor a forward, so its body has no history


def read_subject(text: str, in_thread: bool) -> Subject:
    text, at, is_reply = " ".join(split(text)), 0, in_thread
    while prefix := _PREFIX.match(text, at):
        if prefix["forward"] or prefix["forward_tag"]:
            return Subject([], None)
        at, is_reply = prefix.end(), is_reply or bool(prefix["reply"])
    words = [word for word in text[at:].split() if word != "**"]
    lower = " ".join(words).lower()
    named = _OUR_BOARD_SUBJECT.match(lower)
    board = int(named[1]) if named and is_game(words[0].lower()) else None
    is_ours = is_reply and (
        _OUR_BOARD_SUBJECT.fullmatch(lower) or _OUR_OTHER_SUBJECT.fullmatch(lower)
    )
    is_chat = bool(board) and words[1].lower() == "chat"
    return Subject([] if is_ours else words, board, is_chat, is_new=not is_reply)
