"""A player's days off, counted in the calendar year in which they begin."""

import math
from datetime import date, datetime, time

from pbem.club.clocks.local_time import date_of, zone_of
from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.plurals import counted
from pbem.settings import DAY, HOUR
from pbem.store.clocks import Vacation
from pbem.store.players import Player

_FURTHEST = 366 * DAY


def today(club: Club, player: Player) -> date:
    return date_of(club.now, zone_of(club, player))


def hours_left(club: Club, player: Player, year: int | None = None) -> int:
    """Only whole hours count, of all that has been taken or booked."""
    zone, year = zone_of(club, player), year or today(club, player).year
    taken = sum(
        vacation.ends_at - vacation.starts_at
        for vacation in club.store.clocks.vacations_of(player.id)
        if date_of(vacation.starts_at, zone).year == year
    )
    return max(0, (club.settings.vacation_days * DAY // HOUR) - taken // HOUR)


def left_in_words(club: Club, player: Player, year: int | None = None) -> str:
    days, hours = divmod(hours_left(club, player, year), DAY // HOUR)
    return counted(days, "day") + (f" and {counted(hours, 'hour')}" if hours else "")


def coming(club: Club, player: Player) -> list[Vacation]:
    """The one that is running, and those that are booked."""
    vacations = club.store.clocks.vacations_of(player.id)
    return [v for v in vacations if v.ends_at > max(v.starts_at, club.now)]


def take(club: Club, player: Player, days: int, first: date | None = None) -> None:
    """From now or a day's start, in place of any that it overlaps. Unused days are given back."""
    clocks, first = club.store.clocks, first or today(club, player)
    if first < today(club, player):
        raise Refusal(Code.NO_VACATION, "A vacation cannot begin in the past.")
    start = max(club.now, int(datetime.combine(first, time(), zone_of(club, player)).timestamp()))
    if start > club.now + _FURTHEST:
        raise Refusal(Code.NO_VACATION, "A vacation can be booked at most a year ahead.")
    clocks.cut_vacations(player.id, start, start + days * DAY)
    left = hours_left(club, player, first.year) * HOUR
    if days > math.ceil(left / DAY):  # the last day may be a short one
        when = "this year" if first.year == today(club, player).year else f"in {first.year}"
        most = left_in_words(club, player, first.year)
        raise Refusal(Code.NO_VACATION, f"You can take at most {most} more off {when}.")
    clocks.add_vacation(Vacation(player.id, start, start + min(days * DAY, left)))


def end(club: Club, player: Player, day: date | None = None) -> None:
    """The one that takes in that day. Without a day, the one that is running, or else all."""
    zone, chosen = zone_of(club, player), coming(club, player)
    if day:
        chosen = [
            each
            for each in chosen
            if date_of(each.starts_at, zone) <= day <= date_of(each.ends_at - 1, zone)
        ][-1:]
        if not chosen:
            raise Refusal(Code.NO_VACATION, f"You have no vacation on {day}.")
    elif chosen and chosen[0].starts_at <= club.now:
        chosen = chosen[:1]
    for each in chosen:
        club.store.clocks.cut_vacations(player.id, max(each.starts_at, club.now), each.ends_at)


def spend_a_day(club: Club, player: Player) -> bool:
    """In place of a forfeit, if the player has asked for that and has time left."""
    length = min(DAY, hours_left(club, player) * HOUR)
    if not club.store.profiles.of(player.id).autovacation or not length:
        return False
    until = min([club.now + length, *(booked.starts_at for booked in coming(club, player))])
    club.store.clocks.add_vacation(Vacation(player.id, club.now, until))
    return True
