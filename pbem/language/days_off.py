"""Reads how long a vacation is, and when it begins."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from pbem.errors import Code, Misunderstood
from pbem.language.dates import AmbiguousDateError, read_date

_DAYS = r"(?P<days>[0-9]{1,4})(?: ?(?:days?|d))?"
_FROM = r"(?:-{0,2}(?:from|starting(?: on| from)?|on)[ =])"
_FORMS = [
    re.compile(rf"(?:for )?{_DAYS}(?: {_FROM}?(?P<first>.+))?"),
    re.compile(rf"{_FROM}?(?P<first>.+?),? (?:for )?{_DAYS}"),
    re.compile(rf"(?:{_FROM}?(?P<first>.+) )?(?:to|until|till|through|-) (?P<last>.+)"),
]
_EXPECTED = "a number of days, off, off DATE, DAYS from DATE, or DATE to DATE"


class DaysOff(NamedTuple):
    days: int  # 0 ends a vacation
    first: date | None = None


def read_days_off(words: Sequence[str], today: date) -> DaysOff:
    text, expected, readings = " ".join(words).lower().rstrip("."), _EXPECTED, set[DaysOff]()
    text = re.sub(r"^off\b", "0 days", text)
    for match in filter(None, (form.fullmatch(text[:200]) for form in _FORMS)):
        try:
            readings.add(_reading(match.groupdict(), today))
        except AmbiguousDateError as error:
            expected = str(error)
        except ValueError as error:
            if expected == _EXPECTED:
                expected = str(error)
    if len(readings) > 1:
        expected = "words that cannot be read two ways, such as: 7 days from 14 July"
    elif readings:
        return readings.pop()
    raise Misunderstood(Code.BAD_ARGUMENT, f"A vacation needs {expected}.")


def _reading(parts: dict[str, str | None], today: date) -> DaysOff:
    first = read_date(parts["first"], today) if parts["first"] else None
    if last := parts.get("last"):
        days = (read_date(last, first or today) - (first or today)).days + 1
        if days < 1:
            raise ValueError("a last day that is not before its first")
        return DaysOff(days, first)
    return DaysOff(int(parts["days"] or 0), first)
