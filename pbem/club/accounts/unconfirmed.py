"""How much mail may go to addresses that nobody has confirmed, since a From can be forged."""

from typing import NamedTuple

from pbem.club.actors import SERVER
from pbem.club.context import Club
from pbem.club.rates import Rate, limits_apply


class Full(NamedTuple):
    setting: str
    until: int


def is_limited(club: Club, address: str) -> bool:
    if not limits_apply(club.settings) or address.lower() == club.settings.contact.lower():
        return False
    return not club.store.players.is_confirmed(address)


def _total(club: Club, mailbox: str, is_code: bool) -> Rate:
    """An address's first code in an hour comes out of a total that other mail cannot use."""
    is_first_code = is_code and not Rate.CONFIRMATIONS.count(club, mailbox)
    return Rate.CONFIRMATIONS if is_first_code else Rate.TO_ALL_UNCONFIRMED


def full_limit(club: Club, mailbox: str, is_code: bool) -> Full | None:
    club = club._replace(actor=SERVER)  # it is the server that sends, whoever asks
    total = _total(club, mailbox, is_code)
    for rate, subject in ((Rate.TO_UNCONFIRMED, mailbox), (total, "")):
        if until := rate.full_until(club, subject):
            return Full(rate.setting, until)
    until = Rate.SENT.full_until(club, total.setting, club.settings.limits.unconfirmed_percent)
    return Full("unconfirmed_percent", until) if until else None


def tally(club: Club, mailbox: str, is_code: bool) -> None:
    total = _total(club, mailbox, is_code)
    total.tally(club)
    Rate.SENT.tally(club, total.setting)
    Rate.TO_UNCONFIRMED.tally(club, mailbox)
    if total == Rate.CONFIRMATIONS:
        total.tally(club, mailbox)
