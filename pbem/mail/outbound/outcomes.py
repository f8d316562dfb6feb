"""Records how a try went. A failure falls on what it is about, and on nothing else."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from pbem.club import problems
from pbem.club.clocks import lost_turns
from pbem.club.context import Club
from pbem.club.letters.suppression import count_hard_bounce
from pbem.mail.outbound import quotas
from pbem.mail.transport.interface import Failure, Fault
from pbem.settings import DAY
from pbem.store.fingerprints import Fingerprint
from pbem.store.outbox import LONGEST_WAIT, Blame, Delivery, DeliveryState

log = logging.getLogger("pbem")

GIVE_UP_AFTER = 5 * DAY
_FEWEST_TRIES = 5  # so that a clock that jumps ahead gives up on nothing new
_SHORTEST_WAIT = 5
_OF_THE_ACCOUNT = (Fault.ACCOUNT, Fault.LIKELY_ACCOUNT)
_DOUBTFUL = (Fault.LIKELY_ACCOUNT, Fault.UNKNOWN)
_FINAL = (Fault.TOO_LARGE, Fault.NO_SUCH_ADDRESS)


class Outcome(NamedTuple):
    delivery: Delivery
    failure: Failure | None
    is_unconfirmed: bool
    fingerprint: Fingerprint | None = None  # by which a quote of the mail will be known


def record(club: Club, outcomes: Sequence[Outcome]) -> None:
    has_gone = not all(outcome.failure for outcome in outcomes)
    if has_gone:
        club.store.outbox.blame_recipients()
    for fingerprint in dict.fromkeys(o.fingerprint for o in outcomes if not o.failure):
        if fingerprint:
            club.store.fingerprints.add(fingerprint, club.now)
    for delivery, failure, is_unconfirmed, _ in outcomes:
        if failure:
            _failed(club, delivery, failure, has_gone)
            continue
        club.store.outbox.finish(delivery, DeliveryState.SENT, club.now)
        quotas.tally(club, delivery, is_unconfirmed)
    if not outcomes[-1].failure:
        _mail_flows(club)


def _mail_flows(club: Club) -> None:
    """One mail has gone, so whatever still fails does so for a reason of its own."""
    topics = [topic for topic in (problems.RELAY, problems.ACCOUNT) if problems.stands(club, topic)]
    if topics or club.store.outbox.has_relay_fault():
        club.store.outbox.clear_relay_faults()
        club.store.outbox.wake_all()
    for topic in topics:
        problems.clear(club, topic)


def _failed(club: Club, delivery: Delivery, failure: Failure, other_has_gone: bool) -> None:
    outbox, fault, reason = club.store.outbox, failure.fault, failure.reason
    if not outbox.is_waiting(delivery):  # dropped while it was being tried
        return
    blame = _blame(delivery, failure, other_has_gone)
    if delivery.format == "html" and (fault == Fault.TOO_LARGE or blame == Blame.CONTENT):
        log.warning("mail %d will be tried as plain text: %s", delivery.mail, reason)
        outbox.make_plain(delivery.mail)
        return
    failing_for, is_news = club.now - (delivery.failing_at or club.now), not delivery.attempts
    if topic := _topic(club, delivery, fault, blame):
        club.store.clocks.note_fault()
        is_news = problems.report(club, topic, reason)
    if fault != Fault.WAY_OUT:
        problems.clear(club, problems.RELAY)
    wait = min(max(failing_for // 2, _SHORTEST_WAIT), LONGEST_WAIT)
    outbox.retry(delivery, club.now, club.now + wait, reason, bool(topic))
    outbox.set_blame(delivery, blame, failure.reply_code)
    if fault in _FINAL or (failing_for >= GIVE_UP_AFTER and delivery.attempts >= _FEWEST_TRIES):
        is_recipients = fault == Fault.FOR_NOW or blame == Blame.RECIPIENT
        _give_up(club, delivery, failure, is_ours=not is_recipients)
    elif blame == Blame.CONTENT and delivery.blame != Blame.CONTENT:
        _note_loss(club, delivery, reason, is_ours=True)  # a turn is written anew, with no comment
    elif is_news:
        log.warning("mail %d will be tried again: %s", delivery.mail, reason)


def _blame(delivery: Delivery, failure: Failure, other_has_gone: bool) -> Blame | None:
    """A refusal that stays the same although other mail has gone is not about us after all."""
    if failure.fault not in _DOUBTFUL:
        return None
    was_its_own = delivery.blame in (Blame.RECIPIENT, Blame.CONTENT)
    if was_its_own and failure.reply_code == delivery.reply_code:
        return Blame.CONTENT if failure.refuses_content else Blame.RECIPIENT
    return Blame.RECIPIENT if other_has_gone else Blame.UNDECIDED


def _topic(club: Club, delivery: Delivery, fault: Fault, blame: Blame | None) -> str | None:
    """The problem, if it is the whole club's."""
    if fault == Fault.WAY_OUT:
        return problems.RELAY
    if blame in (Blame.RECIPIENT, Blame.CONTENT):
        return None
    meets_two = fault == Fault.UNKNOWN and club.store.outbox.has_undecided_besides(delivery.mailbox)
    return problems.ACCOUNT if meets_two or fault in _OF_THE_ACCOUNT else None


def _give_up(club: Club, delivery: Delivery, failure: Failure, is_ours: bool) -> None:
    log.warning("mail %d given up: %s", delivery.mail, failure.reason)
    club.store.outbox.finish(delivery, DeliveryState.FAILED, club.now, failure.reason)
    if failure.fault == Fault.NO_SUCH_ADDRESS:
        count_hard_bounce(club, delivery.mailbox)
    else:
        _note_loss(club, delivery, failure.reason, is_ours)


def _note_loss(club: Club, delivery: Delivery, reason: str, is_ours: bool) -> None:
    lost_turns.note(club, delivery, is_our_fault=is_ours)
    problems.report(club, problems.FAILED_MAIL, f"mail {delivery.mail}: {reason}", DAY)
