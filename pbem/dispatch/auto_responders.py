"""Stops answering an address that sends neither commands nor moves, in case it is a machine."""

from enum import Enum, auto

from pbem.club.accounts.addresses import is_proven_sender
from pbem.club.context import Club
from pbem.club.letters.suppression import mailbox, mailbox_key
from pbem.club.proof import proven_player
from pbem.club.rates import Rate
from pbem.store.mailboxes import Stopped
from pbem.store.players import Player


class Answering(Enum):
    AS_USUAL = auto()
    LAST_TIME = auto()
    NOT_AT_ALL = auto()


def _counted_as(club: Club, address: str, is_proven: bool) -> str:
    """Apart, so that forged mail cannot silence a player's own chat."""
    return mailbox_key(club, f"proven {address}" if is_proven else address)


def heard_command(club: Club, address: str, login: Player | None) -> None:
    for is_proven in (False, True):
        Rate.IDLE_MAILS.reset(club, _counted_as(club, address, is_proven))
    before = mailbox(club, address)
    after = before._replace(hard_bounces=0)
    if before.stopped != Stopped.UNSUBSCRIBED or is_proven_sender(club, login):
        after = after._replace(stopped=None)
    if after != before:
        club.store.mailboxes.save(after)


def heard_nothing(club: Club, address: str) -> Answering:
    """Counts a mail with neither a command nor a move, which may be an auto-responder's."""
    sender = _counted_as(club, address, bool(proven_player(club)))
    if Rate.IDLE_MAILS.full_until(club, sender):
        return Answering.NOT_AT_ALL
    Rate.IDLE_MAILS.tally(club, sender)
    if (own := mailbox(club, address)).stopped == Stopped.BOUNCING:
        club.store.mailboxes.save(own._replace(stopped=None, hard_bounces=0))
    return Answering.LAST_TIME if Rate.IDLE_MAILS.full_until(club, sender) else Answering.AS_USUAL


def last_warning(club: Club) -> str:
    return (
        f"That makes {club.settings.limits.idle_mails} mails in a row with neither a command nor"
        " a move. In case they come from a machine, more like them will be neither answered nor"
        " passed on for up to a day. Commands and moves still work, and end the silence."
    )
