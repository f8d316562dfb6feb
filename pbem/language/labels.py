"""Finds a short label, such as `Notiz:` or `(private)`. What follows one may be private."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator

from pbem.language.phrases import is_greeting, is_pleasantry
from pbem.language.words import with_plain_stops

_MOST_WORDS = 5
_COLONS = "﹕︓꞉∶։፥፦៖᠄"
# A colon that is not part of a time, a link or a smiley; or brackets.
_LABEL = re.compile(
    r"""[^\w(<]{0,4}
    (?: (?P<before_colon>(?:\d\d?:\d\d\ )?[^:：,;!?。]{1,40}?) [!?]{0,3}\ ?
        (?:：|:(?!//|-?[()DPp](?!\w)|(?<=\d:)\d|(?<=\s:)['-]?[(/*|3oO]$))
      | (?:\(|<(?!3)) (?P<in_brackets>[^)>]{1,300}) (?<![:;-])[)>]
    )""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(
    r"""[.!?,;…]\s+ | [。！？，、] | \s[-–—]+\s
    | (?:[:;]-?[()DPp]|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?)\s+  # a smiley
    | (?=[(\[（【][^():：\[\]]{1,40}(?:：|:\s))  # brackets that open with a label of their own
    """,
    re.VERBOSE,
)
_POSTSCRIPT = re.compile(r"\W*((p\.? ?){1,3}[sd]|п\.? ?с|з\.? ?ы|追伸)\W*", re.IGNORECASE)
_TAG = re.compile(r"<(?:[biu]|em|strong|script|(?:a|img) [^>]*)>$")  # as people type HTML


def find_label(line: str, names: Collection[str], is_move: Callable[[str], bool]) -> int | None:
    """Where the first one starts. `PS:`, `<b>`, a pleasantry and the names are not labels."""
    starts = sorted({0, *_starts(line, is_move)})
    line = "".join(map(_plain_mark, line))
    while starts:
        start = starts.pop(0)
        match = _LABEL.match(line, start)
        label = match and (match["before_colon"] or match["in_brackets"])
        if not (match and label and any(map(_can_name, label))):
            continue
        words = label.split()
        is_talk = _POSTSCRIPT.fullmatch(label) or is_pleasantry(label, names)
        # Brackets set off a label of any length, unless they are an aside at the end of the line.
        is_set_off = match["in_brackets"] and (not start or _has_words(line[match.end() :]))
        if is_talk or _addresses(label, names) or _TAG.search(match[0]):
            starts = [match.end(), *(later for later in starts if later > match.end())]
        elif is_set_off or (len(words) <= _MOST_WORDS and not (words[1:] and is_move(words[0]))):
            return start
    return None


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _plain_mark(character: str) -> str:
    """Round brackets for those of any script, and likewise for a colon."""
    if character in _COLONS:
        return "："
    if character in "„‚":  # quotation marks, which Unicode counts as brackets
        return character
    if character in "«‹›»":  # and these it does not
        return "(" if character in "«‹" else ")"
    return {"Ps": "(", "Pe": ")"}.get(unicodedata.category(character), character)


def _can_name(character: str) -> bool:
    """A letter, or a picture such as a padlock."""
    return character.isalpha() or unicodedata.category(character) == "So"


def _starts(line: str, is_move: Callable[[str], bool]) -> Iterator[int]:
    """A label may also open a later clause, or follow a move."""
    yield from (end.end() for end in _CLAUSE_END.finditer(with_plain_stops(line)))
    yield from (word.end() for word in re.finditer(r"\S+\s+", line) if is_move(word[0].strip()))


def _addresses(label: str, names: Collection[str]) -> bool:
    *before, last = re.findall(r"[\w.-]+", label.lower()) or [""]
    if last in names:
        return not before or is_greeting(" ".join(before))
    return not before and is_greeting(last)


def is_talk_again(line: str) -> bool:
    """A postscript is not part of what stands above it."""
    return bool(_POSTSCRIPT.fullmatch(line.partition(":")[0]))
