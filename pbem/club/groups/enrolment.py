"""Which rows of a school's list are pupils who are still there."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from pbem.club.groups.columns import Layout
from pbem.club.groups.headings import PUPIL, Holds, bare
from pbem.club.groups.odd_rows import odd_rows
from pbem.club.groups.rows import Row

_PUPILS = re.compile(f"({PUPIL})(enrol+ment)?")
_STAFF = re.compile(
    "(co)?teacher.*|staff|faculty|instructor|tutor|ta|aide|assistant|admin(istrator)?|proctor"
    "|lehrer(in)?|lehrkraft|enseignante?|professeur|profesora?|docente?"
)
_FAMILY = re.compile("parent|guardian|carer|relative|observer|eltern|responsable|tutora")
_PRESENT = re.compile("activ[eoa]|aktiv|actif|enrolled|current|onroll|registered|true|yes")
_GONE = re.compile(
    "tobedeleted|deleted|in?activ[eoa]|inaktiv|inactif|left|leaver|withdrawn|dropped|transferred"
    "|graduated|alumn(us|i)|unenrolled|offroll|archived|false|no"
)
_MARK = re.compile(
    f"{_STAFF.pattern}|{_FAMILY.pattern}|left(school)?|leaver|withdrawn|dropped|in?activ[eoa]"
    "|transferred|transferid[oa]|baja|abgemeldet|radiee?"
)
_NOT_PEOPLE = re.compile("pointspossible|teststudent|studenttest")  # in a Canvas gradebook


class Absence(NamedTuple):
    why: str  # it completes "Left out, as ..."
    is_sure: bool = True


def absences(layout: Layout) -> Iterator[tuple[int, Absence]]:
    """By row, for those that are not to be imported."""
    roles, statuses = (_varied(layout, kind) for kind in (Holds.ROLE, Holds.STATUS))
    unnumbered, odd = _before_the_first_id(layout), odd_rows(layout) | _marked(layout)
    for row in layout.body:
        name = bare(" ".join(row.cell(column) for column in layout.names))
        role, status = _word(row, layout, Holds.ROLE), _word(row, layout, Holds.STATUS)
        if row.is_hidden:
            yield row.number, Absence("hidden in the workbook")
        elif _NOT_PEOPLE.fullmatch(name):
            yield row.number, Absence("not a person")
        elif _STAFF.fullmatch(role):
            yield row.number, Absence("a teacher or other staff")
        elif _FAMILY.fullmatch(role):
            yield row.number, Absence("a parent or guardian")
        elif _GONE.fullmatch(status):
            yield row.number, Absence("a pupil who has left")
        elif role and roles and not _PUPILS.fullmatch(role):
            yield row.number, Absence("perhaps not a pupil", is_sure=False)
        elif (status and statuses and not _PRESENT.fullmatch(status)) or _has_left(row, layout):
            yield row.number, Absence("perhaps no longer in the class", is_sure=False)
        elif row.number in odd and not _PUPILS.fullmatch(role):
            yield row.number, Absence(odd[row.number], is_sure=False)
        elif name and row in unnumbered:
            yield row.number, Absence("perhaps not a person", is_sure=False)


def _marked(layout: Layout) -> dict[int, str]:
    """Rows that some other column sets apart, under a heading that we do not know."""
    found = dict[int, str]()
    columns = set(layout.columns(None)).difference(layout.names)
    for column in columns:
        rows = [row for row in layout.body if _MARK.fullmatch(bare(row.cell(column)))]
        if len(rows) < len(layout.body):
            found |= {row.number: f"marked in column {column + 1}" for row in rows}
    return found


def _word(row: Row, layout: Layout, kind: Holds) -> str:
    return "".join(bare(row.cell(column)) for column in layout.columns(kind)[:1])


def _varied(layout: Layout, kind: Holds) -> bool:
    """A word that every row has sets none of them apart."""
    return len({_word(row, layout, kind) for row in layout.body}) > 1


def _has_left(row: Row, layout: Layout) -> bool:
    return any(row.cell(column) for column in layout.columns(Holds.LEAVING_DAY))


def _before_the_first_id(layout: Layout) -> list[Row]:
    """A gradebook has rows about its columns there, in the school's own language."""
    ids = layout.columns(Holds.ID)
    before = list(takewhile(lambda row: not any(map(row.cell, ids)), layout.body))
    return before if len(before) < len(layout.body) else []
