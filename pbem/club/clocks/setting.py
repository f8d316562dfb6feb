"""Sets a board's clocks: for a new turn, for a turn that is taken back, and for a gift of time."""

from pbem.club.clocks import fair_time, turn_clock
from pbem.club.context import Club
from pbem.club.model.options import time_limits
from pbem.club.model.position import Position
from pbem.store.boards import Board, Event, EventKind
from pbem.store.clocks import Clock, PastTurn


def start_turn(club: Club, position: Position, again: PastTurn | None = None) -> None:
    """Times whoever is to move. With `again`, from where their clock stood then."""
    clocks, board, mover = club.store.clocks, position.board, position.mover
    if len(position.order) == 1 or board.guest:  # a guest's board expires instead
        return
    if not mover or mover.is_robot:
        clocks.stop(board.number)
        return
    now = fair_time.now(club, fair_time.start_if_new(club))
    clock = Clock(board.number, mover.id, now, now)
    if again:
        clock = clock._replace(
            carried=again.used, extra=again.extra, held=again.held, away=again.away
        )
    due = turn_clock.reminder_due(club, board, clock) - clock.carried
    clocks.save(clock._replace(check_at=now + due))


def restart_turn(club: Club, position: Position) -> None:
    """From its beginning, with any time that has been given for it."""
    clock = club.store.clocks.of(position.board.number)
    start_turn(club, position, PastTurn(0, 0, clock.extra if clock else 0, 0, 0))


def follow(club: Club, after: Position, event: Event) -> None:
    """For each event in a board's log."""
    clocks, number = club.store.clocks, after.board.number
    if event.kind == EventKind.UNDO:
        _put_back(club, after)
        return
    if clock := clocks.of(number):
        if after.mover and after.mover.id == clock.player != event.player:
            return  # someone else has left the game
        _charge(club, after, clock, event.kind in (EventKind.MOVE, EventKind.SWAP))
    start_turn(club, after)
    # After a blunder the game may go on.
    if after.ending and club.store.offers.blunder_on(number) != after.revision:
        clocks.forget_turns(number)


def _charge(club: Club, after: Position, clock: Clock, has_moved: bool) -> None:
    clocks, limits = club.store.clocks, time_limits(after.board.options)
    clock, used = turn_clock.reading(club, clock)
    charged = 0
    if limits.total is not None:
        before = clocks.spent(clock.board, clock.player)
        spent = min(limits.total, before + used)
        if has_moved and spent > 0:  # below 0, it has had a gift, which it keeps
            spent = max(0, spent - limits.increment)
        clocks.save_spent(clock.board, clock.player, spent)
        charged = spent - before
    if has_moved:
        turn = PastTurn(used, charged, clock.extra, clock.held, clock.away)
        clocks.keep_turn(clock.board, len(after.steps), turn)


def _put_back(club: Club, after: Position) -> None:
    """The turn that was running is not charged, and the one before goes on from its move."""
    clocks, number = club.store.clocks, after.board.number
    turn = clocks.take_turn(number, len(after.steps) + 1)
    if turn and after.mover:
        spent = clocks.spent(number, after.mover.id)
        clocks.save_spent(number, after.mover.id, spent - turn.charged)
    start_turn(club, after, turn)


def give(club: Club, board: Board, player: int, seconds: int) -> None:
    """Adds to the player's total time, if there is one, and to their turn, if it is running."""
    clocks, clock = club.store.clocks, club.store.clocks.of(board.number)
    if time_limits(board.options).total is not None:
        clocks.save_spent(board.number, player, clocks.spent(board.number, player) - seconds)
    if not clock or clock.player != player:
        return
    clock = clock._replace(extra=clock.extra + seconds)
    if clock.reminded_after is not None:
        _, used = turn_clock.reading(club, clock)
        clock = clock._replace(reminded_after=clock.reminded_after + seconds)
        is_late = turn_clock.runs_out_after(club, board, clock, used) > turn_clock.allowed(
            club, board, clock
        )
        if not is_late and used < turn_clock.reminder_due(club, board, clock):
            clock = clock._replace(reminder=None, reminded_after=None)  # to be reminded anew
    clocks.save(clock._replace(check_at=fair_time.now(club)))
