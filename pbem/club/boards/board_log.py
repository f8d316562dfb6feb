"""A board and its log: starting one, and recording what happens."""

from collections.abc import Sequence

from pbem.club.boards import plans
from pbem.club.clocks import setting
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.model.board_ended import BoardEnded
from pbem.club.model.daily import today
from pbem.club.model.position import Position, blank_board, opening, remember, replay
from pbem.games import Options
from pbem.games.registry import AnyGame
from pbem.store.boards import Board, BoardStatus, EndCause, Event, EventKind
from pbem.store.offers import Offer, OfferKind
from pbem.store.players import Player


def start(
    club: Club,
    game: AnyGame,
    players: Sequence[Player],
    options: Options,
    tournament: str | None = None,
    seed: str = "",
) -> Position:
    day = today(club) if game.is_daily(options) else None
    seed = keyed_digest(club.store, "daily", game.name, day) if day else seed
    position = opening(blank_board(game, options, seed, day, club.now), players)
    assert position.mover
    guest = next((player.id for player in players if player.is_guest), None)
    board = position.board._replace(to_move=position.mover.id, tournament=tournament, guest=guest)
    board = club.store.boards.add(board, players)
    position = position._replace(board=board)
    setting.start_turn(club, position)
    return position


def record(club: Club, position: Position, event: Event, cause: EndCause | None = None) -> Position:
    """Appends to the log. Nothing else changes a board.

    `cause` is needed if the event ends the board and is a draw or a cancellation.
    """
    boards, event = club.store.boards, event._replace(at=club.now)
    if event.kind == EventKind.UNDO:
        log = [*boards.log(position.board.number), event]
        after = replay(position.board, list(position.players.values()), log)
    else:
        after = position.after(event)
    board = after.board._replace(
        revision=after.revision,
        status=after.status,
        to_move=after.mover.id if after.mover else None,
        changed_at=club.now,
        cause=(cause or _evident_cause(after, event)) if after.ending else None,
    )
    boards.append(board, event)
    after = after._replace(board=board)
    remember(after)
    offer = club.store.offers.on(board.number)
    if offer and not _outlasts(offer, after, event):
        club.store.offers.end(board.number)
    club.store.questions.end(board.number)
    plans.follow(club, after, event)
    setting.follow(club, after, event)
    if after.ending:
        club.publish(BoardEnded(board, event, after))
    return after


def _outlasts(offer: Offer, after: Position, event: Event) -> bool:
    """An offer of a draw waits for the other side. What an undo would take back has changed."""
    is_own_move = event.kind in (EventKind.MOVE, EventKind.SWAP) and event.player in offer.agreed
    return offer.kind == OfferKind.DRAW and is_own_move and not after.ending


def _evident_cause(after: Position, event: Event) -> EndCause:
    if event.kind == EventKind.MOVE:
        return EndCause.WON if after.winners else EndCause.DRAWN
    return {
        EventKind.RESIGN: EndCause.RESIGNED,
        EventKind.FORFEIT: EndCause.TIMED_OUT,
        EventKind.AWARD: EndCause.ADJUDICATED,
    }[event.kind]


def cancel_unread(club: Club, board: Board) -> None:
    """Ends a board whose game is faulty or missing, which `record` would have to replay."""
    event = Event(EventKind.CANCEL, None, at=club.now)
    board = board._replace(
        revision=board.revision + 1,
        status=BoardStatus.CANCELLED,
        to_move=None,
        changed_at=club.now,
        cause=EndCause.CANCELLED,
    )
    club.store.boards.append(board, event)
    club.store.offers.end(board.number)
    club.store.questions.end(board.number)
    club.store.plans.replace(board.number, [])
    club.store.plans.forget_dropped(board.number)
    club.store.clocks.stop(board.number)
    club.store.clocks.forget_turns(board.number)
    club.publish(BoardEnded(board, event, None))


def leaving(position: Position, player: Player, how: EventKind) -> Event:
    """Before everyone has moved, leaving cancels the board."""
    return Event(how if position.everyone_has_moved else EventKind.CANCEL, player.id)
