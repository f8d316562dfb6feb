"""Reads yes and no as people write them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbem.language.phrases import is_greeting, pattern
from pbem.language.words import normalised

_MOST_CHARACTERS = 100


class Answer(NamedTuple):
    is_yes: bool
    rest: str  # what follows it on its line


def read_answer(line: str) -> Answer | None:
    """The line must open with one, which ends where the line or a clause does."""
    yes, no, courtesy = f"{pattern('yes')}|y+e+s+", f"{pattern('no')}|no+", pattern("courtesy")
    words = rf"(?:{courtesy}[ ,.!]+){{0,4}}(?:(?P<yes>{yes})|{no})"
    line = normalised(line).strip()
    opening = re.match(rf"[*_\"'¡]*{words}(?![\w'’])", line[:_MOST_CHARACTERS], re.IGNORECASE)
    if not opening:
        return None
    more = rf"(?:[ ,.!¡]+(?:{yes if opening['yes'] else no}|{courtesy})(?![\w'’])){{0,6}}"
    end = re.compile(rf"{more}[*_\"']*(?:\s*[,.!;:-]+\s|[^\w?]*$)", re.IGNORECASE)
    tail = end.match(line[:_MOST_CHARACTERS], opening.end())
    return tail and Answer(bool(opening["yes"]), line[tail.end() :].strip())


def opening_line(lines: Sequence[str]) -> int | None:
    """The index of the first line that is not a greeting."""
    written = (at for at, line in enumerate(lines[:4]) if line.strip())
    return next(
        (at for at in written if not is_greeting(lines[at]) or read_answer(lines[at])), None
    )
