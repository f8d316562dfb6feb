"""Picks out the words of ordinary text that look like moves."""

import re

from pbem.games.registry import AnyGame
from pbem.language.words import as_notation, normalised, plain

_BEFORE, _AFTER = "([{\"'“‘„«*_`¡¿", ")]}\"'”’“»*_`.,;:!?…。"
# What may join a move to the next word. Chinese, Japanese and Korean need no space there.
_GLUE = re.compile(r"\.{2,}|…|--+|[;=]|[\u2e80-\ud7ff]+|(?<=\w)-(?=[^\W\d])|(?<=[^\W\d]{3})[:,.]")
_LONGEST_WORD = 1000


def bare(word: str) -> str:
    return word.lstrip(_BEFORE).rstrip(_AFTER).removesuffix("'s").removesuffix("’s")


def bare_words(line: str) -> list[str]:
    """In lower case, without the punctuation round them or a move's number."""
    words = _GLUE.sub(" ", as_notation(plain(normalised(line)))).split()
    found = (re.sub(r"#[0-9]+$", "", bare(word)) for word in words if len(word) <= _LONGEST_WORD)
    return [word for word in found if word]


def move_words(game: AnyGame, line: str) -> list[str]:
    return [word for word in bare_words(line) if game.looks_like_move(word)]
