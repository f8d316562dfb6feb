"""A tournament's table as CSV."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

from pbem.club.tournaments import tables
from pbem.club.tournaments.standings import Crosstable
from pbem.language.words import normalised

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet reads as a formula, a truth value, a number or a date, even between quotes.
_NOT_TEXT = re.compile(
    rf"[=+@\s0-9-].*|true|false|(?:{_MONTHS})[a-z]*[ .-]*[0-9][0-9 ,.-]*", re.DOTALL | re.IGNORECASE
)


def columns_and_rows(
    crosstable: Crosstable, names: Mapping[str, str]
) -> tuple[list[str], list[list[object]]]:
    """There is a column of real names if any player has one."""
    real = {s.entrant.userid: names.get(s.entrant.userid, "") for s in crosstable.standings}
    has_names = any(real.values())
    headings, rows = list[str](), list[list[object]]()
    for standing in crosstable.standings:
        figures, entrant = tables.figures(crosstable.tournament.format, standing), standing.entrant
        headings, games = [*figures], tables.games_words(crosstable, standing)
        values = ["" if v is None else int(v) if v == int(v) else v for v in figures.values()]
        who = [entrant.userid, real[entrant.userid]] if has_names else [entrant.userid]
        rows.append([entrant.section, standing.place, *who, *values, games])
    who = ["Player", "Name"] if has_names else ["Player"]
    return ["Section", "Place", *who, *headings, "Games"], rows


def as_csv(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) for cell in row] for row in [columns, *rows])
    return text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(normalised(cell)) else cell
