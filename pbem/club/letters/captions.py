"""The lines above a board: the reader's side and goal, and what has just happened."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from pbem.club.model.position import Played, Position
from pbem.drawing import Block
from pbem.drawing.blocks import GoalLine, HappenedLine
from pbem.games import Effect, EffectKind
from pbem.language.words import listed
from pbem.plurals import counted
from pbem.store.players import Player

_LONGEST_SPELT = 40  # characters; the table of last moves has a longer move in full
_IN_PLACE_OF_A_PLAY = {EffectKind.PASSED: "passed", EffectKind.EXCHANGED: "exchanged tiles"}
# The words, the noun that is counted, and what follows if the effect names a seat.
_CLAUSES = {
    EffectKind.LAID: ("laid {count}", "tile", ""),
    EffectKind.LIFTED: ("lifted {count}", "tile", ""),
    EffectKind.FORCED: ("forced {count}", "tile", " from {whose} hand"),
    EffectKind.RAN_THROUGH: ("sent the path on through {count}", "more tile", ""),
    EffectKind.TRAPPED: ("trapped {count}", "tile", ""),
    EffectKind.CLOSED: ("closed {count}", "loop", ""),
    EffectKind.CLEARED: ("cleared {count}", "row", ""),
    EffectKind.SCORED: ("scored {count}", "point", " for {who}"),
    EffectKind.MOVED: ("moved", "", " {whose} marker"),
    EffectKind.PUT_OUT: ("put", "", " {who} out"),
    EffectKind.BLOCKED: ("left", "", " {who} with no move"),
}


def captions(position: Position, reader: Player | None) -> list[Block]:
    """Those of the two that have something to say."""
    lines = GoalLine(goal_line(position, reader)), HappenedLine(happened_line(position, reader))
    return [line for line in lines if line.text]


def goal_line(position: Position, reader: Player | None, with_letter: bool = True) -> str:
    """Someone who has no seat is told the mover's. The letter is the side's in a diagram."""
    is_seated = reader is not None and reader.id in position.order
    player = reader if is_seated else position.mover
    if not player:
        return ""
    seat = position.order.index(player.id)
    task, colour = position.game.goal(position.state, seat)
    sides = position.game.sides(position.state)
    side = colour or (sides[seat] if sides else "")
    if colour and sides and with_letter:
        side += f" ({sides[seat]})"
    if not is_seated:
        is_news = side and side != player.userid.lower()  # a record may call its players White
        who = f"{player.userid}, who is {side}" if is_news else player.userid
        return f"Goal for {who}: {task}"
    if position.ending or all(other.id != player.id for other in position.still_playing):
        return f"You were {side}." if side else ""
    return f"You are {side}. {task}" if side else task


def happened_line(position: Position, reader: Player | None) -> str:
    """Empty after anything but a move, since a notice or the ending tells of that."""
    runs = groupby(latest_moves(position, reader), lambda p: (p.event.player, _instead(p)))
    return " ".join(_sentence(position, [*run], reader) for _, run in runs)


def latest_moves(position: Position, reader: Player | None) -> Sequence[Played]:
    """Those since the reader's own last, or for an onlooker the last player's turn."""
    recent = position.recent
    if not recent or position.steps[-1].revision != position.revision:
        return ()
    movers = [played.event.player for played in recent]
    if len(position.order) == 1 or (reader and movers[-1] == reader.id):
        return recent[-1:]
    start = len(recent) - 1
    if reader and any(player.id == reader.id for player in position.still_playing):
        while start and movers[start - 1] != reader.id:
            start -= 1
        # An answer that came at once left no time to see what their own move did.
        if start and recent[start].event.automatic and recent[start - 1].effects:
            start -= 1
    else:
        while start and movers[start - 1] == movers[-1]:
            start -= 1
    return recent[start:]


def _instead(played: Played) -> str:
    kinds = (effect.kind for effect in played.effects)
    return next(filter(None, map(_IN_PLACE_OF_A_PLAY.get, kinds)), "")


def _sentence(position: Position, run: Sequence[Played], reader: Player | None) -> str:
    """For moves that one player made in a row."""
    player = position.players[run[0].event.player or 0]
    who = "You" if reader and player.id == reader.id else player.userid
    moves = listed(played.event.shown or "" for played in run)
    play = f"played {moves}" if len(moves) <= _LONGEST_SPELT else "made a long move"
    totals = Counter[tuple[EffectKind, int | None]]()
    for played in run:
        for kind, number, seat in played.effects:
            totals[kind, seat] += number
    clauses = [
        _clause(position, Effect(kind, number, seat), reader)
        for (kind, seat), number in totals.items()
        if kind in _CLAUSES
    ]
    which = f", which {listed(clauses)}" if clauses else ""
    return f"{who} {_instead(run[0]) or play}{which}."


def _clause(position: Position, effect: Effect, reader: Player | None) -> str:
    words, noun, for_a_seat = _CLAUSES[effect.kind]
    words = words.format(count=counted(effect.number, noun))
    if effect.seat is None:
        return words
    player = position.seated[effect.seat]
    if reader and player.id == reader.id:
        return words + for_a_seat.format(who="you", whose="your")
    return words + for_a_seat.format(who=player.userid, whose=f"{player.userid}'s")


def blunder_line(position: Position, is_spelt: bool = True) -> str:
    """Said to the loser of a game that a blunder has ended. A page may hide the moves' names."""
    last = position.steps[-1].event
    mover = position.players[last.player or 0]
    own = position.steps[-2].event if mover.is_robot else last
    yours = f"Your move {own.shown}" if is_spelt else "Your last move"
    if not mover.is_robot:
        return f"{yours} lost the game at once. Another move would not have."
    how = f" with {last.shown}" if is_spelt else ""
    return f"{yours} let {mover.userid} win{how}. Another move would have stopped that."
