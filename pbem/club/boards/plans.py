"""Moves decided ahead: queued, conditional and submitted. They are their player's secret."""

from typing import Any, NamedTuple

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
from pbem.store.boards import Event, EventKind
from pbem.store.plans import Plan, PlanKind
from pbem.store.players import Player

MOST_LINES, LONGEST_LINE = 20, 40


class Planned(NamedTuple):
    move: Any  # None if the player must move by hand
    feedback: str  # for that player alone


def of(club: Club, position: Position, player: Player, kind: PlanKind) -> list[Plan]:
    plans = club.store.plans.on(position.board.number)
    return [plan for plan in plans if (plan.player, plan.kind) == (player.id, kind)]


def replace(
    club: Club, position: Position, player: Player, kind: PlanKind, new: list[Plan]
) -> None:
    store, number = club.store.plans, position.board.number
    others = [plan for plan in store.on(number) if (plan.player, plan.kind) != (player.id, kind)]
    store.replace(number, others + new)


def add_line(club: Club, position: Position, player: Player, moves: list[str]) -> int:
    """A new line replaces any that answers the same moves otherwise. Returns how many stand."""

    def clashes(plan: Plan) -> bool:
        differences = (
            i for i, pair in enumerate(zip(plan.moves, moves, strict=False)) if len({*pair}) > 1
        )
        first = next(differences, None)
        return first % 2 == 1 if first is not None else len(plan.moves) <= len(moves)

    lines = [plan for plan in of(club, position, player, PlanKind.IF) if not clashes(plan)]
    if len(lines) >= MOST_LINES or len(moves) > LONGEST_LINE:
        raise Refusal(
            Code.LIMIT, f"A board holds {MOST_LINES} lines of {LONGEST_LINE} moves at most."
        )
    replace(club, position, player, PlanKind.IF, [*lines, Plan(player.id, PlanKind.IF, moves)])
    return len(lines) + 1


def follow(club: Club, position: Position, event: Event) -> None:
    """Keeps the plans that an event leaves standing. `position` is the one after it."""
    plans = club.store.plans.on(position.board.number)
    if not plans:
        return
    kept = []
    for plan in plans if event.kind == EventKind.MOVE and not position.ending else ():
        if plan.kind == PlanKind.QUEUE:
            kept.append(plan)
        elif plan.kind == PlanKind.IF and plan.moves[0] == event.move and plan.moves[1:]:
            kept.append(plan._replace(moves=plan.moves[1:]))
    club.store.plans.replace(position.board.number, kept)


def take_next(club: Club, position: Position) -> Planned:
    """What the player to move has planned. A conditional move comes before a queued one."""
    player, game, due = position.mover, position.game, len(position.moves) + 1
    if not player or not club.store.plans.on(position.board.number):
        return Planned(None, "")
    queued = [
        plan for plan in of(club, position, player, PlanKind.QUEUE) if (plan.number or 0) <= due
    ]
    if queued:
        replace(club, position, player, PlanKind.QUEUE, [])
    for line in of(club, position, player, PlanKind.IF):
        dropped = "A conditional move took the place of your queued one." if queued else ""
        return Planned(game.decode_move(line.moves[0]), dropped)
    if not queued:
        return Planned(None, "")
    move = game.queued_move(position.state, game.decode_move(queued[0].moves[0]))
    if queued[0].number in (None, due) and move is not None:
        return Planned(move, "")
    return Planned(None, "Your queued move can no longer be played, so it has been dropped.")


def spelt(position: Position, plan: Plan) -> list[str]:
    """Each move as it would be typed now, after those before it."""
    game, words = position.game, []
    for stored in plan.moves:
        move = game.decode_move(stored)
        if plan.kind == PlanKind.QUEUE:
            move = game.queued_move(position.state, move)
        if move is None:
            break
        words.append(game.write_move(position.state, move))
        position = position.after(position.move_event(move))
    return words
