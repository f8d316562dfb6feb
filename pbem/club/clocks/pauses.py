"""What stops one clock while the others run: a vacation, or mail that has not arrived."""

from pbem.club.context import Club
from pbem.settings import DAY
from pbem.store.clocks import Clock, Timekeeper

# In all, for one turn. Any recipient can refuse mail, and their game must still end.
LONGEST_HOLD = 14 * DAY
_UNBOUNDED = 2**62


def vacation_left(club: Club, clock: Clock) -> int:
    """For how much longer vacations can hold this turn."""
    days = club.store.tournaments.vacation_days_on(clock.board)
    return _UNBOUNDED if days is None else max(0, days * DAY - clock.away)


def since_tick(club: Club, keeper: Timekeeper, clock: Clock, is_held: bool) -> Clock:
    """Gives back what was paused of the time since the last tick, which is taken to be charged."""
    since = keeper.ticked_at + max(0, clock.started - keeper.running)
    away = sum(
        max(0, min(vacation.ends_at, club.now) - max(vacation.starts_at, since))
        for vacation in club.store.clocks.vacations_of(clock.player)
    )
    if away:
        away = min(away, vacation_left(club, clock))
    clock = clock._replace(started=clock.started + away, away=clock.away + away)
    return held_for(clock, club.now - since - away) if is_held else clock


def held_for(clock: Clock, seconds: int) -> Clock:
    """Gives back time in which its player had not been told, as far as the bound allows."""
    seconds = max(0, min(seconds, LONGEST_HOLD - clock.held))
    return clock._replace(started=clock.started + seconds, held=clock.held + seconds)


def apply(club: Club, keeper: Timekeeper) -> None:
    """At a tick, to every clock that has had a pause since the last."""
    clocks = club.store.clocks
    held = {*club.store.outbox.boards_not_yet_told(), *clocks.awaiting_resend()}
    for board in held.union(clocks.on_vacation(keeper.ticked_at, club.now)):
        if clock := clocks.of(board):
            clocks.save(since_tick(club, keeper, clock, board in held))
