"""The server's background work."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Self

from pbem.club.home import Home
from pbem.dispatch.reply import Reply, involve_robots
from pbem.faults import describe
from pbem.mail.outbound.delivery import deliver_due
from pbem.service.erasing import sweep
from pbem.service.mail_process import MailProcess
from pbem.service.tick import tick
from pbem.settings import MINUTE
from pbem.workers.jobs import run_jobs
from pbem.workers.limited import Interrupted
from pbem.workers.robot_turns import play_round
from pbem.workers.tournaments import advance

log = logging.getLogger("pbem")

_POLL_SECONDS = 1.0  # for retries, and for work that another process left
_GATHERING_SECONDS = 0.03  # so that under load, mails share one flush to disk
_SECONDS_AFTER_A_FAULT = 5
_SWEEPING_SHARE = 0.1  # of the time, since a sweep holds up every writer
_TICK_SECONDS = MINUTE
_LONGEST_GAP = 10 * MINUTE  # between ticks; after a longer one, the server was not working


class _Loop(threading.Thread):
    """Does one kind of work when woken, and every second in any case."""

    def __init__(self, work: Callable[[], object], stopping: threading.Event) -> None:
        super().__init__()
        self._work, self._stopping, self.wake = work, stopping, threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            self.wake.clear()
            try:
                self._work()
            except Interrupted:
                return
            except Exception as error:
                log.error("background work failed, and will be tried again: %s", describe(error))
                self._stopping.wait(_SECONDS_AFTER_A_FAULT)
            self.wake.wait(_POLL_SECONDS)


class Background:
    """A thread for delivery and the clocks, and one for each other kind of work."""

    def __init__(self, home: Home) -> None:
        self._home, self._stopping = home, threading.Event()
        self._next_tick, self._longest_gap = 0.0, 0  # while we were down, no mail could come in
        works = [self._deliver, self._robots, self._searches, self._tournaments, self._erasures]
        works += [self._mailbox] if home.settings.imap.host else []
        self._threads = [_Loop(work, self._stopping) for work in works]
        self.mail_process = MailProcess(home, self.wake)
        self._pause = 1  # before the mailbox is tried again

    def _deliver(self) -> None:
        self._stopping.wait(_GATHERING_SECONDS)
        deliver_due(self._home, self._stopping.is_set)
        if time.monotonic() >= self._next_tick and not self._stopping.is_set():
            self._next_tick = time.monotonic() + _TICK_SECONDS
            tick(self._home, self._longest_gap, self._stopping.is_set)
            self._longest_gap = _LONGEST_GAP

    def _robots(self) -> None:
        while not self._stopping.is_set() and play_round(self._home, self._stopping.is_set):
            self._threads[0].wake.set()

    def _searches(self) -> None:
        run_jobs(self._home, self._stopping.is_set)

    def _tournaments(self) -> None:
        advance(self._home, self._stopping.is_set, lambda: self.wake(for_robots=True))

    def _erasures(self) -> None:
        began = time.monotonic()
        sweep(self._home, self._stopping.is_set)
        self._stopping.wait((time.monotonic() - began) / _SWEEPING_SHARE)

    def _mailbox(self) -> None:
        from pbem.mail.transport import imap  # imap-tools is heavy

        began = time.monotonic()
        quick, slow = self.mail_process.take_if_quick, self.mail_process.take_slowly
        try:
            imap.Reader(self._home, quick, self._stopping.is_set, slow).watch()
        except Exception as error:  # whatever it is, no mail comes in, so no clock may run
            imap.note_fault(self._home, error)
            has_worked = time.monotonic() - began > _TICK_SECONDS
            # Never so long that a turn of the clocks could miss the fault.
            self._pause = 1 if has_worked else min(2 * self._pause, _TICK_SECONDS // 3)
            self._stopping.wait(self._pause)

    def after_commands(self, replies: Sequence[Reply]) -> None:
        self.wake(involve_robots(replies))

    def wake(self, for_robots: bool) -> None:
        self._threads[0].wake.set()
        if for_robots:
            self._threads[1].wake.set()

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.wake.set()
            thread.join()
        self.mail_process.close()
