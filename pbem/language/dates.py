"""Reads a date in any spelling that can mean only one day."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_EXPECTED = "a date with its year, such as 2030-07-14 or 14-July-2030"
_PART = re.compile(r"([0-9]+)(?:st|nd|rd|th)?|([a-z]+)")


class AmbiguousDateError(ValueError):
    """Such as 3/4, which is in March or in April."""


def read_date(text: str, today: date | None = None) -> date:
    """With `today`, the year may be left out: it is then the next such day. Raises ValueError."""
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text.strip().lower())
    if today and text in ("today", "tomorrow"):
        return date.fromordinal(today.toordinal() + (text == "tomorrow"))
    parts = [number or word for number, word in _PART.findall(text[:60]) if word != "of"]
    years = [part for part in parts if part.isdigit() and len(part) == 4]
    rest = [part for part in parts if part not in years]
    if len(years) > 1 or len(rest) != 2 or not (years or today) or re.search(r"[^\w ./,-]", text):
        raise ValueError(_EXPECTED)
    is_year_first = bool(years) and parts[0] == years[0] and rest[0].isdigit() == rest[1].isdigit()
    readings = [rest] if is_year_first else [rest, rest[::-1]]
    days = {_day(month, day, years, today) for month, day in readings} - {None}
    if len(days) > 1:
        raise AmbiguousDateError(
            "a date that cannot be read two ways, such as 2030-07-04 or 4-July-2030"
        )
    if not (found := next(iter(days), None)):
        raise ValueError(_EXPECTED)
    return found


def _day(month: str, day: str, years: list[str], today: date | None) -> date | None:
    named = [n for n, name in enumerate(_MONTHS, 1) if len(month) > 2 and name.startswith(month)]
    for year in [*map(int, years)] or ([today.year, today.year + 1] if today else []):
        with suppress(ValueError, OverflowError):
            found = date(year, named[0] if named else int(month), int(day))
            if years or (today and found >= today):
                return found
    return None
