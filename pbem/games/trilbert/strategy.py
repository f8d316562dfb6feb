"""What robots know of Trilbert: the pieces that close a loop, threaten to, or stop a threat."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from pbem.games import Game, Strategy
from pbem.games.trilbert.piece import Cell, Piece
from pbem.games.trilbert.sketch import Pieces, Sketch, SketchRules
from pbem.games.trilbert.state import State

_BIG_LEAD = 60
_LAST_PIECES = 8  # within these, the size of the largest group starts to matter
_ASIDE = 12  # cells from the last two pieces, within which another series of threats can join in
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
        if threats and not self._has_other_answers(sketch, threats):
            answers = _answers(sketch, threats)
            return list(sketch.numbering.members(answers or sketch.open & -sketch.open))
        return self._rules.legal_moves(sketch)

    def reserves(self, state: State, candidates: Sequence[Piece]) -> tuple[()]:
        return ()

    def _has_other_answers(self, state: Sketch, threats: Pieces) -> bool:
        """Any piece may be the last of the game, or put a threat past the limit on size."""
        if state.count + 1 == self._rules.num_tiles:
            return True
        return state.nears_limit and any(
            state.box.including((x, y)) != state.box for x, y, _ in state.numbering.members(threats)
        )

    def attacks(self, state: State | Sketch, following_up: bool) -> Iterator[Piece]:
        sketch = self._sketch(state)
        if threats := _closers(sketch)[1]:
            return self._attacks_among(sketch, _answers(sketch, threats))
        near = _recent_reach(sketch) if following_up else -1
        return self._attacks_among(sketch, sketch.open, near)

    def side_attacks(self, state: State | Sketch) -> Iterable[Piece]:
        sketch = self._sketch(state)
        if _closers(sketch)[1] or not isinstance(before := sketch.before, Sketch):
            return ()
        around = 0
        for piece in filter(None, (sketch.last, before.last)):
            around |= sketch.numbering.around(piece.x, piece.y, _ASIDE)
        return self._attacks_among(sketch, around & sketch.open & ~_following_up(sketch))

    def _attacks_among(self, state: Sketch, wanted: Pieces, near: Pieces = -1) -> Iterator[Piece]:
        """Those that add to a group which reaches a piece that is `near`."""
        numbering, mover, free = state.numbering, self._rules.to_move(state), ~state.blocked
        likely: list[Piece] = []
        for group in state.groups[mover]:
            if group & near and (pieces := group & wanted):
                wanted ^= pieces
                # One that joins no two groups threatens only what touches both it and its group.
                joining, reach = pieces & state.shared[mover], group & free
                likely += numbering.members(joining)
                others = numbering.members(pieces ^ joining)
                likely += [piece for piece in others if numbering.effects(piece)[3][mover] & reach]
        return (piece for piece in likely if self._threatens(state, piece))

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
        if _closers(sketch)[1]:
            return self.candidates(sketch)
        if following_up:
            return sketch.numbering.members(_following_up(sketch) & sketch.open)
        # Whatever is new since the mover's last turn is near the newest pieces.
        newest = _newest_centres(sketch)
        return sorted(
            sketch.numbering.members(sketch.reached[self._rules.to_move(sketch)] & sketch.open),
            key=lambda at: min(max(abs(at.x - x), abs(at.y - y)) for x, y in newest),
        )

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
        return self._estimate(self._sketch(state), seat, first_risk=None)

    def estimate_from(self, start: State | Sketch) -> Callable[[Sketch, int], float | None]:
        first = self._sketch(start)
        risks = [_risk(first, points) for points in reversed(_points(first))]
        return lambda state, seat: self._estimate(state, seat, risks[seat])

    def _estimate(self, state: Sketch, seat: int, first_risk: float | None) -> float | None:
        if (quick := self.quick_estimate(state, seat)) != 0:
            return quick
        rules, points = self._rules, _points(state)
        added_risk = 0 if first_risk is None else _risk(state, points[1 - seat]) - first_risk
        if rules.num_tiles and (left := rules.num_tiles - state.count) < _LAST_PIECES:
            full = rules.in_full(state)
            weight = _GROUP_WEIGHT[full.ending] * (_LAST_PIECES - left)
            points = [own + weight * full.layout.largest_group(n) for n, own in enumerate(points)]
        lead = points[seat] - points[1 - seat] - added_risk
        return lead / (abs(lead) + _BIG_LEAD)


def _points(state: Sketch) -> list[float]:
    pieces = state.open
    return [sum([_POINTS[(g & pieces).bit_count()] for g in each]) for each in state.groups]


def _risk(state: Sketch, others_points: float) -> float:
    """What a move should not add to, though it puts nobody behind.

    A gain of the other side counts twice, and a shallow search drifts into one long strip.
    """
    left, top, right, bottom = state.box
    stretch = max(0, abs((right - left) - (bottom - top)) - _USUAL_STRETCH)
    return others_points + _STRIP_WEIGHT * stretch


def _newest_centres(state: Sketch | State) -> list[Cell]:
    """Of the pieces that the search has laid, and the two before them."""
    if isinstance(state, State):
        return list(state.layout.rotations)[-2:]
    centres = _newest_centres(state.before)
    return [*centres, (state.last.x, state.last.y)] if state.last else centres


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


def _following_up(state: Sketch) -> Pieces:
    """Pieces that touch any group of the mover's near what was laid in the last two turns."""
    recent, pieces = _recent_reach(state), 0
    for group in state.groups[(state.count - 1) % 2]:
        if group & recent:
            pieces |= group
    return pieces
