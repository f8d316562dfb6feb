"""Club time: the seconds that players can fairly be charged for."""

from pbem.club.clocks import pauses
from pbem.club.context import Club
from pbem.settings import DAY, HOUR, MINUTE
from pbem.store.clocks import Timekeeper

LONGEST_GAP = 2 * DAY
_LONGEST_GAP_OF_A_SERVER = 10 * MINUTE
_LONGEST_CALM = 6 * HOUR  # other mail servers try again within this


def keeper(club: Club) -> Timekeeper:
    return club.store.clocks.timekeeper() or Timekeeper(0, club.now)


def _chargeable(club: Club, last: Timekeeper, longest_gap: int = LONGEST_GAP) -> int:
    if last.needs_server:
        longest_gap = min(longest_gap, _LONGEST_GAP_OF_A_SERVER)
    elapsed = club.now - last.ticked_at
    return elapsed if 0 < elapsed <= longest_gap and not last.faulted else 0


def now(club: Club, last: Timekeeper | None = None) -> int:
    last = last or keeper(club)
    return last.running + _chargeable(club, last)


def surely_past(club: Club) -> int:
    """A real time that has come even if the system clock is ahead. Things are erased by this."""
    last = keeper(club)
    return min(club.now, last.surely_at or last.ticked_at)


def start_if_new(club: Club) -> Timekeeper:
    if not (last := club.store.clocks.timekeeper()):
        club.store.clocks.save_timekeeper(last := keeper(club))
    return last


def note_door(club: Club, needs_server: bool) -> None:
    """Whether mail comes to a socket of `pbem serve`, and so not at all while that is down."""
    last = keeper(club)
    if bool(last.needs_server) != needs_server:
        # The time since the last tick was spent behind the other door.
        club.store.clocks.save_timekeeper(last._replace(needs_server=needs_server, faulted=True))


def _calm_at(last: Timekeeper, elapsed: int, charged: int) -> int:
    if elapsed <= charged:
        return last.calm_at
    return min(max(last.calm_at, last.running) + elapsed, last.running + _LONGEST_CALM)


def until_calm(club: Club) -> int:
    """After an outage nothing runs out for a while, since moves may still be on their way."""
    last = keeper(club)
    charged = _chargeable(club, last)
    return max(0, _calm_at(last, club.now - last.ticked_at, charged) - last.running - charged)


def is_calm(club: Club) -> bool:
    return not until_calm(club) and not keeper(club).faulted


def advance(club: Club, longest_gap: int) -> None:
    """Charges the time since the last tick, unless that was too long ago or mail has failed."""
    store, last = club.store, keeper(club)
    elapsed, charged = club.now - last.ticked_at, _chargeable(club, last, longest_gap)
    if charged:
        pauses.apply(club, last)
    # After a small step back, time that was charged once is not charged again. A large one
    # is believed, since the jump forward that may undo it is too long a gap to be charged.
    ticked_at = last.ticked_at if -LONGEST_GAP <= elapsed < 0 else club.now
    if lost := ticked_at - last.ticked_at - charged:
        store.clocks.begin_by(last.running)  # turns that began in the gap
        store.tournaments.put_off_contests(lost)
    # Twice as fast as the ticks, so that it catches up after a real gap.
    steady = elapsed if 0 < elapsed <= LONGEST_GAP else 0
    store.clocks.save_timekeeper(
        last._replace(
            running=last.running + charged,
            ticked_at=ticked_at,
            faulted=store.outbox.has_relay_fault(),
            calm_at=_calm_at(last, elapsed, charged),
            surely_at=min(club.now, (last.surely_at or last.ticked_at) + 2 * steady),
        )
    )


def settle(club: Club) -> None:
    """Brings club time up to now between ticks. Only a tick can find that a fault is over."""
    was_faulted = keeper(club).faulted
    advance(club, LONGEST_GAP)
    if was_faulted:
        club.store.clocks.note_fault()
