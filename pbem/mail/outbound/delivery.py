"""Empties the outbox. A mail is marked as sent only after it has gone."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from weakref import WeakKeyDictionary

from pbem.club import problems
from pbem.club.accounts import unconfirmed
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.letters import fingerprints
from pbem.club.letters.letter import unpack
from pbem.errors import HomeError
from pbem.faults import describe
from pbem.mail.outbound import outcomes, quotas
from pbem.mail.outbound.compose import compose
from pbem.mail.outbound.order import Queue
from pbem.mail.outbound.outcomes import Outcome
from pbem.mail.outbound.pictures import draw_ahead
from pbem.mail.transport.interface import Failure, Fault, Transport
from pbem.mail.transport.maildir import Maildir
from pbem.settings import DAY
from pbem.store.disk import opened, try_lock
from pbem.store.outbox import Delivery, DeliveryState, MailKind
from pbem.workers.painter import Painter

_BATCH = 64
_PICTURES_AHEAD = 4  # in mails
_LOCK_WAIT_SECONDS = 30
# New mail joins the queue this often: sooner while mere answers are going, and later if the queue
# is so long that sorting would take more than its share of the time.
_PASS_SECONDS, _ANSWER_SECONDS, _SORTING_SHARE = 0.2, 0.03, 0.1

# What the relay has taken and the database has not, as when the disk is full. Nothing more is
# sent until it is recorded.
_unrecorded: WeakKeyDictionary[Home, list[Outcome]] = WeakKeyDictionary()


def deliver_due(home: Home, stopping: Callable[[], bool] = lambda: False) -> None:
    if not home.store.outbox.has_due(home.club().now):
        return
    with opened(home.path) as folder:
        if _take_lock(home, folder, stopping):
            with closing(_transport(home)) as transport:
                _Round(home, transport).run(stopping)


def _transport(home: Home) -> Transport:
    if not home.settings.relay.host:
        return Maildir(home.maildir)
    from pbem.mail.transport.relay import Relay  # smtplib and ssl are slow to import

    return Relay(home.settings)


def _take_lock(home: Home, folder: int, stopping: Callable[[], bool]) -> bool:
    """One across all processes. Unlike a mark in the database, a lock dies with its holder."""
    for _ in range(_LOCK_WAIT_SECONDS * 50):
        if try_lock(folder):
            return True
        if stopping() or not home.store.outbox.has_due(home.club().now):
            break
        time.sleep(0.02)
    return False


class _Round:
    def __init__(self, home: Home, transport: Transport) -> None:
        self._home, self._store, self._transport = home, home.store, transport
        self._served: Counter[int] = Counter()
        self._tried: set[int] = set()  # or a relay that is slow to fail would never let us finish
        self._drawn_ahead: set[int] = set()
        self._is_down = False
        self._outcomes: list[Outcome] = []

    def run(self, stopping: Callable[[], bool]) -> None:
        if not self._transport.repeats_safely:
            self._catch_up()
        if problems.stands(self._home.club(), problems.RELAY) and self._transport.is_open():
            with self._store.writing():
                self._store.outbox.wake_all()
        while not stopping() and self._send_some(stopping):
            pass

    def _catch_up(self) -> None:
        """A process sends nothing before it has seen that it can write."""
        if self._home not in _unrecorded:
            with self._store.writing():
                self._store.prove_writable()
        self._outcomes = _unrecorded.setdefault(self._home, [])
        self._record()

    def _send_some(self, stopping: Callable[[], bool]) -> bool:
        began, has_acted = time.monotonic(), False
        queue = Queue(self._store.outbox, self._home.club().now, self._served)
        shortest = (time.monotonic() - began) / _SORTING_SHARE
        for deliveries in queue:
            if untried := [d for d in deliveries if d.id not in self._tried]:
                if not has_acted:
                    self._store.flush()  # no mail may tell of a move that a power cut could undo
                self._send(self._home.club(), untried, queue)
                has_acted = True
                usual = _ANSWER_SECONDS if untried[0].kind == MailKind.OTHER else _PASS_SECONDS
                is_over = time.monotonic() - began > max(usual, shortest)
                if stopping() or (is_over and not self._is_down):
                    break
        self._record()
        if not has_acted and (blocked := queue.blocked()):
            with self._store.writing():  # or each of them would start a new round every second
                for delivery, until in blocked:
                    self._store.outbox.hold(delivery, until)
        return has_acted

    def _draw_ahead(self, club: Club, queue: Queue) -> None:
        for delivery in queue.coming(_PICTURES_AHEAD):
            if delivery.format == "html" and delivery.mail not in self._drawn_ahead:
                self._drawn_ahead.add(delivery.mail)
                draw_ahead(club, self._store.outbox.mail(delivery.mail))

    def _send(self, club: Club, ready: list[Delivery], queue: Queue) -> None:
        mail, due = club.store.outbox.mail(ready[0].mail), []
        if not mail.body:  # its address has just unsubscribed or signed off
            self._tried.update(delivery.id for delivery in ready)
            return
        limited = {d.id for d in ready if unconfirmed.is_limited(club, d.address)}
        for delivery in ready:
            if not (state := quotas.hold_back(club, mail, delivery, delivery.id in limited)):
                due.append(delivery)
            elif state == DeliveryState.DROPPED:
                queue.done(delivery)
        if not due:
            return
        fingerprint = None
        try:
            blocks = unpack(mail.body)
            fingerprint = fingerprints.of_mail(mail, blocks)
            failures = self._transport.send(mail, due, partial(compose, club, mail, blocks, due))
        except HomeError as error:  # the DKIM key, which is no board's fault
            failures = {delivery.id: Failure(Fault.ACCOUNT, str(error)) for delivery in due}
        except Exception as error:  # one mail that cannot be built must block no other
            failures = {delivery.id: Failure(Fault.FOR_NOW, describe(error)) for delivery in due}
            if mail.board:
                problems.game_fault(club, mail.board, "its mail", error)
            else:
                text = f"a mail cannot be built: {describe(error)}"
                problems.report(club, problems.FAILED_MAIL, text, DAY)
        for delivery in due:
            failure = failures.get(delivery.id)
            self._outcomes.append(Outcome(delivery, failure, delivery.id in limited, fingerprint))
            self._is_down |= bool(failure and failure.fault == Fault.WAY_OUT)
            if not failure or self._is_down:  # then those behind it fail too
                queue.done(delivery)
            may_go_plain = failure and failure.fault == Fault.TOO_LARGE
            if failure and not may_go_plain:
                self._tried.add(delivery.id)
        has_gone = len(failures) < len(due)
        if has_gone and Painter.current:  # no picture is drawn for a relay that takes nothing
            self._draw_ahead(club, queue)
        counts_matter = limited or club.settings.limits.sent_per_day
        if len(self._outcomes) >= _BATCH or (
            has_gone and (counts_matter or not self._transport.repeats_safely)
        ):
            self._record()

    def _record(self) -> None:
        if not (results := self._outcomes):
            return
        if unsettled := self._transport.settle():
            results = [result._replace(failure=result.failure or unsettled) for result in results]
            self._tried.update(result.delivery.id for result in results)
        with self._store.unflushed(), self._store.writing():
            outcomes.record(self._home.club(), results)
        self._outcomes.clear()
        self._store.flush()  # only now, so that no move waits for the disk behind the write lock
