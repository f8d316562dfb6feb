"""Sends reminders, and ends the games of those who do not move after one."""

from enum import Enum, auto

from pbem.club.boards import turns
from pbem.club.clocks import fair_time, turn_clock, vacations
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


class _Reminder(Enum):
    UNSENT = auto()
    WAITING = auto()
    SENT = auto()
    UNREACHABLE = auto()


def due_boards(club: Club) -> list[int]:
    lapsed = club.store.boards.daily_begun_before(club.now - _DAILY_LAPSE)
    return club.store.clocks.due(fair_time.now(club)) + lapsed


def check(club: Club, number: int) -> None:
    """Does whatever is due on one board."""
    position, clock = loading.load_number(club, number), club.store.clocks.of(number)
    if position.board.day and not position.ending:
        turns.conclude(
            club,
            position,
            Event(EventKind.CANCEL, None),
            EndCause.LAPSED,
            "A daily game lapses after two days.",
        )
    elif clock and clock.resend_at:
        _resend(club, position, clock, clock.resend_at)
    elif clock and not turn_clock.back_at(club, clock.player):
        _check_clock(club, position, clock)


def _resend(club: Club, position: Position, clock: Clock, due_at: int) -> None:
    if club.now < due_at <= club.now + DAY:  # any later, and the system clock was wrong
        return
    clock, now = clock._replace(resend_at=None, resends=clock.resends + 1), fair_time.now(club)
    if not clock.reminder and now - clock.started >= turn_clock.reminder_due(
        club, position.board, clock
    ):
        clock = _remind(club, position, clock)._replace(check_at=now)
    else:
        player = position.players[clock.player]
        notice = "An earlier mail about this turn could not be delivered, so here it is again."
        sending.to_player(club, player, BoardLetter(club, position, [notice]).for_reader(player))
    club.store.clocks.save(clock)


def _check_clock(club: Club, position: Position, clock: Clock) -> None:
    now = fair_time.now(club)
    used, remind_after = now - clock.started, turn_clock.reminder_due(club, position.board, clock)
    allowed, fate = turn_clock.allowed(club, position.board, clock), _fate_of_reminder(club, clock)
    if used < remind_after:
        next_after = remind_after
    elif fate == _Reminder.UNSENT or (
        clock.reminder == "" and _is_reachable(club, position, clock)
    ):
        clock, next_after = _remind(club, position, clock), used
    elif fate == _Reminder.WAITING:
        next_after = used
    else:
        if fate == _Reminder.SENT and clock.reminded_after is None:
            clock = clock._replace(reminded_after=used)
        warned = (clock.reminded_after or 0) + turn_clock.warning(club, position.board, clock)
        next_after = max(allowed, warned)
        if used >= next_after and fair_time.is_calm(club):
            _run_out(club, position, clock, reached=fate == _Reminder.SENT)
            return
        if clock.reminder == "":  # the player may come back
            next_after = min(next_after, used + HOUR)
    club.store.clocks.save(clock._replace(check_at=clock.started + next_after))


def _fate_of_reminder(club: Club, clock: Clock) -> _Reminder:
    if clock.reminder is None:
        return _Reminder.UNSENT
    deliveries = club.store.outbox.deliveries_of(clock.reminder)
    states = {delivery.state for delivery in deliveries}
    if DeliveryState.SENT in states or (
        not states and clock.reminded_after is not None
    ):  # pruned since
        return _Reminder.SENT
    if DeliveryState.WAITING in states:
        return _Reminder.WAITING
    return (
        _Reminder.UNSENT
        if any(delivery.relay_fault for delivery in deliveries)
        else _Reminder.UNREACHABLE
    )


def _is_reachable(club: Club, position: Position, clock: Clock) -> bool:
    player = position.players[clock.player]
    boxes = [mailbox(club, address) for address in sending.mailable_addresses(club, player)]
    return player.status == PlayerStatus.ACTIVE and any(not box.stopped for box in boxes)


def _remind(club: Club, position: Position, clock: Clock) -> Clock:
    player = position.players[clock.player]
    notice = f"This is a reminder: the game is waiting for {player.userid} to move."
    letter = BoardLetter(
        club, position, [notice], subject=f"Nag: {turn_subject(position)}"
    ).for_reader(player)
    uid = sending.to_player(club, player, letter) if _is_reachable(club, position, clock) else None
    return clock._replace(reminder=uid or "", reminded_after=None)


def _run_out(club: Club, position: Position, clock: Clock, reached: bool) -> None:
    player = position.players[clock.player]
    if player.status == PlayerStatus.ACTIVE and vacations.spend_a_day(club, player):
        _tell_of_vacation(club, position, player)
    elif not reached or player.status != PlayerStatus.ACTIVE:
        notice = f"{player.userid} could not be reached in time, so the game has lapsed, unrated."
        turns.conclude(club, position, Event(EventKind.CANCEL, None), EndCause.LAPSED, notice)
    elif not position.everyone_has_moved:
        notice = f"{player.userid} ran out of time before everyone had moved. The game is unrated."
        turns.conclude(
            club, position, Event(EventKind.CANCEL, player.id), EndCause.TIMED_OUT, notice
        )
    else:
        notice = f"{player.userid} did not move in time, after a reminder."
        turns.conclude(
            club, position, Event(EventKind.FORFEIT, player.id), EndCause.TIMED_OUT, notice
        )


def _tell_of_vacation(club: Club, position: Position, player: Player) -> None:
    notice = (
        "Your time has run out, so a day of your vacation has been spent. Days left this year:"
        f" {vacations.days_left(club, player)}."
    )
    letter = BoardLetter(club, position, [notice], subject=f"Nag: {turn_subject(position)}")
    sending.to_player(club, player, letter.for_reader(player))
