"""Offers of a draw and requests to undo. Everyone must accept; silence never does."""

from pbem.club.boards import board_log, turns
from pbem.club.context import Club
from pbem.club.letters.announcements import announce
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal, passes
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.notices import Notice, NoticeKind
from pbem.store.offers import Offer, OfferKind
from pbem.store.players import Player


def make(
    club: Club, position: Position, kind: OfferKind, player_input: PlayerInput, steps: int = 1
) -> BoardLetter:
    check_may_offer(club, position, kind, steps)
    offer = club.store.offers.make(position.board.number, kind, player_input.player.id, steps)
    return _settle(club, position, offer, player_input, [])


def make_with_move(club: Club, position: Position, player: Player) -> None:
    """A draw, in the position after the player's move. That move's letter tells of it."""
    check_may_offer(club, position, OfferKind.DRAW)
    club.store.offers.make(position.board.number, OfferKind.DRAW, player.id, 1)


def steps_to_take_back(position: Position, player: Player) -> int:
    """To stand before the player's own last move."""
    for count, (_, event) in enumerate(reversed(position.steps), 1):
        if event.player == player.id:
            return count
    raise Refusal(Code.NO_UNDO, "You have no move to take back.")


def check_may_offer(club: Club, position: Position, kind: OfferKind, steps: int = 1) -> None:
    if club.store.offers.on(position.board.number):
        raise Refusal(
            Code.OFFER_OPEN, "There is an offer on this board already. Answer that first."
        )
    if kind == OfferKind.UNDO:
        for _ in range(steps):
            position = _before_last(club, position)
    elif len(position.order) == 1:
        raise Refusal(Code.NO_DRAW, "A solitaire cannot be drawn. To stop, resign.")


def _before_last(club: Club, position: Position) -> Position:
    """If the last step may be taken back."""
    if not position.steps:
        raise Refusal(Code.NO_UNDO, "There is no move to take back.")
    revision, last = position.steps[-1]
    if last.kind not in (EventKind.MOVE, EventKind.SWAP):
        raise Refusal(Code.NO_UNDO, "A player has left since that move, so it must stand.")
    before = loading.load(club, position.board, revision - 1)
    if last.kind == EventKind.MOVE and position.game.reveals(before.state, position.state):
        raise Refusal(
            Code.NO_UNDO, f"The move {last.shown} revealed a hidden tile, so it must stand."
        )
    return before


def _answered(club: Club, position: Position) -> Offer:
    offer = club.store.offers.on(position.board.number)
    if not offer:
        raise Refusal(Code.NO_OFFER, "There is no offer on this board to answer.")
    if any(seen.offer != offer.id for seen in club.seen.of(position.board.number)):
        raise Refusal(
            Code.STALE_REPLY,
            "What you answered was not about the offer that is open now. Here is that one.",
        )
    return offer


def accept(club: Club, position: Position, player_input: PlayerInput) -> BoardLetter:
    player = player_input.player
    offer = _answered(club, position)
    if player.id in offer.agreed:
        raise Refusal(
            Code.ALREADY_AGREED, "You have agreed already. The offer waits for the others."
        )
    offer = offer._replace(agreed=[*offer.agreed, player.id])
    club.store.offers.save(offer)
    notice = Notice(NoticeKind.OFFER, f"{player.userid} accepts the offer.")
    return _settle(club, position, offer, player_input, [notice])


def reject(club: Club, position: Position, player_input: PlayerInput) -> BoardLetter:
    player = player_input.player
    verb = "withdraws" if _answered(club, position).agreed[0] == player.id else "rejects"
    club.store.offers.end(position.board.number)
    notice = Notice(NoticeKind.OFFER, f"{player.userid} {verb} the offer.")
    return announce(club, position, [notice], player_input)


def undecided(position: Position, offer: Offer) -> list[Player]:
    return [player for player in position.still_playing if player.id not in offer.agreed]


def _settle(
    club: Club, position: Position, offer: Offer, player_input: PlayerInput, notices: list[Notice]
) -> BoardLetter:
    if undecided(position, offer):
        return announce(club, position, notices, player_input)
    if offer.kind == OfferKind.DRAW:
        draw = Event(EventKind.DRAW, None)
        agreed = "Everyone has agreed to a draw."
        return turns.conclude(
            club, position, draw, EndCause.AGREED, agreed, player_input=player_input
        )
    return _take_back(club, position, offer.agreed[0], offer.steps, player_input, notices)


def take_back_loss(club: Club, position: Position, player_input: PlayerInput) -> BoardLetter:
    """Opens a game again that a blunder has ended. The robot has offered that already."""
    club.store.results.forget(position.board.number)
    return _take_back(club, position, player_input.player.id, 1, player_input, [])


def _take_back(
    club: Club,
    position: Position,
    asker: int,
    steps: int,
    player_input: PlayerInput,
    notices: list[Notice],
) -> BoardLetter:
    after, taken = position, list[Event]()
    # A robot would only make its move again, so the move that it answered goes too.
    while len(taken) < steps or (
        after.mover and after.mover.is_robot and passes(_before_last, club, after)
    ):
        taken.append(after.steps[-1].event)
        after = board_log.record(club, after, Event(EventKind.UNDO, asker))
    names = ", ".join(event.shown or "the swap" for event in taken)
    undone = f"Taken back: {names}. Any queued or conditional moves have been cleared."
    return announce(club, after, [*notices, Notice(NoticeKind.UNDO, undone)], player_input)
