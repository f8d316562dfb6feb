"""What a player may do on a board now. Doors offer these, and decide nothing themselves."""

from enum import StrEnum, auto

from pbem.club import access
from pbem.club.boards import declining, gifts, offers
from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.errors import passes
from pbem.store.offers import OfferKind
from pbem.store.players import Player


class Action(StrEnum):
    """All but the first and the last are the words that stand in a move's place."""

    MOVE = auto()
    SWAP = auto()
    ACCEPT = auto()
    REJECT = auto()
    PROPOSE = auto()
    UNDO = auto()
    TAKEBACK = auto()
    RESIGN = auto()
    DECLINE = auto()
    MORETIME = auto()


def allowed_actions(club: Club, position: Position, player: Player | None) -> list[Action]:
    is_current = position.revision == position.board.revision
    if not (player and is_current and passes(access.check_playing, position, player)):
        return []
    offer, is_turn = club.store.offers.on(position.board.number), position.mover == player
    allowed = {
        Action.MOVE: is_turn,
        Action.SWAP: is_turn and position.may_swap,
        Action.ACCEPT: offer and player.id not in offer.agreed,
        Action.REJECT: offer,
        Action.PROPOSE: passes(offers.check_may_offer, club, position, OfferKind.DRAW),
        Action.UNDO: passes(offers.check_may_offer, club, position, OfferKind.UNDO),
        Action.TAKEBACK: passes(_check_takeback, club, position, player),
        Action.RESIGN: True,
        Action.DECLINE: not offer and passes(declining.check_may_decline, club, position, player),
        Action.MORETIME: passes(gifts.receiver, position, player),
    }
    return [action for action, is_allowed in allowed.items() if is_allowed]


def _check_takeback(club: Club, position: Position, player: Player) -> None:
    steps = offers.steps_to_take_back(position, player)
    offers.check_may_offer(club, position, OfferKind.UNDO, steps)
