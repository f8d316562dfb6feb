"""A CSV, text or xlsx file as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pbem.errors import Code, Refusal

_MOST_BYTES, _MOST_UNPACKED = 5 << 20, 30 << 20
_MOST_ROWS, _MOST_COLUMNS = 20_000, 200
_SAVE_AS = 'Save it as "Excel Workbook (.xlsx)" or as "CSV UTF-8".'
_NOT_UTF8 = (
    'The file is not UTF-8 text, so names with accents would be misread. In Excel, save it as "CSV'
    ' UTF-8" or as .xlsx. In LibreOffice or Notepad, choose the encoding UTF-8 as you save.'
)


class BadList(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(Code.BAD_LIST, f"Nothing has been imported.\n{message}")


class Row(NamedTuple):
    number: int
    cells: list[str]
    separator: str = ""  # none in a workbook


def read_sheets(file: Path) -> dict[str, list[Row]]:
    """The rows that are not empty, by the sheet's name. A text file is one sheet, with no name."""
    try:
        with file.open("rb") as opened:
            content = opened.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BadList(f"{file} cannot be read: {error.strerror}.") from None
    if len(content) > _MOST_BYTES:
        raise BadList(f"The file is over {_MOST_BYTES >> 20} MB. Save the list by itself.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadList(f"The file is an old .xls workbook, or has a password. {_SAVE_AS}")
    if content.startswith((b"%PDF", b"{\\rtf")):
        raise BadList(f"The file is a document. Paste the names into a spreadsheet. {_SAVE_AS}")
    sheets = _workbook(content) if content.startswith(b"PK\x03\x04") else {"": _text(content)}
    filled = {name: [row for row in rows if any(row.cells)] for name, rows in sheets.items()}
    return {name: rows for name, rows in filled.items() if rows}


def _text(content: bytes) -> list[Row]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadList(_NOT_UTF8) from None
    if text.count("\0") > len(text) / 10:  # UTF-16 with no byte order mark
        raise BadList(_NOT_UTF8)
    lines = io.StringIO(text.rstrip("\x1a"), newline=None).readlines()
    if len(lines) > _MOST_ROWS:
        raise BadList(f"The file has over {_MOST_ROWS:,} lines. Save the list by itself.")
    if lines and (declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0])):
        return _split(["\n", *lines[1:]], declared[1])
    return _split(lines, _separator(lines))


def _separator(lines: list[str]) -> str:
    """A comma is also found within names, so any other wins if it is on most lines."""
    bare = [re.sub(r'"[^"]*"', "x", line).rstrip("\n") for line in lines if line.strip()]
    counts = {mark: sum(mark in line for line in bare) for mark in "\t;|,"}
    return next(mark for mark, count in counts.items() if 2 * count >= max(counts.values()))


def _split(lines: list[str], separator: str) -> list[Row]:
    reader, rows = csv.reader(lines, delimiter=separator, skipinitialspace=True), list[Row]()
    number = 1
    try:
        for cells in reader:
            # A quote that is never closed takes in the rows after it.
            if any("\n" in cell for cell in cells):
                list(csv.reader(lines[number - 1 : reader.line_num], reader.dialect, strict=True))
            rows.append(Row(number, [cell.strip() for cell in cells], separator))
            number = reader.line_num + 1
    except csv.Error:
        raise BadList(f'Row {number} has a " that is not closed.') from None
    return rows


def _workbook(content: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    try:
        if sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(content)).filelist) > _MOST_UNPACKED:
            raise BadList("The workbook is very large. Save the list by itself.")
        with warnings.catch_warnings(action="ignore"):  # of styles and features that it drops
            values, formulas = (
                load_workbook(io.BytesIO(content), read_only=True, data_only=data_only).worksheets
                for data_only in (True, False)
            )
            return {
                sheet.title: _sheet_rows(sheet, typed)
                for sheet, typed in zip(values, formulas, strict=True)
                if sheet.sheet_state == "visible"
            }
    except BadList:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadList(f"The file is damaged, or is not an xlsx workbook. {_SAVE_AS}") from None


def _sheet_rows(values: Any, formulas: Any) -> list[Row]:
    def cells(sheet: Any) -> Any:
        sheet.reset_dimensions()  # some programs record too small a size
        return (row[:_MOST_COLUMNS] for row in sheet.iter_rows())

    rows = []
    both = zip(cells(values), cells(formulas), strict=True)
    for number, (shown, typed) in enumerate(islice(both, 2**20), 1):
        texts = [_cell_text(*pair) for pair in zip(shown, typed, strict=True)]
        if any(texts):
            rows.append(Row(number, texts))
        if len(rows) > _MOST_ROWS:
            raise BadList(f"A sheet has over {_MOST_ROWS:,} rows. Save the list by itself.")
    return rows


def _cell_text(shown: Any, typed: Any) -> str:
    """A formula that was saved with no result stands for itself, so that it is noticed."""
    if shown.value is None:
        return "=" if typed.data_type == "f" and shown.data_type == "n" else ""
    return str(shown.value).strip()
