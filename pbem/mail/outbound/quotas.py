"""Shares out the provider's quota, and holds mail to the limits for unconfirmed addresses."""

import logging

from pbem.club import problems
from pbem.club.accounts import unconfirmed
from pbem.club.clocks.local_time import moment
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.letter import server_letter
from pbem.club.rates import Rate, limits_apply
from pbem.drawing import Prose
from pbem.settings import DAY, HOUR
from pbem.store.outbox import LONGEST_WAIT, Blame, Delivery, DeliveryState, Mail, MailKind, Role

log = logging.getLogger("pbem")

_CODES_WAIT_FOR = 2 * HOUR  # or forged requests would keep an address's limit full for days
_NEARLY_ALL_PERCENT = 80
# Subjects of Rate.SENT: all mail, and that which may not use the reserve.
_ALL, _REST = "", "rest"


def hold_back(
    club: Club, mail: Mail, delivery: Delivery, is_unconfirmed: bool
) -> DeliveryState | None:
    """What has been done with it, if it may not go now."""
    if is_unconfirmed and (state := _hold_unconfirmed(club, delivery)):
        return state
    if not club.settings.limits.sent_per_day:
        return None
    if _may_use_reserve(club, mail, delivery):
        return _hold_urgent(club, delivery)
    return _hold_other(club, mail, delivery)


def tally(club: Club, delivery: Delivery, is_unconfirmed: bool) -> None:
    """For a mail that has gone."""
    if is_unconfirmed:
        unconfirmed.tally(club, delivery.mailbox, delivery.kind == MailKind.CODE)
    if not club.settings.limits.sent_per_day:
        return
    mail = club.store.outbox.mail(delivery.mail)
    Rate.SENT.tally(club, _ALL)
    if _may_use_reserve(club, mail, delivery):
        Rate.SENT.tally(club, _urgent_mail_to(delivery))
        Rate.SENT.tally(club, _turn(mail, delivery))
        return
    Rate.SENT.tally(club, _REST)
    if payer := _payer(club, mail, delivery):
        Rate.SENT.tally(club, payer)


def _may_use_reserve(club: Club, mail: Mail, delivery: Delivery) -> bool:
    if mail.kind == MailKind.TURN:  # of which chat and offers can make any number
        return not (mail.payer and Rate.SENT.count(club, _turn(mail, delivery)))
    is_for_contact = delivery.address.lower() == club.settings.contact.lower()
    is_alert = is_for_contact and mail.kind == MailKind.OTHER and not (mail.payer or mail.role)
    return is_alert or mail.kind == MailKind.CODE


def _turn(mail: Mail, delivery: Delivery) -> str:
    return f"turn {mail.board} {mail.revision} {delivery.mailbox}"


def _urgent_mail_to(delivery: Delivery) -> str:
    return f"urgent {delivery.mailbox}"


def _payer(club: Club, mail: Mail, delivery: Delivery) -> str | None:
    """Whoever caused the mail pays, so that nobody can spend another's share."""
    if not limits_apply(club.settings):
        return None
    return mail.payer or (delivery.mailbox if mail.role == Role.ANSWER else None)


def _percents(club: Club) -> tuple[float, float]:
    """Of the quota: the rest beside the reserve, and one player's share of that."""
    limits = club.settings.limits
    rest = max(0, 100 - limits.reserve_percent)
    return rest, rest * limits.player_percent / 100


def _hold_unconfirmed(club: Club, delivery: Delivery) -> DeliveryState | None:
    is_code = delivery.kind == MailKind.CODE
    if not (full := unconfirmed.full_limit(club, delivery.mailbox, is_code)):
        return None
    is_stale = is_code and club.now - delivery.created_at > _CODES_WAIT_FOR
    if delivery.kind == MailKind.OTHER or (
        is_stale and full.setting == Rate.TO_UNCONFIRMED.setting
    ):
        reason = f"the address is unconfirmed, and limits.{full.setting} was reached"
        return _drop(club, delivery, reason)
    return _hold(club, delivery, full.until)


def _hold_urgent(club: Club, delivery: Delivery) -> DeliveryState | None:
    """The end of the quota is for those who have had little, or one keen player could use it."""
    until = Rate.SENT.full_until(club, _ALL)
    is_nearly_used = Rate.SENT.full_until(club, _ALL, _NEARLY_ALL_PERCENT)
    if is_nearly_used and not until and limits_apply(club.settings):
        until = Rate.SENT.full_until(club, _urgent_mail_to(delivery), _percents(club)[1])
    if not until:
        return None
    _report(club)
    return _hold(club, delivery, until)


def _hold_other(club: Club, mail: Mail, delivery: Delivery) -> DeliveryState | None:
    (rest, share), payer = _percents(club), _payer(club, mail, delivery)

    def full_until(fraction: float) -> tuple[int | None, int | None]:
        """For the club, and for the payer."""
        common = Rate.SENT.full_until(club, _ALL, 100 * fraction)
        common = common or Rate.SENT.full_until(club, _REST, rest * fraction)
        return common, Rate.SENT.full_until(club, payer, share * fraction) if payer else None

    if mail.role == Role.COPY and any(full_until(0.5)):
        return _drop(club, delivery, "it is the sender's own copy, and limits.sent_per_day is low")
    if mail.role == Role.PUZZLE and any(full_until(0.5)):
        return _drop(club, delivery, "it is a daily puzzle, and limits.sent_per_day is low")
    common, own = full_until(1)
    if own and mail.role == Role.ANSWER:
        _tell_of_share(club, delivery, own)
        return _drop(club, delivery, "its sender has had their share of limits.sent_per_day")
    if not (until := common or own):
        return None
    with club.store.writing():
        if common:
            _report(club)
        if not Rate.SENT.full_until(club, _ALL):  # so a turn mail behind it may pass
            club.store.outbox.set_blame(delivery, Blame.QUOTA, None)
        return _hold(club, delivery, until)


def _report(club: Club) -> None:
    """It stands for a day, so that a club that fills its quota daily is told once."""
    problems.report(club, problems.QUOTA, "mail has had to wait for limits.sent_per_day", DAY)


def _tell_of_share(club: Club, delivery: Delivery, until: int) -> None:
    letter = server_letter(
        "no more answers today",
        Prose(
            "This server may send only so much mail in a day, and commands from your address have"
            f" had their share (limits.player_percent). Until {moment(until)} they are still run,"
            " but get no answer. You still get a mail whenever it is your turn."
        ),
        Prose("To have many commands answered in one mail, send them with the Subject: multiple"),
    )
    with club.store.writing():
        if Rate.TOLD_OF_SHARE.is_first(club, delivery.mailbox):
            sending.warn(club, delivery.address, letter)


def _drop(club: Club, delivery: Delivery, reason: str) -> DeliveryState:
    log.warning("mail %d not sent: %s", delivery.mail, reason)
    with club.store.writing():
        club.store.outbox.finish(delivery, DeliveryState.DROPPED, club.now, reason)
    return DeliveryState.DROPPED


def _hold(club: Club, delivery: Delivery, until: int) -> DeliveryState:
    with club.store.writing():
        club.store.outbox.hold(delivery, min(until, club.now + LONGEST_WAIT))
    return DeliveryState.WAITING
