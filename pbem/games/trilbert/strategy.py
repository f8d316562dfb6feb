"""What robots know of Trilbert: the pieces that close a loop, threaten to, or stop a threat."""

from collections.abc import Hashable, Iterator, Sequence

from pbem.games import Game, Strategy
from pbem.games.trilbert.piece import Piece
from pbem.games.trilbert.sketch import Pieces, Sketch, SketchRules
from pbem.games.trilbert.state import State

_BIG_LEAD = 60
_LAST_PIECES = 8  # within these, the size of the largest group starts to matter
_GROUP_WEIGHT = {"lose_largest": -3, "win_largest": 3, "no_largest": 0}
_MOVERS_WEIGHT = 1.0
# By the number of open pieces that touch a group. One large reach is worth more than two small.
_POINTS = [n * n / 8 for n in range(12)] + [2.5 * n - 12 for n in range(12, 4000)]


class LoopThreats(Strategy[State, Piece]):
    has_attacks = True

    def __init__(self, game: Game[State, Piece]) -> None:
        super().__init__(game)
        self._rules = SketchRules(game)

    def cheaper(self, state: State | Sketch) -> tuple[SketchRules, Sketch]:
        return self._rules, self._sketch(state)

    def _sketch(self, state: State | Sketch) -> Sketch:
        return state if isinstance(state, Sketch) else self._rules.sketch(state)

    def key(self, state: State | Sketch) -> Hashable:
        return (state.frame, state.laid) if isinstance(state, Sketch) else None

    def candidates(self, state: State | Sketch) -> list[Piece]:
        sketch = self._sketch(state)
        wins, threats = _closers(sketch)
        if wins:
            return [next(sketch.frame.members(wins))]
        if threats and not self._may_end_otherwise(sketch):
            answers = _answers(sketch, threats)
            return list(sketch.frame.members(answers or sketch.open & -sketch.open))
        return self._rules.legal_moves(sketch)

    def reserves(self, state: State, candidates: Sequence[Piece]) -> tuple[()]:
        return ()

    def _may_end_otherwise(self, state: Sketch) -> bool:
        return state.count + 1 == self._rules.num_tiles or state.frame.may_pass_limit

    def attacks(self, state: State | Sketch, following_up: bool) -> Iterator[Piece]:
        rules, sketch = self._rules, self._sketch(state)
        frame, groups = sketch.frame, sketch.groups[rules.to_move(sketch)]
        if threats := _closers(sketch)[1]:
            pieces = _answers(sketch, threats)
        else:
            recent = _recent_reach(sketch) if following_up else -1
            pieces = 0
            for group in groups:
                if group & recent:
                    pieces |= group
        mover, free = rules.to_move(sketch), ~sketch.blocked
        for piece in frame.members(pieces & sketch.open):
            bit, _, overlapped, touched, _ = frame.effects(piece)
            reach, closers = touched[mover], 0
            for group in groups:
                if group & bit:
                    closers |= group & reach
                    reach |= group
            if closers & free & ~overlapped:
                after = rules.play(sketch, piece)
                losses, threats = _closers(after)
                if threats and not losses and not rules.outcome(after):
                    yield piece

    def finishing_moves(self, state: State | Sketch) -> Iterator[Piece] | None:
        sketch = self._sketch(state)
        frame = sketch.frame
        if self._rules.num_tiles or frame.may_pass_limit or not _leaves_harmless_reply(sketch):
            return None
        return frame.members(_closers(sketch)[0])

    def estimate(self, state: State | Sketch, seat: int) -> float | None:
        rules, sketch = self._rules, self._sketch(state)
        mover, pieces = rules.to_move(sketch), sketch.open
        wins, threats = _closers(sketch)
        if wins:
            return 1 if seat == mover else -1
        if threats:
            return None
        points = [sum([_POINTS[(g & pieces).bit_count()] for g in each]) for each in sketch.groups]
        points[mover] *= _MOVERS_WEIGHT
        if rules.num_tiles and (left := rules.num_tiles - sketch.count) < _LAST_PIECES:
            full = rules.in_full(sketch)
            weight = _GROUP_WEIGHT[full.ending] * (_LAST_PIECES - left)
            points = [own + weight * full.layout.largest_group(n) for n, own in enumerate(points)]
        lead = points[seat] - points[1 - seat]
        return lead / (abs(lead) + _BIG_LEAD)


def _closers(state: Sketch) -> tuple[Pieces, Pieces]:
    """The open pieces that would win for the mover, and those that would win for the other."""
    own, other = state.closers if state.count % 2 else state.closers[::-1]
    own, other = own & state.open, other & state.open
    both = own & other
    return own ^ both, other ^ both


def _leaves_harmless_reply(state: Sketch) -> bool:
    """Whether, after any move, some piece can surely be laid without closing the mover's loop.

    One that touches none of the mover's halves now will touch at most one then. So it is enough
    to find two such pieces that no one move blocks.
    """
    frame, harmless = state.frame, state.open
    for group in state.groups[(state.count - 1) % 2]:
        harmless &= ~group
    if not harmless:
        return False
    first, last = next(frame.members(harmless)), next(frame.members(harmless & -harmless))
    return not frame.effects(first)[2] & frame.effects(last)[2] & state.open


def _answers(state: Sketch, threats: Pieces) -> Pieces:
    """The pieces that draw, or that block every threat or make a draw of it."""
    frame, mover = state.frame, (state.count - 1) % 2
    answers = state.open & ~threats
    for threat in frame.members(threats):
        bit, _, overlapped, touched, _ = frame.effects(threat)
        # The threat is a draw once it touches one of the mover's groups twice.
        reached, spoiling = touched[mover], 0
        for group in state.groups[mover]:
            if group & bit:
                reached, spoiling = reached | group, spoiling | reached & group
        answers &= overlapped | spoiling
    return answers | state.closers[mover] & state.open


def _recent_reach(state: Sketch) -> Pieces:
    """Pieces that touch the mover's half of either of the last two laid."""
    before, mover = state.before, (state.count - 1) % 2
    if not (state.last and isinstance(before, Sketch) and before.last):
        return -1
    return state.frame.effects(state.last)[3][mover] | state.frame.effects(before.last)[3][mover]
