"""The clock of the turn that is running on a board."""

from pbem.club.clocks import fair_time
from pbem.club.context import Club
from pbem.club.model.options import time_limits
from pbem.club.model.position import Position
from pbem.store.boards import Board
from pbem.store.clocks import Clock


def allowed(club: Club, board: Board, clock: Clock) -> int:
    """How long this turn may take."""
    limits = time_limits(board.options)
    if limits.total is None:
        return limits.forfeit
    return min(limits.forfeit, limits.total - club.store.clocks.spent(clock.board, clock.player))


def warning(club: Club, board: Board, clock: Clock) -> int:
    return time_limits(board.options).warning(allowed(club, board, clock))


def reminder_due(club: Club, board: Board, clock: Clock) -> int:
    """How far into the turn."""
    limits, length = time_limits(board.options), allowed(club, board, clock)
    return min(limits.nag, length - limits.warning(length))


def restart(club: Club, position: Position, actor: int | None, has_moved: bool = False) -> None:
    """Charges the turn that has ended, and times the next."""
    clocks, board, mover = club.store.clocks, position.board, position.mover
    if len(position.order) == 1:
        return
    fair_time.start_if_new(club)
    now = fair_time.now(club)
    if old := clocks.of(board.number):
        if mover and mover.id == old.player != actor:  # someone else has left the game
            return
        _charge(club, board, old, has_moved)
    if not mover or mover.is_robot:
        clocks.stop(board.number)
        return
    clock = Clock(board.number, mover.id, now, now)
    clocks.save(clock._replace(check_at=now + reminder_due(club, board, clock)))


def _charge(club: Club, board: Board, clock: Clock, has_moved: bool) -> None:
    clocks, limits = club.store.clocks, time_limits(board.options)
    if limits.total is None:
        return
    # Only what a tick has found fair: the time since may prove to be a vacation or a gap.
    used = max(0, fair_time.settled(club) - clock.started)
    spent = min(limits.total, clocks.spent(board.number, clock.player) + used)
    clocks.save_spent(board.number, clock.player, max(0, spent - limits.increment * has_moved))


def total_left(club: Club, board: Board, player: int) -> int | None:
    """Of -totaltime, if the board has one."""
    clocks, total = club.store.clocks, time_limits(board.options).total
    if total is None:
        return None
    clock = clocks.of(board.number)
    used = _used(club, clock) if clock and clock.player == player else 0
    return max(0, total - clocks.spent(board.number, player) - used)


def _used(club: Club, clock: Clock) -> int:
    """A vacation since the last tick has yet to be taken off."""
    now = fair_time.now(club)
    vacations = club.store.clocks.vacations_of(clock.player)
    since = club.now - (now - fair_time.settled(club)) if vacations else 0
    away = sum(max(0, min(v.ends_at, club.now) - max(v.starts_at, since)) for v in vacations)
    return max(0, now - clock.started - away)


def deadline(club: Club, board: Board) -> int | None:
    """The earliest real time at which the player to move could be forfeited."""
    clock = club.store.clocks.of(board.number)
    if not clock:
        return None
    used, length = _used(club, clock), allowed(club, board, clock)
    warned_after = used if clock.reminded_after is None else clock.reminded_after
    left = max(length, warned_after + time_limits(board.options).warning(length)) - used
    due = club.now + max(left, 0)
    for _, starts_at, ends_at in club.store.clocks.vacations_of(clock.player):
        if starts_at <= due and ends_at > club.now:
            due += ends_at - max(starts_at, club.now)
    return due


def back_at(club: Club, player: int) -> int | None:
    """When the player's vacation ends, if they are on one."""
    back = club.now
    for _, starts_at, ends_at in club.store.clocks.vacations_of(player):
        back = ends_at if starts_at <= back < ends_at else back
    return back if back > club.now else None
