"""Picks out the words of ordinary text that look like moves."""

import re
from collections.abc import Iterator
from functools import cache

from pbem.games.registry import AnyGame
from pbem.language.words import as_notation, normalised, plain, with_plain_dashes

_BEFORE, _AFTER = "([{\"'“‘„«*_`¡¿", ")]}\"'”’“»*_`.,;:!?…。"
# What may join a move to the next word. Chinese, Japanese and Korean need no space there.
_GLUE = re.compile(r"\.{2,}|…|--+|[;=]|[\u2e80-\ud7ff]+|(?<=\w)-(?=[^\W\d])|(?<=[^\W\d]{3})[:,.]")
_LONGEST_WORD = 1000
_ANY_WORD = r"[^\s.,;:!?()\"'#]{1,40}"  # for a game in which case matters, and which says no more


def bare(word: str) -> str:
    return word.lstrip(_BEFORE).rstrip(_AFTER).removesuffix("'s").removesuffix("’s")


@cache
def _pattern(game: AnyGame) -> re.Pattern[str]:
    whole = rf"(?<![A-Za-z0-9])(?:{game.move_pattern or _ANY_WORD})(?![A-Za-z0-9])"
    return re.compile(whole, re.NOFLAG if game.case_matters else re.IGNORECASE)


def _pieces(game: AnyGame | None, text: str) -> Iterator[tuple[str, bool]]:
    """The text, cut round each move that the game itself finds. Those come with True."""
    at = 0
    if game and (game.move_pattern or game.case_matters):
        text = as_notation(with_plain_dashes(text))
        for match in _pattern(game).finditer(text):
            if game.looks_like_move(move := game.folded(match[0])):
                yield plain(text[at : match.start()]), False
                yield move, True
                at = match.end()
    yield plain(text[at:]), False


def plain_but_moves(game: AnyGame | None, text: str) -> str:
    """As `plain`, except that moves keep their capitals in a game in which case matters."""
    return "".join(piece for piece, _ in _pieces(game, text))


def bare_words(line: str, game: AnyGame | None = None) -> list[str]:
    """In lower case, without the punctuation round them or a move's number."""
    found: list[str] = []
    for piece, is_move in _pieces(game, normalised(line)):
        if is_move:
            found.append(piece)
            continue
        words = (w for w in _GLUE.sub(" ", as_notation(piece)).split() if len(w) <= _LONGEST_WORD)
        found += (re.sub(r"#[0-9]+$", "", bare(word)) for word in words)
    return [word for word in found if word]


def move_words(game: AnyGame, line: str) -> list[str]:
    return [word for word in bare_words(line, game) if game.looks_like_move(word)]
