"""Finds the lines of a reply that are quoted: by their marks, or because we wrote them."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, takewhile
from typing import NamedTuple

from pbem.club.letters.fingerprints import PIECE, SURELY_OURS, OurWords, squeezed
from pbem.mail.inbound.introductions import attribution_length

_MARK = re.compile(r"\s{0,8}[>|]")
_PHRASE = re.compile(r"[A-Za-z][A-Za-z ,.'’]*")
_LONGEST_MARK = 12
_NARROWEST_WRAP, _WIDEST_WRAP = 45, 76


class Quoted(NamedTuple):
    is_marked: bool
    is_ours: bool = False
    rest: str = ""  # words that are not ours, on the same line as ours


class Known(NamedTuple):
    """What the reply's token lets us know."""

    words: OurWords
    could_be_typed: Callable[[str], bool]  # a move or a command, which our mail may show too


def find_quotes(lines: list[str], known: Known | None) -> dict[int, Quoted]:
    """By the line's index."""
    marked = {index for index, line in enumerate(lines) if _MARK.match(line)}
    ours = _our_lines(lines, known) if known else {}
    if known and (mark := _other_mark(lines, ours)):
        marked |= {index for index, line in enumerate(lines) if line.lstrip().startswith(mark)}
        ours = _our_lines([line.lstrip().removeprefix(mark) for line in lines], known)
    found = {index: Quoted(True) for index in marked}
    for index, rest in ours.items():
        # Some programs wrap a long quoted line and leave its end without a mark.
        is_tail = index > 0 and lines[index - 1].startswith(">") and not rest
        is_marked = index in marked or is_tail
        found[index] = Quoted(is_marked, True, "" if is_marked else rest)
    return found


def _our_lines(lines: list[str], known: Known) -> dict[int, str]:
    """Each line that holds our words, and the rest of that line."""
    texts = [squeezed(line) for line in lines]
    starts = [0, *accumulate(map(len, texts))]
    run_length = [0] * starts[-1]  # of the run of our words that each character is in
    for run in known.words.runs(b"".join(texts)):
        run_length[run.start : run.stop] = [len(run)] * len(run)
    found = {}
    for index, line in enumerate(lines):
        lengths = run_length[starts[index] : starts[index + 1]]
        if starts[index] == 0 and _is_borrowed(line, lengths):
            continue
        if lengths and (rest := _rest_of(line, lengths, known)) is not None:
            found[index] = rest
    return found


def _is_borrowed(line: str, lengths: list[int]) -> bool:
    """Whether a mail's first line is only a few of our words, as "take that move back" is."""
    is_phrase = bool(_PHRASE.fullmatch(line)) and PIECE <= len(lengths) < SURELY_OURS
    return is_phrase and max(lengths) < len(lengths) + PIECE // 2


def _rest_of(line: str, lengths: list[int], known: Known) -> str | None:
    """None if the line is not ours."""
    longest, is_short = max(lengths), len(lengths) < PIECE
    if not (longest or (is_short and known.words.have_short_line(line, as_indented=False))):
        return None
    is_in_quote = min(lengths) >= len(lengths) + PIECE // 2
    if not is_in_quote and known.could_be_typed(line):
        return "" if is_short and known.words.have_short_line(line, as_indented=True) else None
    if not longest or all(lengths):
        return ""
    if longest < SURELY_OURS:
        return _attribution_before(line, lengths[-1])
    words, at = line.split(), 0
    covers: list[list[int]] = []
    for word in words:
        covers.append(lengths[at : (at := at + len(squeezed(word)))])
    if not any(c and (min(c) >= SURELY_OURS or sum(map(bool, c)) > PIECE) for c in covers):
        return None
    # "a7Summary" was glued, but "b13" may only happen to end as our words begin.
    first = next(i for i, cover in enumerate(covers) if any(cover))
    glued = words[first][: len(list(takewhile(lambda length: not length, covers[first])))]
    head = words[:first]
    if glued and words[first][len(glued)].isupper():
        head.append(glued)
    last = max(i for i, cover in enumerate(covers) if any(cover))
    return " ".join([*head, *words[last + 1 :]])


def _attribution_before(line: str, ours: int) -> str | None:
    """If the line is one, with only that many of our characters after it."""
    head, colon, tail = line.removesuffix(":").rpartition(": ")
    is_ours = 0 < len(squeezed(tail)) <= ours
    return head + colon if is_ours and attribution_length([head + colon], False) else None


def _other_mark(lines: list[str], ours: dict[int, str]) -> str | None:
    """Such as `:` or `pbem>`, if it stands before our lines."""
    firsts = Counter(
        rest
        for index, rest in ours.items()
        if 0 < len(rest) <= _LONGEST_MARK and re.fullmatch(r"[^\w\s]+|\w+>", rest)
        if lines[index].lstrip().startswith(rest)
    )
    return next((mark for mark, _ in firsts.most_common(1)), None)


def possible_tails(lines: list[str]) -> set[int]:
    """Lines between two quoted ones that may be an answer, or the end of a wrapped line."""
    quoted = [bool(_MARK.match(line)) for line in lines]
    between = [
        index
        for index in range(1, len(lines) - 1)
        if lines[index] and quoted[index - 1] and quoted[index + 1] and not quoted[index]
    ]
    widest = max((len(line) for line, is_so in zip(lines, quoted, strict=True) if is_so), default=0)

    def may_be_wrap(index: int) -> bool:
        above, word = len(lines[index - 1]), lines[index].split()[0]
        was_full = len(between) > 1 or (above + 1 + len(word) > widest and above <= _WIDEST_WRAP)
        return above >= _NARROWEST_WRAP and was_full

    return set(between) if any(map(may_be_wrap, between)) else set()
