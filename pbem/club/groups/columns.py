"""Finds a class list's header, and the columns that hold its names and addresses.

No list of headings is whole, so what is not known is a doubt for the teacher to settle.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pbem.club.groups.headings import (
    Holds,
    holds,
    is_also_a_name,
    is_like_a_title,
)
from pbem.club.groups.name_shapes import is_one_of_the_names, is_whole_name, opens_as_a_name
from pbem.club.groups.rows import BadList, Row

_DEEPEST_HEADER = 12
# How the first two rows of a numbered or a bulleted list begin.
_LIST_MARKS = (r"0*1\b", r"0*2\b"), (r"[-*\u2022]", r"[-*\u2022]")
_ADDRESSES = re.compile(r"\S+@\S+\.\S+([,; ]+\S+@\S+)*")


class Choices(NamedTuple):
    """What the teacher has said. None leaves it to be found."""

    names: Sequence[str] | None = None  # columns, each by its number or its heading
    addresses: Sequence[str] | None = None
    has_heading: bool | None = None
    rows: Collection[int] | None = None


class Doubt(NamedTuple):
    text: str
    flags: str  # how the shell settles it
    is_about_heading: bool = False


class Layout(NamedTuple):
    above: Sequence[Row]  # the title, if any
    header: Row | None
    body: Sequence[Row]
    names: Sequence[int]  # columns, in the order in which a name is read
    addresses: Sequence[int]
    doubts: Sequence[Doubt]

    def columns(self, kind: Holds | None) -> list[int]:
        return _headed(self.header, kind)


def _headed(header: Row | None, kind: Holds | None) -> list[int]:
    headings = header.cells if header else []
    return [column for column, heading in enumerate(headings) if holds(heading) == kind]


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row with most headings. A title such as Pupils gives way to Name under it."""

    def merit(row: Row) -> tuple[int, int]:
        kinds = [kind for kind in map(holds, row.cells) if kind and kind.shows_a_header]
        if row.has_address:
            return 0, 0
        is_under_names = _title_rows(rows) < rows.index(row)
        if is_under_names and len(kinds) == 1 and any(map(is_also_a_name, row.cells)):
            return 0, 0
        return len(kinds), sum(kind != Holds.PUPIL for kind in kinds)

    best = max(rows[:_DEEPEST_HEADER], key=merit)
    return best if merit(best)[0] else None


def find_layout(rows: Sequence[Row], choices: Choices) -> Layout:
    header, doubts = _header(rows, choices), list[Doubt]()
    start = rows.index(header) if header else _title_rows(rows)
    above = rows[:start]
    body = [row for row in rows[start:] if not header or row.cells != header.cells]
    if not header and choices.has_heading is None and body and not _starts_with_a_pupil(body):
        text = f"Row {body[0].number} may be a heading, or a child."
        doubts.append(Doubt(text, "--heading or --no-heading", is_about_heading=True))
    addresses = _address_columns(header, body)
    if choices.addresses is not None:
        addresses = [_column(named, header, rows) for named in choices.addresses]
    if choices.names:
        names = [_column(named, header, rows) for named in choices.names]
        return Layout(above, header, body, names, addresses, doubts)
    names, are_sure = _name_columns(header, body, addresses)
    if not are_sure or (doubts and names[1:]):
        text = "It is not clear which columns hold the name."
        doubts.append(Doubt(text, "--names and their numbers, given name first"))
    return Layout(above, header, body, names, addresses, doubts)


def _header(rows: Sequence[Row], choices: Choices) -> Row | None:
    if choices.has_heading is False:
        return None
    wanted = {named.casefold() for named in choices.names or () if not named.isdecimal()}
    for row in rows[:_DEEPEST_HEADER] if wanted else ():
        if wanted <= {text.casefold() for text in row.cells}:
            return row
    if (known := find_header(rows)) or not choices.has_heading:
        return known
    widest = max(len(row.filled) for row in rows[:_DEEPEST_HEADER])
    if widest == 1:
        return rows[max(_title_rows(rows) - 1, 0)]
    return next(row for row in rows if len(row.filled) > 1)


def _column(named: str, header: Row | None, rows: Sequence[Row]) -> int:
    headings = [text.casefold() for text in header.cells] if header else []
    width = max(len(row.cells) for row in rows)
    if named.isdecimal() and 1 <= int(named[:9]) <= width:
        return int(named) - 1
    if named.casefold() in headings:
        return headings.index(named.casefold())
    raise BadList(f"Give each column by its heading, or by its number from 1 to {width}.")


