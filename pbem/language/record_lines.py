"""The lines and words of a text of records, without its comments and variations."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pbem.games.registry import AnyGame
from pbem.language.move_words import plain_but_moves
from pbem.language.words import normalised, plain

# How `export` writes what is not a move: the kind of event, and the seat from 1.
EVENT = re.compile(r"(resign|forfeit|award|draw|cancel|swap)(?::([1-8]))?")
_CLOSING = re.compile(
    r"resign(s|ed)?|wins?|won|loop|line|time(out)?|drawn?|tied?|forfeits?|white|red|black|end"
    r"|1-0|0-1|1/2-1/2"
)
# Parentheses that close on their own line are passed over, since a semicolon in them is prose.
_COMMENT = re.compile(r"\((?:[^(){}\n]|\([^(){}\n]*\))*+\)|(;[^\n]*|\{[^{}]*\})")
_BRACKET_OR_GAP = re.compile(r"[()]|\n[ \t]*(?=\n)")
_NUMBER = re.compile(r"([0-9]{1,4})(?:[.)]+|:$)(.*)")

Word = str | int  # a move's number is an int


class Line(NamedTuple):
    number: int
    text: str
    words: list[Word]
    comments: int  # in braces, that begin on it
    variations: int


def lines_of(game: AnyGame, text: str) -> Iterator[Line]:
    text = "\n".join(map(normalised, text.splitlines()))
    spans = [match.span() for match in _COMMENT.finditer(text) if match[1]]
    text, comments = _without(text, spans, "{")
    text, variations = _without(text, _variations(game, text), "(")
    for number, whole in enumerate(text.split("\n"), 1):
        line = " ".join(whole.split())
        yield Line(number, line, list(_words(game, line)), comments[number], variations[number])


def _without(text: str, spans: list[tuple[int, int]], opener: str) -> tuple[str, Counter[int]]:
    """Lines keep their numbers. Also counts, by line, the spans that begin with `opener`."""
    kept, counts, line, at = list[str](), Counter[int](), 1, 0
    for start, end in spans:
        line += text.count("\n", at, start)
        if text[start] == opener:
            counts[line] += 1
        breaks = text.count("\n", start, end)
        kept += [text[at:start], " ", "\n" * breaks]
        line, at = line + breaks, end
    return "".join([*kept, text[at:]]), counts


def _variations(game: AnyGame, text: str) -> list[tuple[int, int]]:
    """The outermost pairs of parentheses. A stray one in prose reaches only to a blank line."""
    spans, opened = list[tuple[int, int]](), list[int]()
    for mark in _BRACKET_OR_GAP.finditer(text):
        if mark[0] == "(":
            opened.append(mark.start())
        elif mark[0] != ")":
            opened = [start for start in opened[:1] if _opens_with_a_move(game, text, start)]
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, mark.end()))
    return [span for span in spans if not _is_result(text[span[0] : span[1]])]


def _opens_with_a_move(game: AnyGame, text: str, bracket: int) -> bool:
    words = list(_words(game, text[bracket + 1 : bracket + 40]))
    return len(words) > 1 and isinstance(words[0], int) and is_step(game, words[1])


def _is_result(aside: str) -> bool:
    """Such as (White resigns)."""
    return all(closing_word(word) for word in plain(aside).split())


def _words(game: AnyGame, line: str) -> Iterator[Word]:
    for typed in plain_but_moves(game, line).split():
        word = typed.strip('",')
        if not game.looks_like_move(word):
            word = word.rstrip("!?")
        if (numbered := _NUMBER.fullmatch(word)) and not game.looks_like_move(word):
            yield int(numbered[1])
            word = numbered[2]
        if word.isascii() and word.isdigit() and len(word) < 5 and not game.looks_like_move(word):
            yield int(word)
        elif word:
            yield word


def is_step(game: AnyGame, word: Word) -> bool:
    """A move, or another event as `export` writes it."""
    if isinstance(word, int):
        return False
    event = EVENT.fullmatch(word)
    is_event = event and (event[2] or event[1] != "resign")
    return bool(is_event) or word in ("pass", "--") or game.looks_like_move(word)


def closing_word(word: Word) -> str | None:
    """One of those that say how a game ended, without its punctuation."""
    bare = str(word).strip(".!()[]*")
    return bare if _CLOSING.fullmatch(bare) else None


def is_prose(game: AnyGame, word: Word) -> bool:
    return isinstance(word, str) and not is_step(game, word) and not closing_word(word)


def opening_number(game: AnyGame, words: list[Word]) -> int | None:
    """The number with which these words begin, if a move follows it, even a misspelt one."""
    if len(words) < 2 or isinstance(words[0], str) or isinstance(words[1], int):
        return None
    is_alone = len(words) == 2 or words[2] == words[0] + 1
    is_misspelt = is_alone or re.search("[0-9]", words[1])
    return words[0] if is_misspelt or not is_prose(game, words[1]) else None
