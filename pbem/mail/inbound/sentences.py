"""Whether a sentence runs on from one line to the next, so that a move there is only a part of it.

That is told by stops, gaps and capitals. Known phrases can only show that a sentence does not.
"""

import re
from collections.abc import Collection

from pbem.language import phrases
from pbem.language.words import normalised, with_plain_stops

_SMILEY = r"(?: ?[:;]-?[)d(p]| ?[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f])"
_STOPS = (".", "!", "。", "！")
_QUESTION_MARKS = ("?", "？")
_LAST_SENTENCE = re.compile(r"[^.!?。]*$")
_INTERJECTION = re.compile(r"\W*[^\W\d]+(?: [^\W\d]+)?[,!、，،]")


def has_stop(line: str) -> bool:
    is_ellipsis = line.endswith("..")
    has_smiley = re.search(f"{_SMILEY}$", line[-9:], re.IGNORECASE)
    return (with_plain_stops(line).endswith(_STOPS) and not is_ellipsis) or bool(has_smiley)


def is_closed(line: str, has_gap: bool, names: Collection[str]) -> bool:
    """Whether the text under the line starts afresh. `has_gap` is a blank line between them."""
    line = with_plain_stops(line)
    if has_stop(line) or (has_gap and line.endswith(_QUESTION_MARKS)):
        return True
    [last, *_] = _LAST_SENTENCE.findall(line[-100:])
    if has_gap and line.split()[-1].lower() in names:
        return True
    return phrases.is_greeting(line) or phrases.is_pleasantry(last, names)


def carries_on(line: str, names: Collection[str]) -> bool:
    """Whether it may be the rest of a sentence, as any line may in a script with no capitals."""
    line = normalised(line[:100]).strip()
    if line.startswith((",", "..", "、")):
        return True
    if not line[:1].isalpha() or line[0].isupper() or re.match(r"https?://|www\.", line):
        return False
    first_clause = re.split(r"[,.!?、。،]", line)[0]
    return not (phrases.opens_with("opener", line) or phrases.is_pleasantry(first_clause, names))


def opens_with_interjection(line: str) -> bool:
    """A word or two that are set off, as "Oops," and "no wait," are."""
    found = _INTERJECTION.match(line)
    return found is not None and not phrases.is_pleasantry(found[0], ())


def opens_with_aside(line: str, names: Collection[str]) -> bool:
    """An interjection and a comma, before more than a name. A lone word may be any good wish."""
    found = _INTERJECTION.match(line)
    if not found or found[0].endswith("!") or phrases.is_pleasantry(found[0], names):
        return False
    rest = line[found.end() :]
    is_talk = phrases.opens_with("opener", line) or phrases.opens_with("yes", line)
    return any(map(str.isalpha, rest)) and not (is_talk or phrases.is_pleasantry(rest, names))
