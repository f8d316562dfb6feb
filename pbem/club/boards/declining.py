"""Turning down a challenge or a rematch."""

from pbem.club.boards import turns
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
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
    raise Refusal(Code.NO_OFFER, f"{why}. To give it up, resign.")


def decline(club: Club, position: Position, player_input: PlayerInput) -> BoardLetter:
    player = player_input.player
    check_may_decline(club, position, player)
    event = Event(EventKind.CANCEL, player.id)
    notice = f"{player.userid} has declined."
    return turns.conclude(
        club, position, event, EndCause.DECLINED, notice, player_input=player_input
    )
