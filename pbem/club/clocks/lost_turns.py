"""A "your turn" that did not arrive: its clock stops until it has been written again."""

from pbem.club.clocks import fair_time, pauses
from pbem.club.context import Club
from pbem.settings import DAY, HOUR
from pbem.store.outbox import Blame, Delivery, DeliveryState, MailKind


def note(club: Club, delivery: Delivery, is_our_fault: bool) -> None:
    """Call it once the delivery is marked as failed or bounced, or its content is blamed."""
    store = club.store
    if delivery.kind != MailKind.TURN or not delivery.board:
        return
    mail, board = store.outbox.mail(delivery.mail), store.boards.find(delivery.board)
    clock = store.clocks.of(delivery.board)
    if not clock or not board or board.revision != mail.revision:
        return
    siblings = store.outbox.deliveries_of(mail.uid)
    states = {DeliveryState.FAILED if d.blame == Blame.CONTENT else d.state for d in siblings}
    if states & {DeliveryState.SENT, DeliveryState.WAITING}:  # to another of the player's addresses
        return
    # Anyone can write a bounce, so only a mail that never left can excuse its player.
    if is_our_fault and DeliveryState.BOUNCED not in states and clock.reminder == mail.uid:
        clock = clock._replace(is_excused=True)
    if not clock.resend_at and (clock.is_excused or clock.held < pauses.LONGEST_HOLD):
        # Up to the last tick. The next one gives back the time since.
        last = fair_time.keeper(club)
        believed_sent_for = last.ticked_at - (delivery.finished_at or club.now)
        clock = pauses.held_for(clock, min(believed_sent_for, last.running - clock.started))
        clock = clock._replace(resend_at=club.now + min(HOUR << min(clock.resends, 5), DAY))
    store.clocks.save(clock)
