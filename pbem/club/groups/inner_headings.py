"""Finds rows under a class list's header that may be headings too.

Such are a header's translation, the real header under a title, and the names of sections.
"""

import re
from collections.abc import Sequence

from pbem.club.groups.columns import Layout, is_whole_name, stands_out
from pbem.club.groups.headings import (
    bare,
    holds,
    is_also_a_name,
    is_like_a_title,
    opens_as_a_name,
)
from pbem.club.groups.rows import Row

_TITLE_OF_A_LIST = re.compile("students|pupils|children|learners|players|participants|members|kids")


def inner_headings(layout: Layout) -> set[int]:
    """By number. A row that opens with a given name that we know is never one."""
    names = {row.number: _name(row, layout) for row in layout.body if _name(row, layout)}
    rows = [row for row in layout.body if row.number in names]
    are_whole = 2 * sum(map(is_whole_name, names.values())) > len(names)
    found = set[int]()
    for row in rows:
        name = names[row.number]
        is_alone = len([*filter(None, row.cells)]) == 1
        is_section = is_alone and (is_like_a_title(name) or (are_whole and _is_one_word(name)))
        if (is_section and row is not rows[-1]) or _has_heading_words(row, layout):
            found.add(row.number)
    if layout.header and rows[1:] and _may_be_second_header(layout.header, rows, names):
        found.add(rows[0].number)
    return {row.number for row in rows if row.number in found and not _is_a_person(row)}


def _name(row: Row, layout: Layout) -> str:
    cells = row.cells if layout.header and not layout.header.cells[1:] else _name_cells(row, layout)
    return " ".join(filter(None, cells))


def _name_cells(row: Row, layout: Layout) -> list[str]:
    return [row.cell(column) for column in layout.names]


def _is_a_person(row: Row) -> bool:
    return any("@" in text or opens_as_a_name(text) for text in row.cells)


def _is_one_word(name: str) -> bool:
    """In a script with capitals. Others may write a whole name with no space."""
    return name.isalpha() and name.lower() != name.upper() and not is_also_a_name(name)


def _has_heading_words(row: Row, layout: Layout) -> bool:
    return any(holds(text) and not is_also_a_name(text) for text in _name_cells(row, layout))


def _may_be_second_header(header: Row, rows: Sequence[Row], names: dict[int, str]) -> bool:
    first, *others = rows
    if _TITLE_OF_A_LIST.fullmatch(bare("".join(header.cells))) or holds(names[first.number]):
        return True
    for column, text in enumerate(first.cells):
        if (
            bare(text)
            and not _has_figure(text)
            and all(_has_figure(o.cell(column)) for o in others)
        ):
            return True
    return stands_out(*names.values())


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))
