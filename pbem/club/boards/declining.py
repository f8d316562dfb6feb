"""Turning down a challenge or a rematch."""

from pbem.club.boards import turns
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.remarks import Remarks
from pbem.club.model.position import Position
from pbem.errors import Refusal
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.players import Player


def check_may_decline(club: Club, position: Position, player: Player) -> None:
    boards, number = club.store.boards, position.board.number
    if position.board.tournament:
        why = "A tournament's game cannot be declined"
    elif any(event.player == player.id and not event.automatic for event in boards.log(number)):
        why = "You have played in this game, so it is too late to decline it"
    elif len(position.order) == 1 or any(
        seat.asked and seat.player == player.id for seat in boards.seats(number)
    ):
        why = "You asked for this game, so you cannot decline it"
    else:
        return
    raise Refusal("no_offer", f"{why}. To give it up, resign.")


def decline(club: Club, position: Position, remarks: Remarks) -> BoardLetter:
    assert remarks.by
    check_may_decline(club, position, remarks.by)
    event, notice = Event(EventKind.CANCEL, remarks.by.id), f"{remarks.by.userid} has declined."
    return turns.conclude(club, position, event, EndCause.DECLINED, notice, remarks=remarks)
