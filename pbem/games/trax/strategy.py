"""What robots know of Trax: threats to finish a track, and the shapes that lead to threats."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pbem.games import Game, Rules, Strategy
from pbem.games.trax.layout import Move
from pbem.games.trax.shapes import log_odds
from pbem.games.trax.sketch import AROUND, ROW, Sketch, SketchRules, moves_at
from pbem.games.trax.state import State
from pbem.games.trax.threats import JOINS, finisher, shortfalls, wins_with
from pbem.games.trax.winning_moves import leaves_harmless_reply, winning_moves


def _steps(across: int, down: int) -> set[int]:
    turned = ((across, down), (down, across))
    return {sx * x + sy * y * ROW for x, y in turned for sx in (-1, 1) for sy in (-1, 1)}


_NEARLY_LOOPS = {
    step for gap in ((1, 1), (1, 2), (0, 2), (0, 3), (2, 2), (1, 3)) for step in _steps(*gap)
}
BIG_LEAD = 3  # in log odds
_BESIDE = (0, *AROUND)
_NEARBY = frozenset(x + ROW * y for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) < 2)


class Threats(Strategy[State, Move]):
    has_attacks = True

    def __init__(self, game: Game[State, Move], lines_win: bool, limit: int) -> None:
        super().__init__(game)
        self._rules = SketchRules(lines_win, limit)

    def cheaper(self, state: State) -> tuple[Rules[Move], Any]:
        if self._is_plain(state):
            return self.game, state
        return self._rules, self._rules.sketch(state)

    def _is_plain(self, state: State | Sketch) -> bool:
        """Sketches know nothing of passing, nor of a layout that is past the limit."""
        return (
            isinstance(state, State)
            and state.older_than_limit
            and state.layout.box.longer_side > self._rules.limit - 10
        )

    def _sketch(self, state: State | Sketch) -> Sketch:
        return state if isinstance(state, Sketch) else self._rules.sketch(state)

    def key(self, state: State | Sketch) -> int | None:
        return state.key if isinstance(state, Sketch) else None

    def candidates(self, state: State) -> Sequence[Move]:
        if self._is_plain(state):
            return super().candidates(state)
        sketch = self._sketch(state)
        if win := finisher(self._rules, sketch, sketch.mover):
            return [win]
        if threat := finisher(self._rules, sketch, 1 - sketch.mover):
            cells = self._cells_near(sketch, threat)
            answers = list(self._answers(sketch, threat, cells))
            return answers or self._rules.legal_moves(sketch)[:1]
        return self._rules.legal_moves(sketch)

    def reserves(self, state: State, candidates: Sequence[Move]) -> Iterator[Move]:
        """Answers from afar: by a long row of forced tiles, a wider layout or an unseen win."""
        if self._is_plain(state):
            return
        sketch = self._sketch(state)
        if threat := finisher(self._rules, sketch, 1 - sketch.mover):
            yield from (
                m for m in self._answers(sketch, threat, sketch.ends) if m not in candidates
            )

    def attacks(self, state: State, following_up: bool) -> Iterator[Move]:
        if self._is_plain(state):
            return
        sketch = self._sketch(state)
        if threat := finisher(self._rules, sketch, 1 - sketch.mover):
            cells: Iterable[int] = self._cells_near(sketch, threat)
        else:
            cells = self._attacking_cells(sketch, following_up)
        for cell in cells:
            for move in moves_at(cell, sketch.ends[cell]):
                if self._threatens(sketch, move):
                    yield move

    def is_attack(self, state: State, move: Move) -> bool:
        if self._is_plain(state):
            return False
        sketch = self._sketch(state)
        return move in self._rules.legal_moves(sketch) and self._threatens(sketch, move)

    def _threatens(self, state: Sketch, move: Move) -> bool:
        after = self._rules.attempt(state, move)
        if not after or after.winner is not None:
            return False
        return bool(
            finisher(self._rules, after, state.mover)
            and not finisher(self._rules, after, after.mover)
        )

    def _attacking_cells(self, state: Sketch, following_up: bool) -> list[int]:
        far, short = state.far[state.mover], shortfalls(self._rules, state)
        recent = state.laid + state.laid_before if following_up else None
        cells: dict[int, None] = {}
        for one, other in far.items():
            step = other - one
            if step in _NEARLY_LOOPS or short.get(step, 4) <= 3:
                ends = [one]
            else:
                ends = [
                    one
                    for join in JOINS
                    if (beyond := far.get(one + join, one)) != one
                    and (beyond - other in JOINS or short.get(beyond - other, 4) <= 2)
                ]
            if ends and (
                not recent or any(n - one in _NEARBY or n - other in _NEARBY for n in recent)
            ):
                cells.update((one + n, None) for n in _BESIDE if one + n in state.ends)
        return list(cells)

    def finishing_moves(self, state: State) -> Iterator[Move] | None:
        if self._is_plain(state):
            return None
        rules, sketch = self._rules, self._sketch(state)
        return winning_moves(rules, sketch) if leaves_harmless_reply(rules, sketch) else None

    def quick_estimate(self, state: State, seat: int) -> float | None:
        if self._is_plain(state):
            return 0.0
        sketch = self._sketch(state)
        if finisher(self._rules, sketch, sketch.mover):
            return 1 if seat == sketch.mover else -1
        return 0.0

    def estimate(self, state: State, seat: int) -> float | None:
        if (quick := self.quick_estimate(state, seat)) or self._is_plain(state):
            return quick
        sketch = self._sketch(state)
        if finisher(self._rules, sketch, 1 - sketch.mover):
            return None
        odds = log_odds(self._rules, sketch)
        lead = odds if seat == sketch.mover else -odds
        return lead / (abs(lead) + BIG_LEAD)

    def _cells_near(self, state: Sketch, threat: Move) -> list[int]:
        cell = threat.cell[0] + ROW * threat.cell[1]
        return [other for other in state.ends if other - cell in _NEARBY]

    def _answers(self, state: Sketch, threat: Move, cells: Iterable[int]) -> Iterator[Move]:
        """The moves on these cells that win, draw or stop the threat."""
        rules, rival = self._rules, 1 - state.mover
        for cell in cells:
            for move in moves_at(cell, state.ends[cell]):
                after = rules.attempt(state, move)
                if not after or after.winner == rival:
                    continue
                if after.winner is not None or not wins_with(rules, after, threat, rival):
                    yield move
