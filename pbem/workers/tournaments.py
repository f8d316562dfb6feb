"""Moves tournaments on. What is due is read from the store, so it survives a restart."""

import os
import sqlite3
import time
from collections.abc import Callable

from pbem.club import problems
from pbem.club.home import Home
from pbem.club.tournaments import progress, swiss
from pbem.settings import MINUTE
from pbem.store.disk import opened, try_lock
from pbem.workers.limited import Interrupted, Stopping, call

_SECONDS, _MEGABYTES = 600, 1024
_RETRY_AFTER = 5 * MINUTE
# Writers in other processes only poll for the write lock, so it must often stand free.
_WORK_SECONDS, _PAUSE_SECONDS = 0.02, 0.03
_MAIL_SECONDS = 2  # the longest that a step waits for the outbox to empty


class _AnotherIsPairing(Exception):
    """That process looks again for what is due when it has done."""


def advance(home: Home, stopping: Stopping = None, wake: Callable[[], None] | None = None) -> bool:
    """Does all that is due, and says if there was any. `wake` sets a server's delivery going."""
    has_acted, passed_over, paused_at = False, set[str](), time.monotonic()
    while due := [n for n in home.store.tournaments.due(home.club().now) if n not in passed_over]:
        for name in due:
            if stopping and stopping():
                return has_acted
            try:
                if _step(home, name, stopping):
                    has_acted = True
                    if wake and stopping:
                        wake()
                        _let_mail_out(home, stopping)
            except _AnotherIsPairing:
                passed_over.add(name)
            except (sqlite3.OperationalError, Interrupted):
                raise
            except Exception as error:  # its game is faulty, or is not installed
                _put_off(home, name, error)
            if time.monotonic() - paused_at > _WORK_SECONDS:
                time.sleep(_PAUSE_SECONDS)
                paused_at = time.monotonic()
    return has_acted


def _step(home: Home, name: str, stopping: Stopping) -> bool:
    with home.store.writing():
        wanted = progress.step(home.club(), name)
    if isinstance(wanted, bool):
        return wanted
    # Without this, each move that came by the shell meanwhile would wait to pair the same round.
    with opened(home.path / "pairing.lock", os.O_WRONLY | os.O_CREAT) as lock:
        if not try_lock(lock):
            raise _AnotherIsPairing
        arguments = wanted.seats, wanted.rounds_after
        # In a thread of the server, the matching would hold the interpreter against moves.
        pairs = call(swiss.pair_round, arguments, _SECONDS, _MEGABYTES, stopping)
        with home.store.writing():
            progress.start_round(home.club(), wanted, pairs)
    return True


def _let_mail_out(home: Home, stopping: Callable[[], bool]) -> None:
    """Or the mail about someone's move would queue behind a whole round's."""
    deadline = time.monotonic() + _MAIL_SECONDS
    while home.store.outbox.has_due(home.club().now) and time.monotonic() < deadline:
        if stopping():
            return
        time.sleep(_PAUSE_SECONDS)


def _put_off(home: Home, name: str, error: Exception) -> None:
    club = home.club()
    with club.store.writing():
        club.store.tournaments.set_due(name, club.now + _RETRY_AFTER)
    if tournament := club.store.tournaments.find(name):
        problems.game_fault(club, tournament.game, f"the tournament {name}", error)
