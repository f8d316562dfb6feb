"""How the clock of a turn stands. `deadline` is what is shown, and what is enforced."""

from pbem.club.clocks import fair_time, pauses
from pbem.club.context import Club
from pbem.club.model.options import time_limits
from pbem.store.boards import Board
from pbem.store.clocks import Clock


def reading(club: Club, clock: Clock) -> tuple[Clock, int]:
    """The clock as the next tick will leave it at worst, and how much of its turn has gone."""
    keeper = fair_time.keeper(club)
    now = fair_time.now(club, keeper)
    if now > max(keeper.running, clock.started):
        clock = pauses.since_tick(club, keeper, clock, clock.resend_at is not None)
    return clock, clock.carried + max(0, now - clock.started)


def allowed(club: Club, board: Board, clock: Clock) -> int:
    """How long this turn may take."""
    limits = time_limits(board.options)
    for_a_move = limits.forfeit + clock.extra
    if limits.total is None:
        return for_a_move
    return min(for_a_move, limits.total - club.store.clocks.spent(clock.board, clock.player))


def reminder_due(club: Club, board: Board, clock: Clock) -> int:
    """How far into the turn."""
    limits, length = time_limits(board.options), allowed(club, board, clock)
    return min(limits.nag + clock.extra, length - limits.warning(length))


def runs_out_after(club: Club, board: Board, clock: Clock, used: int) -> int:
    """How far into the turn. A reminder that comes late still gives its full warning."""
    length = allowed(club, board, clock)
    reminded_after = used if clock.reminded_after is None else clock.reminded_after
    return max(length, reminded_after + time_limits(board.options).warning(length))


def deadline(club: Club, board: Board) -> int | None:
    """The real time at which the turn runs out, unless something stops the clock before then."""
    stored = club.store.clocks.of(board.number)
    if not stored:
        return None
    clock, used = reading(club, stored)
    due = club.now + max(0, runs_out_after(club, board, clock, used) - used)
    taken = 0
    for _, starts_at, ends_at in club.store.clocks.vacations_of(clock.player):
        if starts_at <= due + taken and ends_at > club.now:
            taken += ends_at - max(starts_at, club.now)
            taken = min(taken, pauses.vacation_left(club, clock))
    return max(due + taken, club.now + fair_time.until_calm(club))


def total_left(club: Club, board: Board, player: int) -> int | None:
    """Of -totaltime, if the board has one."""
    clocks, total = club.store.clocks, time_limits(board.options).total
    if total is None:
        return None
    clock = clocks.of(board.number)
    used = reading(club, clock)[1] if clock and clock.player == player else 0
    return max(0, total - clocks.spent(board.number, player) - used)


def back_at(club: Club, player: int) -> int | None:
    """When the player's vacation ends, if they are on one."""
    back = club.now
    for _, starts_at, ends_at in club.store.clocks.vacations_of(player):
        back = ends_at if starts_at <= back < ends_at else back
    return back if back > club.now else None


def is_on_vacation(club: Club, board: Board) -> bool:
    """Whether one is holding this board's clock."""
    clock = club.store.clocks.of(board.number)
    if not (clock and back_at(club, clock.player)):
        return False
    return pauses.vacation_left(club, reading(club, clock)[0]) > 0
