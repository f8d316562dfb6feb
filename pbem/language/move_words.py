"""Picks out the words of ordinary text that look like moves."""

import re
from collections.abc import Iterator
from functools import cache

from pbem.games.registry import AnyGame
from pbem.language.words import as_notation, normalised, plain, with_plain_dashes

_BEFORE, _AFTER = "([{\"'“‘„«*_`¡¿", ")]}\"'”’“»*_`.,;:!?…。"
# What may join a move to the next word. Chinese, Japanese and Korean need no space there.
_GLUE = re.compile(r"\.{2,}|…|--+|[;=]|[\u2e80-\ud7ff]+|(?<=\w)-(?=[^\W\d])|(?<=[^\W\d]{3})[:,.]")
_MOVE_NUMBER = re.compile(r"(?<!\S)(?:[0-9]{0,3}(?:\.{3}|…)|[0-9]{1,3}\.(?![0-9]))")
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
                yield text[at : match.start()], False
                yield move, True
                at = match.end()
    yield text[at:], False


def plain_but_moves(game: AnyGame | None, text: str) -> str:
    """As `plain`, except that moves keep their capitals in a game in which case matters."""
    return "".join(
        piece if is_move else _plain_prose(game, piece) for piece, is_move in _pieces(game, text)
    )


def _plain_prose(game: AnyGame | None, text: str) -> str:
    """Where case matters, to lower a word into a move would be to guess."""
    if not (game and game.case_matters):
        return plain(text)
    words = re.split(r"(\s+)", text)
    return "".join(w if game.looks_like_move(plain(w)) else plain(w) for w in words)


def without_move_numbers(game: AnyGame, text: str) -> str:
    """As in "4. Nf3 Nf6" or "4...Nf6", unless a number can be a move."""
    return text if game.looks_like_move("1") else _MOVE_NUMBER.sub("", text)


def bare_words(line: str, game: AnyGame | None = None) -> list[str]:
    """In lower case, without the punctuation round them or a move's number."""
    found: list[str] = []
    for piece, is_move in _pieces(game, normalised(line)):
        if is_move:
            found.append(piece)
            continue
        parts = _GLUE.sub(" ", as_notation(plain(piece))).split()
        words = (word for word in parts if len(word) <= _LONGEST_WORD)
        found += (re.sub(r"#[0-9]+$", "", bare(word)) for word in words)
    return [word for word in found if word]


def move_words(game: AnyGame, line: str) -> list[str]:
    return [word for word in bare_words(line, game) if game.looks_like_move(word)]
