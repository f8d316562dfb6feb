"""What a guest may do: play robots on boards of their own, which no player sees."""

from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.language.table import Command
from pbem.store.players import Player

_ON_THEIR_BOARD = {"move", "resign", "rematch", "hint", "queue", "if", "plans", "note", "talk"}


def takes_guests(club: Club) -> bool:
    """Where a stranger may not open an account, they may not start a game either."""
    return club.settings.signup == "open"


def check_takes_guests(club: Club) -> None:
    if not takes_guests(club):
        raise Refusal(Code.SIGNUP_CLOSED, "On this server, only its members play. Log in first.")


def is_guests_board(club: Club, guest: Player, number: int | None) -> bool:
    """Anywhere else, they are a visitor like any other."""
    board = club.store.boards.find(number) if number else None
    return board is not None and board.guest == guest.id


def check_guest_may(club: Club, command: Command) -> None:
    """For every command, whoever sends it."""
    actor, form = club.actor, command.form
    if not (isinstance(actor, Visitor) and actor.is_guest and form.needs_login):
        return
    if form.writes:
        check_takes_guests(club)
    assert actor.player
    guest = club.store.players.get(actor.player)
    if form.name not in _ON_THEIR_BOARD or not is_guests_board(club, guest, command.board):
        raise Refusal(Code.NOT_ALLOWED, "A guest can only play robots. Sign up to do that.")
