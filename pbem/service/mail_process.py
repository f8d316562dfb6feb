"""Starts and feeds the processes that handle mail from SMTP, LMTP and IMAP.

As a thread of the server it would hand the interpreter to the sockets or to delivery at each SQL
statement, and then wait to get it back.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from weakref import WeakValueDictionary

from pbem.club.home import Home
from pbem.faults import Described
from pbem.mail.inbound.handling import Handled
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import TooSlow
from pbem.service import mail_worker
from pbem.workers.process import Died, Worker

_LANES = 4  # for a mail that is running, one overtaking it, one being flushed and the next
_LARGE_MAIL_BYTES = 500_000
_SLOW_NICENESS = 5  # less than a search's, since it takes the write lock


class MailProcess:
    """The first mail starts it, and so does the next one if it has died."""

    def __init__(self, home: Home, wake: Callable[[bool], None]) -> None:
        self._home, self._wake = home, wake
        self._quick, self._slow = ThreadPoolExecutor(_LANES), ThreadPoolExecutor(1)
        self._starting = threading.Lock()
        self._worker: Worker | None = None
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def take(self, raw: bytes, envelope: Envelope) -> None:
        """Like `receive`, it returns only once the commit is on disk."""
        try:
            await asyncio.wrap_future(self._quick.submit(self.take_if_quick, raw, envelope))
        except TooSlow as sender:
            # With one mail of each sender in the queue, senders take turns.
            async with self._turns.setdefault(str(sender).lower(), asyncio.Lock()):
                await asyncio.wrap_future(self.take_slowly(raw, envelope))

    def take_if_quick(self, raw: bytes, envelope: Envelope) -> Handled:
        """Raises TooSlow for a mail that belongs in the slow lane."""
        if len(raw) > _LARGE_MAIL_BYTES:
            raise TooSlow(envelope.sender or "")
        with _death_described():
            with self._starting:
                if not (self._worker and self._worker.is_alive):
                    self._worker = self._with_home(Worker(_LANES))
                worker = self._worker
            outcome = worker.call(mail_worker.handle_if_quick, raw, envelope)
        if isinstance(outcome, str):
            raise TooSlow(outcome)
        self._home.store.flush()
        self._wake(outcome.for_robots)
        return outcome

    def take_slowly(self, raw: bytes, envelope: Envelope) -> Future[Handled]:
        return self._slow.submit(self._take_apart, raw, envelope)

    def _take_apart(self, raw: bytes, envelope: Envelope) -> Handled:
        """In a process of its own, which delays no move and gives all its memory back."""
        with _death_described(), closing(Worker(niceness=_SLOW_NICENESS)) as worker:
            handled = self._with_home(worker).call(mail_worker.handle_slowly, raw, envelope)
        self._wake(handled.for_robots)
        return handled

    def _with_home(self, worker: Worker) -> Worker:
        log_level = logging.getLogger("pbem").getEffectiveLevel()
        worker.call(mail_worker.open_home, self._home.path, self._home.settings, log_level)
        return worker

    def close(self) -> None:
        self._quick.shutdown()
        self._slow.shutdown()
        if self._worker:
            self._worker.close()


@contextmanager
def _death_described() -> Iterator[None]:
    try:
        yield
    except Died as death:
        raise Described(f"the process that handles mail ended with status {death.status}") from None
