"""Moves decided ahead: queued, conditional and submitted. They are their player's secret."""

from typing import Any, NamedTuple

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
from pbem.store.boards import Event, EventKind
from pbem.store.plans import DropCause, Dropped, Plan, PlanKind
from pbem.store.players import Player

MOST_LINES, LONGEST_LINE = 20, 40
_WHY_DROPPED = {
    DropCause.OTHER_MOVE: "Another move was played, so your conditional moves have been dropped.",
    DropCause.OTHER_LINE: "One of your conditional lines was followed, so those that expected"
    " another move have been dropped.",
    DropCause.UNPLAYABLE: "Your queued move can no longer be played, so it has been dropped.",
    DropCause.OUTRANKED: "A conditional move took the place of your queued one.",
}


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


def set_own(
    club: Club, position: Position, player: Player, kind: PlanKind, new: list[Plan]
) -> None:
    """By the player's own act, after which what was dropped before is old news."""
    club.store.plans.forget_dropped(position.board.number, player.id)
    replace(club, position, player, kind, new)


def drop_line(club: Club, position: Position, player: Player, moves: list[str]) -> None:
    """The line of just those moves, or else all that begin with them."""
    lines = of(club, position, player, PlanKind.IF)
    meant = [line for line in lines if line.moves == moves]
    meant = meant or [line for line in lines if line.moves[: len(moves)] == moves]
    if not meant:
        raise Refusal(Code.BAD_LINE, "None of your lines begins with those moves.")
    set_own(club, position, player, PlanKind.IF, [line for line in lines if line not in meant])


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
    set_own(club, position, player, PlanKind.IF, [*lines, Plan(player.id, PlanKind.IF, moves)])
    return len(lines) + 1


def follow(club: Club, position: Position, event: Event) -> None:
    """Keeps the plans that an event leaves standing. `position` is the one after it."""
    store, number = club.store.plans, position.board.number
    if position.ending:
        store.forget_dropped(number)
    elif event.kind == EventKind.MOVE and not event.automatic:
        store.forget_dropped(number, event.player)
    if not (plans := store.on(number)):
        return
    kept = []
    for plan in () if position.ending else plans:
        if plan.kind == PlanKind.SUBMIT:
            continue
        if cause := _why_dropped(plan, plans, event):
            store.note_dropped(number, Dropped(plan.player, plan.kind, cause))
        elif plan.kind == PlanKind.QUEUE:
            kept.append(plan)
        elif plan.moves[1:]:
            kept.append(plan._replace(moves=plan.moves[1:]))
    store.replace(number, kept)


def _why_dropped(plan: Plan, plans: list[Plan], event: Event) -> DropCause | None:
    if event.kind != EventKind.MOVE:
        return DropCause.BOARD_CHANGED
    if plan.kind == PlanKind.QUEUE or plan.moves[0] == event.move:
        return None
    lines = (each for each in plans if (each.player, each.kind) == (plan.player, PlanKind.IF))
    is_foreseen = any(line.moves[0] == event.move for line in lines)
    return DropCause.OTHER_LINE if is_foreseen else DropCause.OTHER_MOVE


def dropped_in_words(dropped: Dropped) -> str:
    if dropped.cause != DropCause.BOARD_CHANGED:
        return _WHY_DROPPED[dropped.cause]
    what = "queued move has" if dropped.kind == PlanKind.QUEUE else "conditional moves have"
    return f"Your {what} been dropped, since the board changed other than by a move."


def _drop_queued(club: Club, position: Position, player: Player, cause: DropCause) -> str:
    dropped = Dropped(player.id, PlanKind.QUEUE, cause)
    club.store.plans.note_dropped(position.board.number, dropped)
    return dropped_in_words(dropped)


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
        dropped = _drop_queued(club, position, player, DropCause.OUTRANKED) if queued else ""
        return Planned(game.decode_move(line.moves[0]), dropped)
    if not queued:
        return Planned(None, "")
    move = game.queued_move(position.state, game.decode_move(queued[0].moves[0]))
    if queued[0].number in (None, due) and move is not None:
        return Planned(move, "")
    return Planned(None, _drop_queued(club, position, player, DropCause.UNPLAYABLE))


def spelt(position: Position, plan: Plan) -> list[str]:
    """Each move as it would be typed now, after those before it."""
    game, words = position.game, []
    if plan.kind == PlanKind.QUEUE:
        position = position.as_if_turn_of(plan.player)
    for stored in plan.moves:
        move = game.decode_move(stored)
        if plan.kind == PlanKind.QUEUE:
            move = game.queued_move(position.state, move)
        if move is None:
            break
        words.append(game.write_move(position.state, move))
        position = position.after_move(move)
    return words
