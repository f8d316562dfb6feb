"""Times as a player reads them."""

from datetime import UTC, date, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from pbem.club.context import Club
from pbem.settings import DAY, HOUR, MINUTE
from pbem.store.players import Player


@cache
def _zone_names() -> dict[str, str]:
    """Whole names and cities, in lower case. Etc/GMT+1 is an hour behind, so is left out."""
    names = sorted(name for name in available_timezones() if "/" in name or name.isupper())
    regions = [name for name in names if not name.startswith(("Etc/", "US/")) and "/" in name]
    cities = [name.rpartition("/")[2].lower() for name in regions]
    by_city = {c: name for c, name in zip(cities, regions, strict=True) if cities.count(c) == 1}
    return by_city | {name.lower(): name for name in names if not name.startswith("Etc/GMT")}


def zone_named(text: str) -> str | None:
    return _zone_names().get(text.lower())


def zone_of(club: Club, player: Player | int | None) -> tzinfo:
    if player is None:
        return UTC
    name = club.store.profiles.of(player if isinstance(player, int) else player.id).timezone
    return UTC if name == "UTC" else ZoneInfo(name)


def moment(seconds: int, zone: tzinfo = UTC) -> str:
    when = datetime.fromtimestamp(seconds, zone)
    return f"{day_in_words(when.date())}, {when:%H:%M %Z}"


def date_of(seconds: int, zone: tzinfo = UTC) -> date:
    return datetime.fromtimestamp(seconds, zone).date()


def day_of(seconds: int, zone: tzinfo = UTC) -> str:
    return day_in_words(date_of(seconds, zone))


def day_in_words(day: date | str) -> str:
    """A day that is stored, or is in a command's data, is text such as 2030-07-04."""
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return f"{day.day} {day:%b %Y}"


def timestamp(seconds: int) -> str:
    """For the operator's tables, where it sorts."""
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M %Z")


def iso(seconds: int | None, zone: tzinfo) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, zone).isoformat()


def duration(seconds: int) -> str:
    """Rounded down, in its two largest units."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    parts = [(days, "d"), (hours, "h")] if days else [(hours, "h"), (minutes, "m")]
    return " ".join(f"{count}{unit}" for count, unit in parts if count) or "0m"


def length_in_words(seconds: int) -> str:
    """Exactly, in days or else in hours."""
    count, unit = (seconds / HOUR, "hour") if seconds % DAY else (seconds // DAY, "day")
    return f"{count:g} {unit}" if count == 1 else f"{count:g} {unit}s"
