"""Finds rows under a class list's header whose shape is not that of a child's.

Such are a header's translation, the real header under a title, a section's name, and an adult.
"""

import re
from collections.abc import Iterator, Sequence

from pbem.club.groups.columns import Layout
from pbem.club.groups.headings import bare, holds, is_also_a_name, is_like_a_title
from pbem.club.groups.name_shapes import is_whole_name, opens_as_a_name, stands_out
from pbem.club.groups.rows import Row

_TITLE_OF_A_LIST = re.compile("students|pupils|children|learners|players|participants|members|kids")
_SECTION = re.compile(r"\b(table|team|set)\b", re.IGNORECASE)
_ADULT = re.compile(r"(mr|mrs|ms|miss|mx|dr|prof|herr|frau|mme|sra?|dhr|mevr)\.? ", re.IGNORECASE)
_REMARK = re.compile(r"[(\[][^\W\d][^@]*[)\]]$")  # such as (left) or (TA)
_NUMBER_OR_BULLET = re.compile(r"[-*\u2022\d]")


def odd_rows(layout: Layout) -> dict[int, str]:
    """By number, what each may be."""
    names = {row.number: name for row in layout.body if (name := _name(row, layout))}
    rows = [row for row in layout.body if row.number in names]
    headings = [*_sections(rows, names), *(row for row in rows if _has_heading_words(row, layout))]
    if layout.header and rows[1:] and _may_be_second_header(layout.header, rows, names):
        headings.append(rows[0])
    found = {row.number: "perhaps a heading" for row in headings if not _is_a_person(row)}
    for number, name in names.items():
        if _ADULT.match(name):
            found[number] = "perhaps an adult"
        elif _REMARK.search(name):
            found[number] = "a name with a remark"
    return found


def _name(row: Row, layout: Layout) -> str:
    is_one_column = layout.header and not layout.header.cells[1:]  # so a comma is in the name
    return " ".join(filter(None, row.cells if is_one_column else map(row.cell, layout.names)))


def _is_a_person(row: Row) -> bool:
    return row.has_address or any(map(opens_as_a_name, row.cells))


def _has_heading_words(row: Row, layout: Layout) -> bool:
    return any(holds(text) and not is_also_a_name(text) for text in map(row.cell, layout.names))


def _sections(rows: Sequence[Row], names: dict[int, str]) -> Iterator[Row]:
    """Those with one cell and a row under them, that are set apart in some way."""
    are_whole = 2 * sum(map(is_whole_name, names.values())) > len(names)
    are_numbered = 2 * sum(bool(_NUMBER_OR_BULLET.match(row.cells[0])) for row in rows) > len(rows)
    are_close = 2 * sum(row.number - 1 in names for row in rows) > len(rows)
    for row in rows[:-1]:
        name = names[row.number]
        signs = (
            is_like_a_title(name) or _SECTION.search(name),
            are_whole and _is_one_word(name),
            are_numbered and not _NUMBER_OR_BULLET.match(row.cells[0]),
            are_close and row is not rows[0] and row.number - 1 not in names,
        )
        if any(signs) and len(row.filled) == 1:
            yield row


def _is_one_word(name: str) -> bool:
    """In a script with capitals. Others may write a whole name with no space."""
    return name.isalpha() and name.lower() != name.upper() and not is_also_a_name(name)


def _may_be_second_header(header: Row, rows: Sequence[Row], names: dict[int, str]) -> bool:
    first, *others = rows
    if _TITLE_OF_A_LIST.fullmatch(bare("".join(header.cells))) or holds(names[first.number]):
        return True
    for column, text in enumerate(first.cells):
        is_figures = all(_has_figure(other.cell(column)) for other in others)
        if is_figures and bare(text) and not _has_figure(text):
            return True
        is_capitals = all(other.cell(column).istitle() for other in others)
        if is_capitals and text.rpartition(" ")[2].islower():
            return True
    return stands_out(names[first.number], [names[other.number] for other in others])


def _has_figure(text: str) -> bool:
    return any(map(str.isdigit, text))
