"""How much work each actor may cause in an hour. Nobody can spend another's allowance."""

import math
from typing import NamedTuple

from pbem.club import rates
from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.proof import proven_player
from pbem.club.rates import Rate
from pbem.settings import MINUTE
from pbem.store.players import Player

WORK = (
    Rate.REQUESTS,
    Rate.COMMANDS,
    Rate.DRAWINGS,
    Rate.MAILS,
    Rate.KILOBYTES,
    Rate.SIGNUPS,
    Rate.BOARDS,
    Rate.SEARCH_SECONDS,
)


class Payer(NamedTuple):
    key: str
    is_proven: bool


def payer_of(club: Club, login: Player | None = None) -> Payer | None:
    """None for the operator, and when limits are off."""
    if not rates.limits_apply(club.settings, club.actor):
        return None
    is_guest = isinstance(club.actor, Visitor) and club.actor.is_guest  # anyone can be a new one
    if not is_guest and (player := login.id if login else proven_player(club)):
        return Payer(str(player), is_proven=True)
    name = club.actor.client if isinstance(club.actor, Visitor) else club.sender or ""
    return Payer(keyed_digest(club.store, "payer", name.lower(), letters=16), is_proven=False)


def _percent(club: Club, payer: Payer) -> int:
    return 100 if payer.is_proven else club.settings.limits.unproven_percent


def used_up(club: Club, payer: Payer) -> list[Rate]:
    spent, percent = rates.last_hour(club, payer.key), _percent(club, payer)
    return [work for work in WORK if spent[work] >= (work.most(club, percent) or math.inf)]


def explained(club: Club, payer: Payer, work: Rate) -> str:
    until = work.full_until(club, payer.key, _percent(club, payer)) or club.now
    minutes = math.ceil((until - club.now) / MINUTE)
    whose = "Your allowance"
    if not payer.is_proven:
        whose = "The allowance for " + ("unproven mail" if club.sender else "visitors")
        whose += " from your address"
    return f"{whose} is used up for the next {minutes} minutes"
