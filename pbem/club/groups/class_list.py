"""Reads the names and addresses in a class list. An error gives a row's number, not its words."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pbem.club.groups.columns import Layout, cell, find_header, find_layout, unused_addresses
from pbem.club.groups.spreadsheet import BadList, Row, read_sheets
from pbem.errors import Code, Misunderstood
from pbem.language.kinds import read_address
from pbem.language.words import listed, normalised, without_invisibles
from pbem.plurals import plural

MOST_NAMES, LONGEST_NAME = 500, 100
_MOST_TOLD = 20
_NO_ADDRESS = {"", "-", "--", "\u2013", "\u2014", "n/a", "na", "none", "null", "no", "?"}
# Sum is also a name, so it must stand alone or have a figure after it.
_FOOTER = re.compile(
    r"(grand )?(totals?|count|sum|gesamt|summe)\b(\W*$|.*[:\d])|end of |page \d|#\s", re.IGNORECASE
)
_BULLET = re.compile(r"(\d{1,3}[.)]|[-*\u2022])\s*(?=[^\W\d])|\d{1,3}\s+|'(?!t )")


class Pupil(NamedTuple):
    row: int
    name: str
    addresses: Sequence[str]


class ClassList(NamedTuple):
    pupils: list[Pupil]
    notes: list[str]  # what was left out


class _BadRow(Exception):
    """Its text completes "Row 3 ..."."""


def read_class_list(file: Path, sheet: str | None = None) -> ClassList:
    rows, notes = _chosen_sheet(read_sheets(file), sheet)
    layout, pupils, problems = find_layout(rows), list[Pupil](), list[str]()
    left_out = [row.number for row in layout.above]
    for row in layout.body:
        try:
            if pupil := _pupil(row, layout):
                pupils.append(pupil)
            else:
                left_out.append(row.number)
        except _BadRow as problem:
            problems.append(f"Row {row.number} {problem}")
    refuse_rows(problems)
    if not pupils:
        raise BadList("The list has no names.")
    if len(pupils) > MOST_NAMES:
        raise BadList(f"The list has over {MOST_NAMES} names. Split it into groups.")
    if left_out:
        which = f"{plural('row', len(left_out))} {listed(map(str, left_out))}"
        notes.append(f"Left out, as a title or a row with no name: {which}.")
    notes += [
        f"The addresses in column {column + 1} were left out. To use them, head it Email."
        for column in unused_addresses(layout)
    ]
    return ClassList(pupils, notes)


def read_name(typed: str) -> str:
    try:
        return _checked(_clean(typed))
    except _BadRow as problem:
        raise Misunderstood(Code.BAD_ARGUMENT, f"What you typed {problem}") from None


def refuse_rows(problems: Sequence[str]) -> None:
    if problems:
        more = [f"So do {len(problems) - _MOST_TOLD} more."] if len(problems) > _MOST_TOLD else []
        raise BadList("\n".join([*problems[:_MOST_TOLD], *more]))


def _chosen_sheet(sheets: dict[str, list[Row]], named: str | None) -> tuple[list[Row], list[str]]:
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
    """None for a row that has only its number, or is a rule or a footer."""
    whole = " ".join(filter(None, row.cells))
    parts = [cell(row, column) for column in layout.names]
    if not any(map(str.isalpha, whole)) and not re.search(r"[\d?=\ufffd]", "".join(parts)):
        return None
    if _FOOTER.match(" ".join(filter(None, parts)) or whole) and "@" not in whole:
        return None
    if layout.is_first_then_last and all(map(_is_east_asian, parts)):
        parts.reverse()
    typed = [cell(row, column) for column in layout.addresses]
    if layout.header and row.separator and any(row.cells[len(layout.header.cells) :]):
        if len(layout.header.cells) > 1:
            raise _BadRow("has more cells than the header. Put a name that has a comma in quotes.")
        parts = [f"{row.separator.strip()} ".join(filter(None, row.cells))]
    name = _joined(parts)
    if found := re.search(r"[\s,;]+[<(]?([^\s<(]+@[^\s>)]+)[>)]?$", name):  # Ann Lee <ann@...>
        name, typed = name[: found.start()], [*typed, found[1]]
    return Pupil(row.number, _checked(name), _addresses(typed))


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
    bare = [re.sub(r"^[^<@]*<(.*)>$", r"\1", t) for t in texts if t.lower() not in _NO_ADDRESS]
    read = [read_address(word) for text in bare for word in re.split(r"[\s,;]+", text) if word]
    if not all(address and "." in address.partition("@")[2] for address in read):
        raise _BadRow("has an address that is not like ann@example.org. Mend it or leave it empty.")
    return list(filter(None, read))
