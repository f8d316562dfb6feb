"""Who may move, and what a move sets off."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from pbem.club.boards import blunders, board_log, plans
from pbem.club.context import Club
from pbem.club.letters.announcements import announce
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import NO_INPUT, PlayerInput
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
from pbem.games import IllegalMove, UnreadableMove
from pbem.language.kinds import Numbered
from pbem.language.move_words import plain_but_moves
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.notices import Notice, NoticeKind
from pbem.store.offers import OfferKind
from pbem.store.players import Player


def check_number(position: Position, number: int | None) -> None:
    due = len(position.moves) + 1
    if number is not None and number != due:
        already = number and number < due
        raise Refusal(
            Code.WRONG_MOVE_NUMBER,
            (f"Move {number} has been played already." if already else "That number is wrong.")
            + f" The next move on this board is #{due}.",
        )


def check_turn(position: Position, player: Player) -> None:
    if position.mover and position.mover.id != player.id:
        raise Refusal(
            Code.NOT_YOUR_TURN, f"It is not your turn: {position.mover.userid} is to move."
        )


def read_move(position: Position, text: str) -> Any:
    text = plain_but_moves(position.game, text)
    is_pass = text in ("pass", "--")
    try:
        return position.game.read_move(position.state, "pass" if is_pass else text)
    except UnreadableMove:
        if is_pass:
            raise IllegalMove(
                f"There is no passing in this game of {position.game.title}."
            ) from None
        raise


def read_turn(club: Club, position: Position, player: Player, typed: Numbered) -> Any:
    """The legal move that the player means, if it is theirs to make."""
    check_number(position, typed.number)
    check_turn(position, player)
    if any(seen.is_preview for seen in club.seen.of(position.board.number)):
        raise Refusal(
            Code.STALE_REPLY,
            "The mail that you answered showed moves that have not been played. Here is the real"
            " board; reply to this mail instead.",
        )
    move = read_move(position, typed.text)
    if typed.number is None and _may_be_resend(club, position, player, move):
        spelling = position.game.write_move(position.state, move)
        raise Refusal(
            Code.POSSIBLE_RESEND,
            f"Your last move was {spelling} too, so this mail may be a second copy. If you do"
            f" mean it again, send it with its number: {spelling}#{len(position.moves) + 1}",
        )
    return move


def _may_be_resend(club: Club, position: Position, player: Player, move: Any) -> bool:
    written_at = club.seen.written_at
    if not club.sender or club.seen.of(position.board.number):
        return False
    in_between: list[Event] = []
    for _, event in reversed(position.moves):
        if event.player == player.id and not event.automatic:
            game, state = position.game, position.state
            is_same = event.shown == game.public_spelling(state, move)
            if event.shown != game.write_move(state, move):  # its public spelling hides a part
                is_same &= event.move == game.encode_move(move)
            if not is_same:
                return False
            older = written_at is not None and written_at < position.board.changed_at
            return older or all(other.automatic for other in in_between)
        in_between.append(event)
    return False


def play(
    club: Club,
    position: Position,
    move: Any,
    player_input: PlayerInput,
    then: Callable[[Position], Sequence[str]] = lambda _: (),
) -> BoardLetter:
    """The move, and any that were planned in answer, all told in one letter.

    `then` acts on the position straight after the move, and says what to tell its player.
    """
    played = [position.move_event(move, automatic=player_input.by is None)]
    position, lapsed = _record(club, position, played[0])
    player_input = player_input._replace(move=len(position.moves))
    feedback = defaultdict[int, list[str]](list, {played[0].player or 0: [*then(position)]})
    while mover := position.mover:
        move, dropped = plans.take_next(club, position)
        feedback[mover.id] += filter(None, [dropped])
        if move is None:
            break
        played.append(position.move_event(move, automatic=True))
        position, also_lapsed = _record(club, position, played[-1])
        lapsed += also_lapsed
    names = [position.players[event.player or 0].userid for event in played]
    told = [f"{names[0]} played {played[0].shown}."]
    for name, event in zip(names[1:], played[1:], strict=True):
        told.append(f"{name} had {event.shown} ready.")
    notices = [Notice(NoticeKind.PLAN, " ".join(told))] if len(played) > 1 else []
    notices += lapsed
    return announce(
        club, position, notices, player_input, feedback_for=feedback, to_all=bool(lapsed)
    )


def _record(
    club: Club, position: Position, event: Event, cause: EndCause | None = None
) -> tuple[Position, list[Notice]]:
    """With the notice that this has ended an offer, if it has and the game goes on."""
    offers, number = club.store.offers, position.board.number
    offer = offers.on(number)
    if blunders.is_own_goal(position, event):
        blunders.note(club, position)
    after = board_log.record(club, position, event, cause)
    if not offer or after.ending or offers.on(number):
        return after, []
    what = "offer of a draw" if offer.kind == OfferKind.DRAW else "request to take back"
    offerer = position.players[offer.agreed[0]]
    return after, [Notice(NoticeKind.OFFER, f"That ends {offerer.userid}'s {what}.")]


def conclude(
    club: Club,
    position: Position,
    event: Event,
    cause: EndCause,
    *news: str,
    player_input: PlayerInput = NO_INPUT,
) -> BoardLetter:
    """Records and announces an event by which a player leaves or the game ends."""
    after, lapsed = _record(club, position, event, cause)
    notices = [Notice(NoticeKind.END, text) for text in news]
    return announce(club, after, [*notices, *lapsed], player_input)


def resign(club: Club, position: Position, player_input: PlayerInput) -> BoardLetter:
    player = player_input.player
    event = board_log.leaving(position, player, EventKind.RESIGN)
    news = [f"{player.userid} has resigned."] if len(position.still_playing) > 2 else []
    if event.kind == EventKind.CANCEL:
        news = [f"{player.userid} resigned before the game was under way."]
    return conclude(club, position, event, EndCause.RESIGNED, *news, player_input=player_input)


def swap(club: Club, position: Position, player_input: PlayerInput) -> BoardLetter:
    player = player_input.player
    if "swap" not in position.board.options:
        raise Refusal(Code.NO_SWAP, "This board was not started with the swap rule.")
    check_turn(position, player)
    if not position.may_swap:
        raise Refusal(
            Code.NO_SWAP, "Only the second player may swap, in place of their first move."
        )
    text = f"{player.userid} has swapped, and takes the first move as their own."
    swapped, lapsed = _record(club, position, Event(EventKind.SWAP, player.id))
    notices = [Notice(NoticeKind.SWAP, text), *lapsed]
    return announce(club, swapped, notices, player_input, to_all=bool(lapsed))
