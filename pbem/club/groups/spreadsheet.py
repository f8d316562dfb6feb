"""A text file or a workbook as rows of text."""

import csv
import io
import re

from pbem.club.groups.rows import MOST_ROWS, SAVE_AS, BadList, Row

MOST_BYTES = 5 << 20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_UTF8 = (
    'The file is not UTF-8 text, so names with accents would be misread. In Excel, save it as "CSV'
    ' UTF-8" or as .xlsx. In LibreOffice or Notepad, choose the encoding UTF-8 as you save.'
)


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOKS)


def read_sheets(content: bytes) -> dict[str, list[Row]]:
    """The rows that are not empty, by the sheet's name. A text file is one sheet, with no name."""
    if len(content) > MOST_BYTES:
        raise BadList(f"The file is over {MOST_BYTES >> 20} MB. Save the list by itself.")
    if content.startswith((b"%PDF", b"{\\rtf")):
        raise BadList(f"The file is a document. Paste the names into a spreadsheet. {SAVE_AS}")
    if is_workbook(content):
        from pbem.club.groups.workbooks import read_workbook  # its library is large

        sheets = read_workbook(content)
    else:
        sheets = {"": _text(content)}
    filled = {
        name: [row for row in rows if any(row.cells) or row.has_bad_formula]
        for name, rows in sheets.items()
    }
    return {name: rows for name, rows in filled.items() if rows}


def _text(content: bytes) -> list[Row]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadList(_NOT_UTF8) from None
    if text.count("\0") > len(text) / 10:  # UTF-16 with no byte order mark
        raise BadList(_NOT_UTF8)
    lines = io.StringIO(text.rstrip("\x1a"), newline=None).readlines()
    if len(lines) > MOST_ROWS:
        raise BadList(f"The file has over {MOST_ROWS:,} lines. Save the list by itself.")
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
