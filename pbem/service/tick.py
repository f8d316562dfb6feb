"""What time alone makes due. `serve` does it every minute, and `pbem tick` once."""

import sqlite3
from collections.abc import Callable

from pbem.club import problems, rates, reminders
from pbem.club.accounts import guests
from pbem.club.clocks import fair_time
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.mail.outbound.delivery import deliver_due
from pbem.service import alerts, doors
from pbem.service.digests import send_digests
from pbem.settings import DAY
from pbem.store import Store, kept_copies

_KEPT_FOR = 30 * DAY  # longer than any mail server goes on retrying, or takes to bounce
_QUOTES_KNOWN_FOR = 90 * DAY
_MOST_ARRIVALS = 1_000_000  # so that a flood of junk cannot fill the disk


def tick(
    home: Home,
    longest_gap: int = fair_time.LONGEST_GAP,
    stopping: Callable[[], bool] = lambda: False,
) -> None:
    """Nobody is charged for a gap since the last time that is longer than `longest_gap`."""
    store = home.store
    deliver_due(home, stopping)  # first, to learn whether mail can go out
    doors.stop_clocks_if_shut(home)
    with store.writing():
        fair_time.advance(home.club(), longest_gap)
    due = reminders.due_boards(home.club())
    _check(home, due)
    send_digests(home)
    alerts.look_for_problems(home)
    alerts.tell_contact(home.club())
    deliver_due(home, stopping)
    _check(home, sorted({*due} & {*reminders.due_boards(home.club())}))  # reminders have now gone
    _prune(home.club())


def _check(home: Home, numbers: list[int]) -> None:
    for number in numbers:
        try:
            with home.store.writing():
                reminders.check(home.club(), number)
        except sqlite3.OperationalError:
            raise
        except Exception as error:  # its game is faulty, or is not installed
            problems.game_fault(home.club(), number, "its clock", error)
            _forget_reminder(home.store, number)


def _forget_reminder(store: Store, number: int) -> None:
    """Nobody can move on a faulty board, so once it is mended a forfeit needs a new reminder."""
    with store.writing():
        if (clock := store.clocks.of(number)) and clock.reminded_after is not None:
            store.clocks.save(clock._replace(reminder=None, reminded_after=None))


def _prune(club: Club) -> None:
    store, now = club.store, fair_time.surely_past(club)
    with store.writing():
        rates.prune(club, now)
        store.codes.prune(now)
        store.receipts.prune(now - _KEPT_FOR)
        store.fingerprints.prune(now - _QUOTES_KNOWN_FOR)
        store.topics.prune(now - _QUOTES_KNOWN_FOR)
        store.outbox.prune(now - _KEPT_FOR)
        store.arrivals.prune(now - _KEPT_FOR, _MOST_ARRIVALS)
        store.problems.prune(now - _KEPT_FOR)
    guests.expire(store, now)
    kept_copies.expire(store.path, now - _KEPT_FOR)
