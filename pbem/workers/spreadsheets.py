"""Reads a class list. A small workbook can ask for any amount of memory, so it gets a worker."""

from pbem.club.groups.rows import BadList, Row
from pbem.club.groups.spreadsheet import is_workbook, read_sheets
from pbem.workers import limited

_SECONDS, _MEGABYTES = 30, 512


def sheets_of(content: bytes) -> dict[str, list[Row]]:
    if not is_workbook(content):
        return read_sheets(content)
    try:
        return limited.call(read_sheets, (content,), _SECONDS, _MEGABYTES, lambda: False)
    except limited.GaveUp:
        raise BadList("The workbook is too large to read. Save the list by itself.") from None
