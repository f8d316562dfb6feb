"""Acts on the bounce of a mail that we did send. Only "no such recipient" is an address's fault."""

import re

from pbem.club import problems
from pbem.club.clocks import lost_turns
from pbem.club.context import Club
from pbem.club.letters.suppression import count_hard_bounce, mailbox_key
from pbem.mail.inbound.bounce_reports import MOST_BYTES, Bounce, read_bounces
from pbem.mail.transport.refusals import Cause
from pbem.settings import DAY
from pbem.store.outbox import Delivery, DeliveryState

_OURS = (Cause.OUR_ACCOUNT, Cause.POLICY, Cause.TOO_LARGE)


def count_bounce(club: Club, raw: bytes) -> bool:
    """Returns whether it was a bounce of ours that had not been acted on yet."""
    domain, outbox = re.escape(club.settings.domain.encode()), club.store.outbox
    found = re.findall(rb"(?i)[<.]([a-z2-7]{16})@" + domain + b">", raw[:MOST_BYTES])[:10]
    uid = next(filter(outbox.deliveries_of, (uid.decode().lower() for uid in found)), None)
    if not uid or not (bounces := read_bounces(raw)):
        return False
    by_mailbox = {mailbox_key(club, bounce.address): bounce for bounce in bounces}
    with club.store.writing():
        deliveries = outbox.deliveries_of(uid)
        # Behind a forwarder, the address that failed is not the one that we wrote to.
        mildest = min(bounces, key=lambda bounce: bounce.cause == Cause.NO_SUCH_RECIPIENT)
        of_all = mildest if len(deliveries) == 1 or not mildest.address else None
        bounced = [
            (delivery, bounce)
            for delivery in deliveries
            if delivery.state in (DeliveryState.SENT, DeliveryState.WAITING)  # not yet marked
            and (bounce := by_mailbox.get(delivery.mailbox, of_all))
        ]
        for delivery, bounce in bounced:
            _act(club, delivery, bounce)
    return bool(bounced)


def _act(club: Club, delivery: Delivery, bounce: Bounce) -> None:
    reason = ": ".join(filter(None, [bounce.cause.value, bounce.words]))
    club.store.outbox.finish(delivery, DeliveryState.BOUNCED, club.now, reason)
    if bounce.cause == Cause.NO_SUCH_RECIPIENT:
        count_hard_bounce(club, delivery.mailbox)
        return
    # Any recipient can write a bounce, so it stops their own clock and never the club's.
    lost_turns.note(club, delivery, is_our_fault=bounce.cause in _OURS)
    if bounce.cause in _OURS:
        problems.report(
            club, problems.BOUNCES, f"mail {delivery.mail} came back, for {reason}", DAY
        )