def _starts_with_a_pupil(body: Sequence[Row]) -> bool:
    """Only with a sign that it does: a heading may be in any words, and look like a name."""
    first, *others = (row.filled for row in body)
    if body[0].has_address:
        is_like_others = not others or any(row.has_address for row in body[1:])
        return is_like_others or any(map(opens_as_a_name, first))
    second = others[0] if others else first
    if any(re.match(one, first[0]) and re.match(two, second[0]) for one, two in _LIST_MARKS):
        return True
    is_set_apart = bool(others) and (
        body[1].number > body[0].number + 1 or second[0][0].isalpha() != first[0][0].isalpha()
    )
    if first[1:] or second[1:] or is_set_apart:
        return False
    return is_one_of_the_names(first[0], [row[0] for row in others])


def _title_rows(rows: Sequence[Row]) -> int:
    """How many at the top have a word such as Class, or a figure where the names have none."""

    def has_figure(row: Row) -> bool:
        return any(re.search(r"[^\W\d].*\d|\d[^\W\d]", text) for text in row.filled[:1])

    are_figures_rare = 2 * sum(map(has_figure, rows)) < len(rows)
    for count, row in enumerate(rows):
        is_title = any(map(is_like_a_title, row.filled[:1]))
        is_title |= are_figures_rare and has_figure(row)
        if not is_title or row.has_address:
            return count
    return len(rows)


def _texts(body: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in body if row.cell(column)]


def _has_addresses(body: Sequence[Row], column: int) -> bool:
    """Mostly, since a password may look like one."""
    texts = _texts(body, column)
    return bool(texts) and 2 * sum(bool(_ADDRESSES.fullmatch(t)) for t in texts) >= len(texts)


def _width(body: Sequence[Row]) -> int:
    return max((len(row.cells) for row in body), default=0)


def _address_columns(header: Row | None, body: Sequence[Row]) -> list[int]:
    if not header:
        return [column for column in range(_width(body)) if _has_addresses(body, column)]
    unnamed = [column for column, heading in enumerate(header.cells) if not heading]
    possible = _headed(header, Holds.ADDRESS) + unnamed
    return _headed(header, Holds.MAIL) or [c for c in possible if _has_addresses(body, c)]


def unused_addresses(layout: Layout) -> list[int]:
    """Columns such as Parent's email."""
    used = {*layout.names, *layout.addresses, *layout.columns(Holds.PASSWORD)}
    columns = range(_width(layout.body))
    return [c for c in columns if c not in used and _has_addresses(layout.body, c)]


def unused_names(layout: Layout) -> list[int]:
    """Columns of whole names besides those chosen, as where two children share a row."""
    unused = [c for c in range(_width(layout.body)) if c not in (*layout.names, *layout.addresses)]
    return [
        column
        for column in unused
        if any(
            is_whole_name(text) and opens_as_a_name(text) for text in _texts(layout.body, column)
        )
    ]


def _name_columns(
    header: Row | None, body: Sequence[Row], addresses: Sequence[int]
) -> tuple[list[int], bool]:
    """The likeliest, and whether they are certain."""
    unknown = _headed(header, None) if header else range(_width(body))
    wordy = [c for c in unknown if c not in addresses and _has_words(body, c)]
    like_names = [column for column in wordy if _could_be_names(_texts(body, column))]
    first, last = _headed(header, Holds.FIRST), _headed(header, Holds.LAST)
    whole = _headed(header, Holds.NAME)
    if not (whole or first or last):
        whole = _headed(header, Holds.LEGAL_NAME) or _headed(header, Holds.PUPIL)
    if not whole:
        first = first or _headed(header, Holds.PREFERRED_FIRST)
        last = last or _headed(header, Holds.PREFERRED_LAST)
    if first and last:
        return first[:1] + _headed(header, Holds.PARTICLE) + last, len(first) == 1
    if whole:
        return first[:1] + whole[:1] + last, len(first) <= 1 and len(whole) == 1
    if first or last:
        return first[:1] + last, len(first) <= 1 and not like_names
    if _width(body) == 1:
        return wordy, True
    if wordy and all(map(is_whole_name, _texts(body, wordy[0]))):
        return wordy[:1], not header and len(wordy) == 1
    return (like_names or wordy)[:2], not header and wordy in (wordy[:1] or None, like_names[:2])


def _has_words(body: Sequence[Row], column: int) -> bool:
    texts = [text for text in _texts(body, column) if not _ADDRESSES.fullmatch(text)]
    return any(re.search(r"[^\W\d_]", text) for text in texts)


def _could_be_names(texts: Sequence[str]) -> bool:
    """Unlike 7B on each row, F and M, or a status."""
    is_repetitive = len(texts) >= 3 and 3 * len(set(texts)) <= 2 * len(texts)
    return not is_repetitive and not all(re.search(r"[\d@]", t) or t.islower() for t in texts)
