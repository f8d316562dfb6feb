"""How much work each actor may cause in an hour. Nobody can spend another's allowance."""

import math
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.proof import proven_player
from pbem.settings import HOUR, MINUTE
from pbem.store.allowances import Spending
from pbem.store.players import Player


class Work(StrEnum):
    """Each value is a setting."""

    REQUESTS = "player_mails_per_hour"
    COMMANDS = "commands_per_hour"
    DRAWINGS = "drawings_per_hour"
    MAILS = "mails_caused_per_hour"
    KILOBYTES = "kilobytes_per_hour"
    SIGNUPS = "signups_per_hour"
    BOARDS = "boards_per_hour"
    SEARCH_SECONDS = "search_seconds_per_hour"


class Payer(NamedTuple):
    key: str
    is_proven: bool


def payer_of(club: Club, login: Player | None = None) -> Payer | None:
    """None for the operator, and when limits are off."""
    if club.is_operator or not club.settings.rate_limits:
        return None
    if player := login.id if login else proven_player(club):
        return Payer(str(player), is_proven=True)
    name = club.actor.client if isinstance(club.actor, Visitor) else club.sender or ""
    return Payer(keyed_digest(club.store, "payer", name.lower(), letters=16), is_proven=False)


def spending(club: Club, payer: Payer) -> Spending:
    """A payer's hour begins with its first work."""
    found = club.store.allowances.find(payer.key)
    return found if found and abs(club.now - found.since) < HOUR else Spending(club.now, Counter())


def used_up(club: Club, payer: Payer) -> list[Work]:
    spent, limits = spending(club, payer).spent, club.settings.limits
    percent = 100 if payer.is_proven else limits.unproven_percent
    return [work for work in Work if spent[work] * 100 >= getattr(limits, work) * percent]


def charge(club: Club, payer: Payer, amounts: Mapping[str, int]) -> None:
    now = spending(club, payer)
    club.store.allowances.save(payer.key, now._replace(spent=now.spent + Counter(amounts)))


def explained(club: Club, payer: Payer, work: Work) -> str:
    minutes = math.ceil((spending(club, payer).since + HOUR - club.now) / MINUTE)
    whose = "Your allowance"
    if not payer.is_proven:
        whose = "The allowance for " + ("unproven mail" if club.sender else "visitors")
        whose += " from your address"
    return f"{whose} is used up for the next {minutes} minutes (limits.{work})"
