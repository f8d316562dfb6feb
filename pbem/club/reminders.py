"""Sends reminders, and ends the games of those whose time has run out."""

from pbem.club.boards import turns
from pbem.club.clocks import fair_time, pauses, turn_clock, vacations
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.board_letter import BoardLetter, turn_subject
from pbem.club.letters.suppression import mailbox
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.settings import DAY, HOUR
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.clocks import Clock
from pbem.store.outbox import DeliveryState
from pbem.store.players import Player, PlayerStatus

_DAILY_LAPSE = 2 * DAY
_LOST = {DeliveryState.FAILED, DeliveryState.BOUNCED}


def due_boards(club: Club) -> list[int]:
    due = club.store.clocks.due(fair_time.now(club))
    if fair_time.is_calm(club):
        due += club.store.boards.daily_begun_before(club.now - _DAILY_LAPSE)
    return due


def check(club: Club, number: int) -> None:
    """Does whatever is due on one board."""
    position, clock = loading.load_number(club, number), club.store.clocks.of(number)
    if position.board.day and not position.ending:
        notice = "A daily game lapses after two days."
        turns.conclude(club, position, Event(EventKind.CANCEL, None), EndCause.LAPSED, notice)
    elif clock:
        # Any later than a day ahead, and the system clock was wrong.
        if clock.resend_at and not club.now < clock.resend_at <= club.now + DAY:
            clock = _resend(club, position, clock)
        if not turn_clock.is_on_vacation(club, position.board):
            _check_clock(club, position, clock)


def _resend(club: Club, position: Position, clock: Clock) -> Clock:
    clock = clock._replace(resend_at=None, resends=clock.resends + 1)
    if _fates_of_reminder(club, clock) & _LOST:
        clock = _remind(club, position, clock)
    else:
        player = position.players[clock.player]
        notice = "An earlier mail about this turn could not be delivered, so here it is again."
        sending.to_player(club, player, BoardLetter(club, position, [notice]).for_reader(player))
    club.store.clocks.save(clock)
    return clock


def _check_clock(club: Club, position: Position, clock: Clock) -> None:
    clocks, board = club.store.clocks, position.board
    _, used = turn_clock.reading(club, clock)
    next_after = turn_clock.reminder_due(club, board, clock)
    if clock.reminded_after is None and used >= next_after:
        clock = clock._replace(reminded_after=used)
        clocks.save(clock)  # so that the reminder shows the deadline that will hold
    if clock.reminded_after is not None:
        if (turn_clock.deadline(club, board) or 0) <= club.now and fair_time.is_calm(club):
            _run_out(club, position, clock)
            return
        if not clock.reminder:
            clock = _remind(club, position, clock)
        next_after = turn_clock.runs_out_after(club, board, clock, used)
        if not clock.reminder:  # the player may come back
            next_after = min(next_after, used + HOUR)
    clocks.save(clock._replace(check_at=clock.started - clock.carried + next_after))


def _is_reachable(club: Club, player: Player) -> bool:
    boxes = [mailbox(club, address) for address in sending.mailable_addresses(club, player)]
    return player.status == PlayerStatus.ACTIVE and any(not box.stopped for box in boxes)


def _remind(club: Club, position: Position, clock: Clock) -> Clock:
    player, uid = position.players[clock.player], None
    if _is_reachable(club, player):
        notice = f"This is a reminder: the game is waiting for {player.userid} to move."
        uid = _nag(club, position, player, notice)
    return clock._replace(reminder=uid)


def _nag(club: Club, position: Position, player: Player, notice: str) -> str | None:
    letter = BoardLetter(club, position, [notice], subject=f"Nag: {turn_subject(position)}")
    return sending.to_player(club, player, letter.for_reader(player))


def _fates_of_reminder(club: Club, clock: Clock) -> set[DeliveryState]:
    deliveries = club.store.outbox.deliveries_of(clock.reminder) if clock.reminder else []
    return {delivery.state for delivery in deliveries}


def _is_excused(club: Club, clock: Clock) -> bool:
    """Whether we failed to send the reminder, and have not managed to since."""
    fates = _fates_of_reminder(club, clock)
    is_unsent = bool(fates) and fates <= {DeliveryState.WAITING, DeliveryState.FAILED}
    return bool(clock.is_excused) and is_unsent


def _run_out(club: Club, position: Position, clock: Clock) -> None:
    player = position.players[clock.player]
    event, cause = Event(EventKind.CANCEL, player.id), EndCause.LAPSED
    if player.status != PlayerStatus.ACTIVE:
        notice = f"{player.userid} has been unable to log in, so the game has lapsed, unrated."
    elif club.store.boards.is_unclaimed(position.board.number, player.id):
        notice = f"{player.userid} never took up this game, so it has lapsed, unrated."
    elif _is_excused(club, clock):
        event = Event(EventKind.CANCEL, None)
        notice = f"The server could not send {player.userid} a reminder, so the game has lapsed."
    elif pauses.vacation_left(club, clock) and vacations.spend_a_day(club, player):
        notice = (
            "Your time has run out, so a day of your vacation has been spent. Left this year:"
            f" {vacations.left_in_words(club, player)}."
        )
        _nag(club, position, player, notice)
        return
    elif not position.everyone_has_moved:
        cause = EndCause.TIMED_OUT
        notice = f"{player.userid} ran out of time before everyone had moved. The game is unrated."
    else:
        event, cause = Event(EventKind.FORFEIT, player.id), EndCause.TIMED_OUT
        notice = f"{player.userid} did not move in time."
    turns.conclude(club, position, event, cause, notice)
