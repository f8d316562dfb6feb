"""Which mail goes next.

Turn mails and codes go first, and within each class players take turns. All unconfirmed addresses
count as one player, since anyone can make up more. Addresses whose mail is being put off come
last. One board's mails to one address keep their order.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import islice

from pbem.store.outbox import Blame, Delivery, MailKind, Outbox

_URGENT_KINDS = (MailKind.TURN, MailKind.CODE)
_URGENT, _USUAL, _PUT_OFF = range(3)

_NOBODY = 0  # the owner of every unconfirmed address

_Thread = tuple[str, int]


def _thread(delivery: Delivery) -> _Thread:
    """A mail about no board is in a thread of its own, and so is one that may wait for days."""
    if delivery.blame in (Blame.CONTENT, Blame.QUOTA):
        return delivery.mailbox, -delivery.id
    return delivery.mailbox, delivery.board or -delivery.id


class Queue:
    """Of all that is due. `served` counts each player's turns so far."""

    def __init__(self, outbox: Outbox, now: int, served: Counter[int]) -> None:
        self._served = served
        self._threads: dict[_Thread, deque[int]] = defaultdict(deque)
        self._mails: dict[int, list[Delivery]] = defaultdict(list)
        self._put_off = set(outbox.mailboxes_put_off())
        self._waiting = {delivery.id: delivery for delivery in outbox.in_due_threads(now)}
        self._owners, self._now = outbox.confirmed_owners(), now
        for delivery in self._waiting.values():
            self._threads[_thread(delivery)].append(delivery.id)
            if delivery.is_due(now):
                self._mails[delivery.mail].append(delivery)
        self._coming = deque(self._ranked())

    def __iter__(self) -> Iterator[list[Delivery]]:
        """Each mail's deliveries, but for those behind one that is not `done`."""
        while self._coming:
            mail = self._coming.popleft()
            ready = [d for d in self._mails[mail] if self._threads[_thread(d)][0] == d.id]
            if ready:
                self._served[self._reader(mail)] += 1
                yield ready

    def coming(self, count: int) -> list[Delivery]:
        """A delivery of each of the next mails."""
        return [self._mails[mail][0] for mail in islice(self._coming, count)]

    def done(self, delivery: Delivery) -> None:
        self._threads[_thread(delivery)].popleft()

    def blocked(self) -> list[tuple[Delivery, int]]:
        """Those that are due but stand behind one that is not, each with that one's time."""
        due = (delivery for deliveries in self._mails.values() for delivery in deliveries)
        pairs = ((d, self._waiting[self._threads[_thread(d)][0]]) for d in due)
        return [(d, first.due_at) for d, first in pairs if not first.is_due(self._now)]

    def _reader(self, mail: int) -> int:
        return max(self._owners.get(delivery.mailbox, _NOBODY) for delivery in self._mails[mail])

    def _ranked(self) -> list[int]:
        urgent_threads: set[_Thread] = set()
        classes: list[list[int]] = [[], [], []]
        for mail, deliveries in reversed(self._mails.items()):
            threads = set(map(_thread, deliveries))
            # What stands before an urgent mail in its thread is as urgent.
            is_urgent = deliveries[0].kind in _URGENT_KINDS or bool(threads & urgent_threads)
            if is_urgent:
                urgent_threads |= threads
            is_put_off = all(delivery.mailbox in self._put_off for delivery in deliveries)
            classes[_PUT_OFF if is_put_off else _URGENT if is_urgent else _USUAL].append(mail)
        return [mail for mails in classes for mail in self._in_turns(mails[::-1])]

    def _in_turns(self, mails: list[int]) -> list[int]:
        taken, turn_of = self._served.copy(), {}
        for mail in mails:
            reader = self._reader(mail)
            turn_of[mail] = taken[reader]
            taken[reader] += 1
        return sorted(mails, key=turn_of.__getitem__)
