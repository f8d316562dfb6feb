"""Stops answering an address that sends neither commands nor moves, in case it is a machine."""

from enum import Enum, auto

from pbem.club.accounts.addresses import is_proven_sender
from pbem.club.context import Club
from pbem.club.letters.suppression import mailbox
from pbem.club.proof import proven_player
from pbem.settings import DAY
from pbem.store.mailboxes import Stopped
from pbem.store.players import Player


class Answering(Enum):
    AS_USUAL = auto()
    LAST_TIME = auto()
    NOT_AT_ALL = auto()


def _counted_as(address: str, is_proven: bool) -> str:
    """Apart, so that forged mail cannot silence a player's own chat."""
    return f"proven {address}" if is_proven else address


def heard_command(club: Club, address: str, login: Player | None) -> None:
    for is_proven in (False, True):
        before = mailbox(club, _counted_as(address, is_proven))
        after = before._replace(idle_mails=0, hard_bounces=0)
        if before.stopped != Stopped.UNSUBSCRIBED or is_proven_sender(club, login):
            after = after._replace(stopped=None)
        if after != before:
            club.store.mailboxes.save(after)


def heard_nothing(club: Club, address: str) -> Answering:
    """Counts a mail with neither a command nor a move, which may be an auto-responder's."""
    name, most = _counted_as(address, bool(proven_player(club))), club.settings.limits.idle_mails
    box = mailbox(club, name)
    if box.idle_mails >= most:
        if _within_a_day(club, box.idle_at):
            return Answering.NOT_AT_ALL
        box = box._replace(idle_mails=0)
    club.store.mailboxes.save(box._replace(idle_mails=box.idle_mails + 1, idle_at=club.now))
    if (own := mailbox(club, address)).stopped == Stopped.BOUNCING:
        club.store.mailboxes.save(own._replace(stopped=None, hard_bounces=0))
    return Answering.LAST_TIME if box.idle_mails + 1 == most else Answering.AS_USUAL


def _within_a_day(club: Club, then: int | None) -> bool:
    return then is not None and abs(club.now - then) < DAY


def last_warning(club: Club) -> str:
    return (
        f"That makes {club.settings.limits.idle_mails} mails in a row with neither a command nor"
        " a move. In case they come from a machine, more like them will be neither answered nor"
        " passed on for a day. Commands and moves still work, and end the silence."
    )
