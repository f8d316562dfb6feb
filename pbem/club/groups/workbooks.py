"""An xlsx, xls or ods workbook as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple
from xml.etree import ElementTree

import xlrd
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from pbem.club.groups.rows import MOST_ROWS, SAVE_AS, BadList, Row

_MOST_UNPACKED, _MOST_COLUMNS = 30 << 20, 200
_LARGE = "The workbook is very large. Save the list by itself."
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class _Unseen(NamedTuple):
    """What calamine does not tell about a sheet."""

    hidden_rows: set[int]
    unfinished_rows: set[int]  # with a formula that was saved without its result


def read_workbook(content: bytes) -> dict[str, list[Row]]:
    """calamine takes memory for every empty cell between two full ones, so use a worker."""
    try:
        is_zip = zipfile.is_zipfile(io.BytesIO(content))
        unseen = dict(_unseen(content)) if is_zip else {}  # first, as it refuses a zip bomb
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if not is_zip:
            unseen = dict(_unseen_in_xls(content))
        shown = [it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible]
        return {
            name: _rows(book.get_sheet_by_name(name, load_merged_cells=False), unseen.get(name))
            for name in shown
        }
    except BadList:
        raise
    except PasswordError:
        raise BadList("The workbook has a password. Save a copy without one.") from None
    except Exception:  # whatever the zip, XML and workbook readers raise
        raise BadList(f"The file is damaged, or is not a workbook. {SAVE_AS}") from None


def _rows(sheet: CalamineSheet, unseen: _Unseen | None) -> list[Row]:
    hidden, unfinished = unseen or _Unseen(set(), set())
    if sheet.end and sheet.end[0] >= MOST_ROWS:
        raise BadList(f"A sheet has over {MOST_ROWS:,} rows. Save the list by itself.")
    found = dict(enumerate(sheet.to_python(skip_empty_area=False), 1))
    rows = []
    for number in sorted({*found, *unfinished}):
        cells = [_text(value) for value in found.get(number, ())[:_MOST_COLUMNS]]
        rows.append(Row(number, cells, "", number in hidden, number in unfinished))
    return rows


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip()


def _unseen(content: bytes) -> Iterator[tuple[str, _Unseen]]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(file.file_size for file in archive.filelist) > _MOST_UNPACKED:
        raise BadList(_LARGE)

    def parsed(name: str) -> ElementTree.Element:
        return ElementTree.fromstring(archive.read(name))

    if "content.xml" in archive.namelist():
        for table in parsed("content.xml").iter(f"{_ODS_TABLE}table"):
            yield table.get(f"{_ODS_TABLE}name", ""), _unseen_in_ods(table)
    elif "xl/workbook.xml" in archive.namelist():
        targets = {r.get("Id"): r.get("Target", "") for r in parsed("xl/_rels/workbook.xml.rels")}
        for sheet in parsed("xl/workbook.xml").iterfind(".//{*}sheet"):
            [id] = (value for key, value in sheet.items() if key.endswith("}id"))
            path = "xl/" + re.sub("^/?xl/", "", targets[id])
            yield sheet.get("name", ""), _unseen_in_xlsx(parsed(path))


def _unseen_in_xls(content: bytes) -> Iterator[tuple[str, _Unseen]]:
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        hidden = {index + 1 for index, row in sheet.rowinfo_map.items() if row.hidden}
        yield sheet.name, _Unseen(hidden, set())


def _unseen_in_xlsx(sheet: ElementTree.Element) -> _Unseen:
    unseen, number = _Unseen(set(), set()), 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        if number > MOST_ROWS and row.find("{*}c/*") is not None:
            raise BadList(_LARGE)
        if row.get("hidden") in ("1", "true"):
            unseen.hidden_rows.add(number)
        for cell in row.iterfind("{*}c/{*}f/.."):
            if cell.get("t") == "e" or not (cell.findtext("{*}v") or cell.get("t") == "str"):
                unseen.unfinished_rows.add(number)
    return unseen


def _unseen_in_ods(table: ElementTree.Element) -> _Unseen:
    hidden, numbers = set[int](), count(1)
    for row in table.iter(f"{_ODS_TABLE}table-row"):
        repeats = min(int(row.get(f"{_ODS_TABLE}number-rows-repeated", 1)), MOST_ROWS)
        these = [next(numbers) for _ in range(repeats)]
        if these[0] > MOST_ROWS:
            break
        if row.get(f"{_ODS_TABLE}visibility", "visible") != "visible":
            hidden.update(these)
    return _Unseen(hidden, set())
