"""Signs that a text in a class list is a person's name, or that it is not."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import multimode

from pbem.club.groups.headings import bare
from pbem.language.words import folded

_FEWEST_IN_A_PATTERN = 5


@cache
def _given_names() -> frozenset[str]:
    text = Path(__file__).with_name("given_names.txt").read_text("utf-8")
    return frozenset(map(bare, re.sub("#.*", "", text).split()))


def opens_as_a_name(text: str) -> bool:
    """With a given name that we know, as Ann Lee does, and Lee, Ann after its comma."""
    words = re.split(r"[\s-]+", text.rpartition(",")[2].strip())
    return bare(words[0]) in _given_names()


def _ends_as_a_name(text: str) -> bool:
    return opens_as_a_name(text.rpartition(" ")[2])


def is_whole_name(text: str) -> bool:
    words = text.replace(",", " ").split()
    return len(words) > 1 and not any(word[0].islower() for word in (words[0], words[-1]))


def is_one_of_the_names(first: str, others: Sequence[str]) -> bool:
    """It has a given name where they have theirs, and their length. A school may have the name."""
    has_it_last = sum(map(_ends_as_a_name, others)) > sum(map(opens_as_a_name, others))
    if not (opens_as_a_name(first) or (has_it_last and _ends_as_a_name(first))):
        return False
    lengths = multimode(len(other.split()) for other in others)
    is_longer = bool(lengths) and len(first.split()) > max(2, *lengths)
    return not is_longer and not stands_out(first, others)


def stands_out(first: str, others: Sequence[str]) -> bool:
    """A heading, or the teacher's name, may break the order or the style of the children's."""
    if others and not is_whole_name(first) and all(map(is_whole_name, others)):
        return True
    if len(others) < _FEWEST_IN_A_PATTERN:
        return False
    for style in (str.isupper, _script, lambda text: "," in text):
        if all(style(other) != style(first) for other in others):
            return True
    texts = [folded(text).split() or [""] for text in (first, *others)]
    orders = ([words[0] for words in texts], [words[-1] for words in texts])
    fitting = [order for order in orders if order[1:] == sorted(order[1:])]
    return bool(fitting) and all(order[0] > order[1] for order in fitting)


def _script(text: str) -> str:
    return unicodedata.name(next(filter(str.isalpha, text), " "), "").partition(" ")[0]
