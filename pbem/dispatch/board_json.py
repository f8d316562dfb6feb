"""A board as programs get it. docs/program.md and web/static/openapi.json describe the fields."""

from datetime import UTC
from typing import Any

from pbem.club.clocks import turn_clock
from pbem.club.clocks.local_time import iso
from pbem.club.context import Club
from pbem.club.letters.captions import latest_moves
from pbem.club.model.position import UNSTORED, Played, Position


def board_json(position: Position, hand: int | None, club: Club | None) -> dict[str, Any]:
    """`hand` is the seat whose hand may be shown. With no club, there is no deadline or offer."""
    game, state, mover = position.game, position.state, position.mover
    legal: list[str] | None = []
    hand = hand if game.has_hands else None  # a seat may only say which way the board faces
    if mover and game.has_hands and hand != position.view_of(mover):
        legal = None
    elif mover:
        legal = [game.write_move(state, move) for move in game.listed_moves(state)]
    scores = game.scores(state)
    return {
        "number": None if position.board.number == UNSTORED else position.board.number,
        "game": game.name,
        "options": position.board.options,
        "players": [player.userid for player in position.seated],
        "status": position.status,
        "to_move": mover and mover.userid,
        "winners": [player.userid for player in position.winners],
        "scores": None if scores is None else list(scores),
        "moves": [step.event.shown for step in position.moves],
        "legal_moves": legal,
        "legal_moves_complete": not mover or (legal is not None and game.lists_every_move),
        "position": game.describe(state),
        "hand": None if hand is None else game.describe_hand(state, hand),
        "goals": [_goal(position, seat) for seat in range(len(position.order))],
        "happened": [_played(position, played) for played in latest_moves(position, mover)],
        **_pending(club, position),
    }


def _pending(club: Club | None, position: Position) -> dict[str, Any]:
    """Only a board as it now stands has these, and not a preview or an earlier position."""
    board = club and club.store.boards.find(position.board.number)
    if not (club and board and board.revision == position.revision):
        return {"deadline": None, "offer": None}
    offer = club.store.offers.on(board.number)
    agreed = [position.players[id].userid for id in offer.agreed] if offer else []
    return {
        "deadline": iso(turn_clock.deadline(club, board), UTC),
        "offer": offer and {"kind": offer.kind, "agreed": agreed},
    }


def _goal(position: Position, seat: int) -> dict[str, Any]:
    sides, goal = position.game.sides(position.state), position.game.goal(position.state, seat)
    return {
        "side": sides[seat] if sides else None,
        "colour": goal.colour or None,
        "task": goal.task,
    }


def _played(position: Position, played: Played) -> dict[str, Any]:
    names = [player.userid for player in position.seated]
    effects = [
        {"kind": kind, "number": number, "player": None if seat is None else names[seat]}
        for kind, number, seat in played.effects
    ]
    player = position.players[played.event.player or 0]
    return {"player": player.userid, "move": played.event.shown, "effects": effects}
