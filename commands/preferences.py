"""How and when a player gets mail, and when their clocks run."""

import re
from datetime import date

from pbem.club.clocks import turn_clock, vacations
from pbem.club.clocks.local_time import iso, moment, zone_named, zone_of
from pbem.club.letters.digest import digest_day
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose, table
from pbem.errors import Code, Misunderstood
from pbem.games.registry import is_game, load_game
from pbem.language.days_off import read_days_off
from pbem.language.table import Command
from pbem.language.words import listed
from pbem.puzzles.collection import games_with_puzzles, has_puzzles

_SWITCH = "on", "off"
_CHOICES = {
    "format": ("text", "html"),
    "copies": _SWITCH,
    "digest": _SWITCH,
    "autovacation": _SWITCH,
}
_ANY_LEAP_YEAR = 2000  # to check a date's spelling before today is known


def _read_preferences(words: list[str]) -> dict[str, str]:
    chosen = {}
    for name, value in zip(words[::2], [*words[1::2], ""], strict=False):
        if name == "timezone" and not (value := zone_named(value) or ""):
            raise Misunderstood(
                Code.BAD_ARGUMENT,
                "A timezone is named after a city, such as Europe/Paris or America/New_York, so"
                " that summer time is right.",
            )
        if name == "puzzle":
            value = _read_puzzle(value)
        if name not in ("timezone", "puzzle") and value not in _CHOICES.get(name, ()):
            raise Misunderstood(
                Code.BAD_ARGUMENT,
                "You can set format text or html; copies, digest and autovacation on or off;"
                " puzzle to a game or off; and a timezone such as Europe/Paris.",
            )
        chosen[name] = value
    return chosen


def _read_puzzle(value: str) -> str:
    if value == "off":
        return value
    if is_game(value) and has_puzzles(load_game(value)):
        return load_game(value).name
    names = listed((game.name for game in games_with_puzzles()), "or")
    raise Misunderstood(
        Code.BAD_ARGUMENT, f"After puzzle comes off, or the game to have each morning: {names}."
    )


def _check_preferences(_: Command, words: list[str]) -> None:
    _read_preferences(words)


@command(
    "set USERID PASSWORD [WORDS ...]",
    "Shows or changes preferences: format text|html (text has no picture), copies on|off (of"
    " your own moves), digest on|off (all games, each morning), puzzle GAME|off (likewise),"
    " timezone Europe/Paris, and autovacation on|off (spends a day of vacation in place of a"
    " forfeit).",
    "set alice secret1 format text",
    shown_as="USERID PASSWORD [NAME VALUE ...]",
    mentions=["digest", "timezone", "autovacation"],
    writes=True,
    check=_check_preferences,
)
def set_preferences(call: Call, words: list[str]) -> Reply:
    club, player = call.club, call.player
    profile = club.store.profiles.of(player.id)
    chosen = {
        "format": player.format,
        "copies": "on" if player.copies else "off",
        "digest": "on" if profile.digest_day else "off",
        "puzzle": profile.puzzle_game or "off",
        "timezone": profile.timezone,
        "autovacation": "on" if profile.autovacation else "off",
    } | _read_preferences(words)
    player = player._replace(format=chosen["format"], copies=chosen["copies"] == "on")
    club.store.players.save_preferences(player)
    today = digest_day(club, chosen["timezone"]).isoformat()
    wants_puzzle = chosen["puzzle"] != "off"
    club.store.profiles.save(
        profile._replace(
            timezone=chosen["timezone"],
            autovacation=chosen["autovacation"] == "on",
            digest_day=(profile.digest_day or today) if chosen["digest"] == "on" else None,
            puzzle_game=chosen["puzzle"] if wants_puzzle else None,
            puzzle_day=(profile.puzzle_day or today) if wants_puzzle else None,
        )
    )
    heading = Prose(f"The preferences of {player.userid} are:")
    return say(f"preferences of {player.userid}", heading, table(chosen.items()), data=chosen)


def _check_days_off(_: Command, words: list[str]) -> None:
    if words:
        years = [int(year) for year in re.findall(r"(?<![0-9])2[0-9]{3}", " ".join(words))]
        read_days_off(words, date(min(years, default=_ANY_LEAP_YEAR), 1, 1))


@command(
    "vacation USERID PASSWORD [TEXT ...]",
    "Stops your clocks for some days, from now or from a date. off ends the one that is running,"
    " or else all that are booked. You can still move meanwhile.",
    "vacation alice secret1 10",
    shown_as="USERID PASSWORD [DAYS [from DATE] | DATE to DATE | off [DATE]]",
    writes=True,
    check=_check_days_off,
)
def vacation(call: Call, words: list[str]) -> Reply:
    club, player = call.club, call.player
    if words:
        days, first = read_days_off(words, vacations.today(club, player))
        if days:
            vacations.take(club, player, days, first)
        else:
            vacations.end(club, player, first)
    back_at, left = turn_clock.back_at(club, player.id), vacations.hours_left(club, player)
    zone = zone_of(club, player)
    booked = [each for each in vacations.coming(club, player) if each.starts_at > club.now]
    state = f"are stopped until {moment(back_at, zone)}" if back_at else "are running"
    in_words = vacations.left_in_words(club, player)
    lines = [f"The clocks of {player.userid} {state}. Vacation left this year: {in_words}."]
    lines += [f"Booked: {moment(b.starts_at, zone)} to {moment(b.ends_at, zone)}." for b in booked]
    spans = [{"from": iso(b.starts_at, zone), "until": iso(b.ends_at, zone)} for b in booked]
    data: dict[str, object] = {"on": bool(back_at), "days_left": left // 24, "hours_left": left}
    if spans:
        data["booked"] = spans
    return say(f"vacation of {player.userid}", *map(Prose, lines), data=data)
