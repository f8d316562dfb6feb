"""Finds the phrases of phrases.toml in a player's text."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from pbem.language.words import normalised

Kind = Literal[
    "yes",
    "no",
    "courtesy",
    "greeting",
    "frame",
    "hedge",
    "correction",
    "later",
    "note",
    "draw",
    "retraction",
    "pleasantry",
    "opener",
]
_LONGEST_PLEASANTRY = 100  # characters


@cache
def _languages() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))


def phrases(kind: Kind) -> list[str]:
    """Of all languages, the longest first."""
    found = {phrase for language in _languages().values() for phrase in language.get(kind, ())}
    return sorted(found, key=lambda phrase: (-len(phrase), phrase))


def _letter_pattern(letter: str) -> str:
    if letter == "'":
        return "['’]?"
    base = unicodedata.normalize("NFD", letter)[0]
    return re.escape(letter) if base == letter else f"[{letter}{base}]"


def pattern_of(texts: list[str]) -> str:
    """Matches any of them, also without its accents and apostrophes."""
    return "|".join("".join(map(_letter_pattern, text)) for text in texts)


@cache
def pattern(kind: Kind) -> str:
    return f"(?:{pattern_of(phrases(kind))})"


@cache
def _anywhere(kind: Kind) -> re.Pattern[str]:
    edge = r"(?:(?<!\w)|(?!\w))"  # not between two letters
    return re.compile(edge + pattern(kind) + edge, re.IGNORECASE)


def holds(kind: Kind, text: str) -> bool:
    return bool(_anywhere(kind).search(normalised(text)))


def opens_with(kind: Kind, text: str) -> bool:
    return bool(_anywhere(kind).match(normalised(text).lstrip(" ¡¿")))


@cache
def _greeting() -> re.Pattern[str]:
    return re.compile(rf"\W*{pattern('greeting')}\b( [^\s\d]+){{0,2}}\W*|[^\W\d]+,", re.IGNORECASE)


def is_greeting(line: str) -> bool:
    return bool(_greeting().fullmatch(line[:100].strip()))


def is_pleasantry(text: str, names: Collection[str]) -> bool:
    """Whether it is made of nothing but pleasantries, courtesies, greetings and the names."""
    if len(text) > _LONGEST_PLEASANTRY or not any(map(str.isalpha, text)):
        return False
    for kind in ("pleasantry", "courtesy", "greeting"):
        text = _anywhere(kind).sub(" ", normalised(text))
    return all(word in names for word in re.findall(r"\w[\w.-]*\w|\w", text.lower()))


def without_courtesy(words: Sequence[str]) -> list[str]:
    """A command's words, less a please or a thank you at their end."""
    for at in range(max(1, len(words) - 4), len(words)):
        if _anywhere("courtesy").fullmatch(normalised(" ".join(words[at:])).rstrip(".!")):
            return [*words[: at - 1], words[at - 1].rstrip(",.")]
    return [*words]
