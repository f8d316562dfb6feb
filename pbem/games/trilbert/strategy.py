"""What robots know of Trilbert: the pieces that close a loop, threaten to, or stop a threat."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from pbem.games import Game, Strategy
from pbem.games.trilbert.piece import Piece
from pbem.games.trilbert.sketch import Pieces, Sketch, SketchRules
from pbem.games.trilbert.state import State

_BIG_LEAD = 60
_LAST_PIECES = 8  # within these, the size of the largest group starts to matter
_OPENING = 16  # pieces
_USUAL_STRETCH, _STRIP_WEIGHT = 8, 3
_GROUP_WEIGHT = {"lose_largest": -3, "win_largest": 3, "no_largest": 0}
# By the number of open pieces that touch a group. One large reach is worth more than two small,
# but only up to a point: a long strip reaches far, and threatens nothing.
_POINTS = [min(n, 12) ** 2 / 8 for n in range(4000)]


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
        return (state.laid, state.count) if isinstance(state, Sketch) else None

    def candidates(self, state: State | Sketch) -> list[Piece]:
        sketch = self._sketch(state)
        wins, threats = _closers(sketch)
        if wins:
            return [next(sketch.numbering.members(wins))]
        if threats and not self._may_end_otherwise(sketch):
            answers = _answers(sketch, threats)
            return list(sketch.numbering.members(answers or sketch.open & -sketch.open))
        return self._rules.legal_moves(sketch)

    def reserves(self, state: State, candidates: Sequence[Piece]) -> tuple[()]:
        return ()

    def _may_end_otherwise(self, state: Sketch) -> bool:
        return state.count + 1 == self._rules.num_tiles or state.nears_limit

    def attacks(self, state: State | Sketch, following_up: bool) -> Iterator[Piece]:
        sketch = self._sketch(state)
        numbering, mover, free = sketch.numbering, self._rules.to_move(sketch), ~sketch.blocked
        threats = _closers(sketch)[1]
        wanted = _answers(sketch, threats) if threats else sketch.open
        recent = _recent_reach(sketch) if following_up and not threats else -1
        likely: list[Piece] = []
        for group in sketch.groups[mover]:
            if group & recent and (pieces := group & wanted):
                wanted ^= pieces
                # One that joins no two groups threatens only what touches both it and its group.
                joining, reach = pieces & sketch.shared[mover], group & free
                likely += numbering.members(joining)
                others = numbering.members(pieces ^ joining)
                likely += [piece for piece in others if numbering.effects(piece)[3][mover] & reach]
        return (piece for piece in likely if self._threatens(sketch, piece))

    def is_attack(self, state: State | Sketch, move: Piece) -> bool:
        sketch = self._sketch(state)
        return bool(sketch.numbering.bit(*move) & sketch.open) and self._threatens(sketch, move)

    def _threatens(self, state: Sketch, piece: Piece) -> bool:
        mover = self._rules.to_move(state)
        bit, _, overlapped, touched = state.numbering.effects(piece)
        reach, closers = touched[mover], 0
        for group in state.groups_touched(bit, mover):
            closers |= group & reach
            reach |= group
        if not closers & ~(state.blocked | overlapped):
            return False
        after = self._rules.play(state, piece)
        losses, threats = _closers(after)
        return bool(threats) and not losses and not self._rules.outcome(after)

    def passed(self, state: State | Sketch) -> Sketch | None:
        sketch = self._sketch(state)
        return None if self._rules.num_tiles else sketch.passed()

    def quiet_moves(self, state: State | Sketch, following_up: bool) -> Iterable[Piece]:
        sketch = self._sketch(state)
        if not following_up or _closers(sketch)[1]:
            return self.candidates(sketch)
        recent, nearby = _recent_reach(sketch), 0
        for group in sketch.groups[self._rules.to_move(sketch)]:
            if group & recent:
                nearby |= group
        return sketch.numbering.members(nearby & sketch.open)

    def defences(self, state: State | Sketch, attack: Piece) -> list[Piece]:
        x, y, _ = attack
        return sorted(self.candidates(state), key=lambda at: abs(at.x - x) + abs(at.y - y))

    def finishing_moves(self, state: State | Sketch) -> Iterator[Piece] | None:
        sketch = self._sketch(state)
        numbering = sketch.numbering
        if self._rules.num_tiles or sketch.nears_limit or not _leaves_harmless_reply(sketch):
            return None
        return numbering.members(_closers(sketch)[0])

    def quick_estimate(self, state: State | Sketch, seat: int) -> float | None:
        sketch = self._sketch(state)
        wins, threats = _closers(sketch)
        if wins:
            return 1 if seat == self._rules.to_move(sketch) else -1
        return None if threats else 0

    def estimate(self, state: State | Sketch, seat: int) -> float | None:
        rules, sketch = self._rules, self._sketch(state)
        if (quick := self.quick_estimate(sketch, seat)) != 0:
            return quick
        pieces = sketch.open
        points = [sum([_POINTS[(g & pieces).bit_count()] for g in each]) for each in sketch.groups]
        if rules.num_tiles and (left := rules.num_tiles - sketch.count) < _LAST_PIECES:
            full = rules.in_full(sketch)
            weight = _GROUP_WEIGHT[full.ending] * (_LAST_PIECES - left)
            points = [own + weight * full.layout.largest_group(n) for n, own in enumerate(points)]
        lead = points[seat] - points[1 - seat] - _STRIP_WEIGHT * _stretch(sketch)
        return lead / (abs(lead) + _BIG_LEAD)


def _stretch(state: Sketch) -> int:
    """How much too long the opening's layout is for its width. A shallow search drifts that way."""
    if state.count > _OPENING:
        return 0
    left, top, right, bottom = state.box
    return max(0, abs((right - left) - (bottom - top)) - _USUAL_STRETCH)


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
    numbering, harmless = state.numbering, state.open
    for group in state.groups[(state.count - 1) % 2]:
        harmless &= ~group
    if not harmless:
        return False
    first, last = next(numbering.members(harmless)), next(numbering.members(harmless & -harmless))
    return not numbering.effects(first)[2] & numbering.effects(last)[2] & state.open


def _answers(state: Sketch, threats: Pieces) -> Pieces:
    """The pieces that draw, or that block every threat or make a draw of it."""
    numbering, mover = state.numbering, (state.count - 1) % 2
    answers = state.open & ~threats
    for threat in numbering.members(threats):
        bit, _, overlapped, touched = numbering.effects(threat)
        # The threat is a draw once it touches one of the mover's groups twice.
        reached, spoiling = touched[mover], 0
        for group in state.groups_touched(bit, mover):
            reached, spoiling = reached | group, spoiling | reached & group
        answers &= overlapped | spoiling
    return answers | state.closers[mover] & state.open


def _recent_reach(state: Sketch) -> Pieces:
    """Pieces that touch the mover's half of what was laid in the last two turns."""
    before, mover = state.before, (state.count - 1) % 2
    if not (isinstance(before, Sketch) and before.last):
        return -1
    reach = state.numbering.effects(before.last)[3][mover]
    return reach | state.numbering.effects(state.last)[3][mover] if state.last else reach
