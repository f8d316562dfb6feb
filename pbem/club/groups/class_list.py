"""Reads the names and addresses in a class list. An error gives a row's number, not its words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pbem.club.groups.columns import (
    Choices,
    Doubt,
    Layout,
    find_header,
    find_layout,
    unused_addresses,
    unused_names,
)
from pbem.club.groups.enrolment import Absence, absences
from pbem.club.groups.headings import Holds
from pbem.club.groups.name_shapes import opens_as_a_name
from pbem.club.groups.rows import BadList, Row
from pbem.errors import Code, Misunderstood
from pbem.language.kinds import read_address
from pbem.language.words import listed, normalised, without_invisibles
from pbem.plurals import plural

MOST_NAMES, LONGEST_NAME = 500, 100
_MOST_TOLD = 20
_NO_NAME, _NOT_CHOSEN = Absence("a title or a row with no name"), Absence("not chosen")
_WITHOUT_FLAGS = "Send only pupils, under the heading Name. Or use the class's page, which asks."
_SUFFIX = re.compile(r"[js]n?r\.?|i{2,3}|iv", re.IGNORECASE)
_NOTHING = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null", "no", "?"}
_NO_OTHER_NAME = {*_NOTHING, "same", "idem"}
# Sum is also a name, so it must stand alone or have a figure after it.
_FOOTER = re.compile(
    r"(grand )?(totals?|count|sum|gesamt|summe)\b(\W*$|.*[:\d])|end of |page \d|#\s", re.IGNORECASE
)
_BULLET = re.compile(r"(\d{1,3}[.)]|[-*\u2022])\s*(?=[^\W\d])|\d{1,3}\s+|'(?!t )")


class Pupil(NamedTuple):
    row: int
    name: str
    addresses: Sequence[str]
    legal_name: str = ""  # by which an earlier list may have had them; it is not stored


class Entry(NamedTuple):
    """What a row under the header comes to."""

    row: Row
    pupil: Pupil | None = None
    problem: str = ""  # it completes "Row 3 ..."
    absence: Absence | None = None


class ClassList(NamedTuple):
    pupils: list[Pupil]
    notes: list[str]  # what was left out


class _BadRow(Exception):
    """Its text completes "Row 3 ..."."""


def read_entries(layout: Layout, choices: Choices) -> list[Entry]:
    """Rows that the teacher has chosen are taken as they are, and no others."""
    absent, entries = dict(absences(layout)), []
    for row in () if layout.header else layout.above:
        may_be_a_child = opens_as_a_name(" ".join(row.filled))
        absent[row.number] = Absence("perhaps a title", False) if may_be_a_child else _NO_NAME
    for row in layout.body if layout.header else [*layout.above, *layout.body]:
        entry = Entry(row, absence=absent.get(row.number))
        try:
            entry = entry._replace(pupil=_pupil(row, layout))
        except _BadRow as problem:
            entry = entry._replace(problem=str(problem))
        if not (entry.pupil or entry.problem):
            entry = entry._replace(absence=_NO_NAME)
        elif choices.rows is not None:
            entry = entry._replace(absence=None if row.number in choices.rows else _NOT_CHOSEN)
        entries.append(entry)
    return entries


def read_class_list(rows: Sequence[Row], flags: Choices | None) -> ClassList:
    """For a door that cannot ask: any doubt is a refusal. One with no flags gives None."""
    choices = flags or Choices()
    layout = find_layout(rows, choices)
    if not layout.names:
        raise BadList("No column has names in it." if layout.body else "The list has no names.")
    entries = read_entries(layout, choices)
    first = [row.number for row in layout.body[:1]]
    is_first_left_out = choices.rows is not None and not any(n in choices.rows for n in first)
    doubts = [d for d in layout.doubts if not (d.is_about_heading and is_first_left_out)]
    if doubts := doubts or _doubtful_rows(entries):
        if not flags:
            raise BadList(" ".join([*(doubt.text for doubt in doubts), _WITHOUT_FLAGS]))
        raise BadList("\n".join(f"{doubt.text} Say which, with {doubt.flags}." for doubt in doubts))
    left_out = defaultdict[Absence, list[int]](list)
    for row in layout.above if layout.header else ():
        left_out[_NO_NAME].append(row.number)
    for entry in entries:
        if entry.absence:
            left_out[entry.absence].append(entry.row.number)
    notes = [f"Left out, as {it.why}: {_rows(numbers)}." for it, numbers in left_out.items()]
    notes += [
        f"The addresses in column {number} were left out. To use them, add --addresses {number}."
        for number in (column + 1 for column in unused_addresses(layout))
        if flags and flags.addresses is None
    ]
    notes += [
        f"Column {column + 1} has names too, and was left out."
        for column in (unused_names(layout) if choices.names else ())
    ]
    return ClassList(pupils_of(entries), notes)


def pupils_of(entries: Sequence[Entry]) -> list[Pupil]:
    wanted = [entry for entry in entries if not entry.absence]
    refuse_rows([f"Row {entry.row.number} {entry.problem}" for entry in wanted if entry.problem])
    if not wanted:
        raise BadList("The list has no names.")
    if len(wanted) > MOST_NAMES:
        raise BadList(f"The list has over {MOST_NAMES} names. Split it into groups.")
    return [entry.pupil for entry in wanted if entry.pupil]


def _rows(numbers: Sequence[int]) -> str:
    more = [f"{len(numbers) - _MOST_TOLD} more"] if len(numbers) > _MOST_TOLD else []
    return f"{plural('row', len(numbers))} {listed([*map(str, numbers[:_MOST_TOLD]), *more])}"


def _doubtful_rows(entries: Sequence[Entry]) -> list[Doubt]:
    unsure = {
        it.row.number: it.absence.why for it in entries if it.absence and not it.absence.is_sure
    }
    if not unsure:
        return []
    reasons = listed(dict.fromkeys(unsure.values()), "or")
    text = f"It is not clear whether the class takes in {_rows([*unsure])} ({reasons})."
    sure = [entry.row.number for entry in entries if not entry.absence]
    flags = f"--rows {_ranges(sorted([*sure, *unsure]))} for yes"
    return [Doubt(text, f"{flags}, or --rows {_ranges(sure)} for no" if sure else flags)]


def _ranges(numbers: Sequence[int]) -> str:
    """Such as 2-9,12."""
    present = set(numbers)
    starts = [number for number in numbers if number - 1 not in present]
    ends = [number for number in numbers if number + 1 not in present]
    pairs = zip(starts, ends, strict=True)
    return ",".join(f"{start}-{end}" if start < end else str(start) for start, end in pairs)


def read_name(typed: str) -> str:
    try:
        return _checked(_clean(typed))
    except _BadRow as problem:
        raise Misunderstood(Code.BAD_ARGUMENT, f"What you typed {problem}") from None


def refuse_rows(problems: Sequence[str]) -> None:
    if problems:
        more = [f"So do {len(problems) - _MOST_TOLD} more."] if len(problems) > _MOST_TOLD else []
        raise BadList("\n".join([*problems[:_MOST_TOLD], *more]))


def chosen_sheet(sheets: dict[str, list[Row]], named: str | None) -> tuple[list[Row], list[str]]:
    """With a note, if it was a guess."""
    if not sheets:
        raise BadList("The file is empty.")
    if named:
        fitting = [name for name in sheets if name.casefold() == named.casefold()]
    else:
        fitting = [name for name in sheets if len(sheets) == 1 or find_header(sheets[name])]
    if len(fitting) != 1:
        if "" in sheets:
            raise BadList("Only a workbook has sheets. Leave out --sheet.")
        choices = without_invisibles(listed(sheets, "or"))
        raise BadList(f"Say which sheet has the list, with --sheet and its name: {choices}.")
    is_guess = len(sheets) > 1 and not named
    notes = [f"Read only the sheet {without_invisibles(fitting[0])}."] if is_guess else []
    return sheets[fitting[0]], notes


def _pupil(row: Row, layout: Layout) -> Pupil | None:
    """None for a row that has no name and no address, or is a rule or a footer."""
    whole = " ".join(row.filled)
    parts = [row.cell(column) for column in layout.names]
    typed = [row.cell(column) for column in layout.addresses]
    if row.has_bad_formula and not all(parts):
        parts = ["="]
    if not re.search(r"[^\W_]|[?=\ufffd]", "".join(parts)) and "@" not in "".join(typed):
        return None
    if _FOOTER.match(" ".join(filter(None, parts)) or whole) and "@" not in whole:
        return None
    if layout.header and row.separator and any(row.cells[len(layout.header.cells) :]):
        if len(layout.header.cells) > 1:
            raise _BadRow("has more cells than the header. Put a name that has a comma in quotes.")
        parts = [f"{row.separator.strip()} ".join(filter(None, row.cells))]
    if found := re.search(r"[\s,;]+[<(]?([^\s<(]+@[^\s>)]+)[>)]?$", parts[-1][:500]):
        parts[-1], typed = parts[-1][: found.start()], [*typed, found[1]]  # Ann Lee <ann@...>
    legal = "".join(map(row.cell, layout.columns(Holds.LEGAL_NAME))) or _whole_name(parts, layout)
    name = _whole_name(_as_preferred(parts, row, layout), layout)
    return Pupil(row.number, _checked(name), _addresses(typed), legal if legal != name else "")


def _as_preferred(parts: Sequence[str], row: Row, layout: Layout) -> list[str]:
    first, last = (
        "".join(row.cell(column) for column in layout.columns(kind)[:1])
        for kind in (Holds.PREFERRED_FIRST, Holds.PREFERRED_LAST)
    )
    first, last = ("" if text.lower() in _NO_OTHER_NAME else text for text in (first, last))
    if not (first or last) or not any(parts):
        return [*parts]
    words = [*parts] if parts[1:] else _turned_round(parts[0]).rsplit(" ", 1)
    return [first or words[0], *([last] if last else words[1:])]


def _whole_name(parts: Sequence[str], layout: Layout) -> str:
    is_first_then_last = layout.names[-1] in layout.columns(Holds.LAST)
    if is_first_then_last and all(map(_is_east_asian, parts)):
        parts = parts[::-1]
    return _turned_round(_joined(parts))


def _turned_round(name: str) -> str:
    """Lee, Ann is Ann Lee."""
    last, _, first = map(str.strip, name.partition(","))
    is_reversed = last and first and "," not in first and not _SUFFIX.fullmatch(first)
    return f"{first} {last}" if is_reversed and not _is_east_asian(first + last) else name


def _is_east_asian(text: str) -> bool:
    """In these scripts the family name comes first."""
    return set(map(unicodedata.east_asian_width, unicodedata.normalize("NFC", text))) == {"W"}


def _joined(parts: Sequence[str]) -> str:
    """A column of whole names may stand beside one of first names."""
    parts = [_clean(part) for part in parts]
    fullest = max(parts, key=len)
    words = fullest.replace(",", " ").split()
    is_whole = len(words) > 1 and all(set(part.split()) <= set(words) for part in parts)
    return fullest if is_whole and len(set(parts)) > 1 else " ".join(filter(None, parts))


def _clean(text: str) -> str:
    """The joiners stay, since they are part of spelling in Persian and in Indian scripts."""
    if len(text) > 4 * LONGEST_NAME:
        raise _BadRow(f"has a name of over {LONGEST_NAME} characters.")
    if re.search(r"[\0-\x08\x0e-\x1b]", text):
        raise _BadRow("has a control character in its name. Type the name again.")
    pieces = re.split("(?<=[^\0-\u05ff])([\u200c\u200d])", text)
    text = "".join(piece if n % 2 else without_invisibles(piece) for n, piece in enumerate(pieces))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _checked(name: str) -> str:
    if name.startswith(("=", "#")) or name.endswith(" ="):
        raise _BadRow("has a formula or an error in place of a name. Type the name there.")
    if "\ufffd" in name or "?" in name or _is_garbled(name):
        raise _BadRow(
            "has a name whose letters were lost or garbled in saving. Save the original list as"
            ' "CSV UTF-8" or as .xlsx.'
        )
    if "@" in name:
        raise _BadRow("has an address in place of a name.")
    if not any(map(str.isalpha, name)):
        raise _BadRow("has no name.")
    if len(name) > LONGEST_NAME:
        raise _BadRow(f"has a name of over {LONGEST_NAME} characters.")
    return name


def _is_garbled(name: str) -> bool:
    """UTF-8 that some program has read as Windows text, and saved again."""
    with suppress(UnicodeError):
        return name.encode("cp1252").decode() != name
    return False


def _addresses(typed: Sequence[str]) -> list[str]:
    texts = [normalised(text).strip() for text in typed]
    bare = [re.sub(r"^[^<@]*<(.*)>$", r"\1", t) for t in texts if t.lower() not in _NOTHING]
    read = [read_address(word) for text in bare for word in re.split(r"[\s,;]+", text) if word]
    if not all(address and "." in address.partition("@")[2] for address in read):
        raise _BadRow("has an address that is not like ann@example.org. Mend it or leave it empty.")
    return list(filter(None, read))
