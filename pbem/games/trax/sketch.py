"""A position reduced to what decides the rest of the game: the ends of its tracks.

It plays by the same rules as a Layout, several times as fast. A cell is one number, and no empty
cell has two ends of one colour, since those would force a tile.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from pbem.games import Outcome
from pbem.games.grids.box import Box
from pbem.games.grids.paths import Cell
from pbem.games.grids.squares import STEPS
from pbem.games.trax.layout import Move
from pbem.games.trax.state import State
from pbem.games.trax.tile import BLUE, RED, Ends, Tile, end, fitting, forced_by
from pbem.games.trax.wins import SHORTEST_LINE

ROW = 256  # cell (x, y) is x + ROW * y, and the difference of two cells is the step between them
AROUND = tuple(dx + ROW * dy for dx, dy in STEPS)
_UNLAID = ROW**3  # stands for the far end of a track that has only just begun
_WINS = Outcome((RED,), ""), Outcome((BLUE,), "")
_DRAW = Outcome((), "")


def cell_at(number: int) -> Cell:
    y, x = divmod(number + ROW // 2, ROW)
    return x - ROW // 2, y


class Sketch:
    __slots__ = ("box", "ends", "far", "finishers", "key", "laid", "laid_before", "mover", "winner")

    def __init__(
        self, ends: dict[int, Ends], far: list[dict[int, int]], box: Box, mover: int, key: int
    ) -> None:
        self.ends = ends  # for each empty cell beside a tile
        self.far = far  # by colour, the other end of the track that enters a cell
        self.box, self.mover, self.key = box, mover, key
        self.laid: list[int] = []  # by the last turn
        self.laid_before: list[int] = []  # by the turn before
        self.winner: int | None = None
        self.finishers: dict[int, Move | None] = {}  # by colour, kept here for the strategy


class SketchRules:
    def __init__(self, lines_win: bool, limit: int) -> None:
        self.lines_win, self.limit = lines_win, limit
        self._bits: dict[tuple[int, Tile], int] = {}  # a key has the mover and a bit for each tile
        # A move is tried to see whether it is legal or a threat, and soon afterwards is played.
        self.attempt = lru_cache(maxsize=2000)(self._after)

    def sketch(self, state: State) -> Sketch:
        layout, key = state.layout, state.to_move
        far: list[dict[int, int]] = [{}, {}]
        for ((x, y), side), ((far_x, far_y), _) in layout.far_ends.items():
            colour = BLUE if layout.ends[x, y] & end(side, BLUE) else RED
            far[colour][x + ROW * y] = far_x + ROW * far_y
        for (x, y), tile in layout.tiles.items():
            key |= self._bits.setdefault((x + ROW * y, tile), 2 << len(self._bits))
        ends = {x + ROW * y: entering for (x, y), entering in layout.ends.items()}
        sketch = Sketch(ends, far, layout.box, state.to_move, key)
        sketch.winner = state.wins[0].colour if state.wins else None
        return sketch

    def to_move(self, state: Sketch) -> int:
        return state.mover

    def legal_moves(self, state: Sketch) -> Sequence[Move]:
        return _LegalMoves(self, state)

    def play(self, state: Sketch, move: Move) -> Sketch:
        after = self.attempt(state, move)
        assert after
        return after

    def outcome(self, state: Sketch) -> Outcome | None:
        if state.winner is not None:
            return _WINS[state.winner]
        left, top, right, bottom = state.box
        if min(right - left, bottom - top) + 1 < self.limit:
            return None
        return None if any(self.legal_moves(state)) else _DRAW

    def _after(self, state: Sketch, move: Move) -> Sketch | None:
        """None if a tile that matches its neighbours breaks another rule."""
        (x, y), sign = move
        box = left, top, right, bottom = state.box
        if not (left <= x <= right and top <= y <= bottom):
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
            if max(right - left, bottom - top) >= self.limit:
                return None
            box = Box(left, top, right, bottom)
        ends, fars, bits = state.ends.copy(), [state.far[0].copy(), state.far[1].copy()], self._bits
        after = Sketch(ends, fars, box, 1 - state.mover, state.key ^ 1)
        laid, won = after.laid, 0
        laid.append(x + ROW * y)
        for cell in laid:  # which grows as tiles are forced
            tile, onward = exits(ends.pop(cell), sign)
            sign = ""
            after.key |= bits.get((cell, tile)) or bits.setdefault((cell, tile), 2 << len(bits))
            for colour, step, new_end, is_first in onward:
                far, reached = fars[colour], cell + step
                start = _UNLAID if is_first else far.pop(cell, None)
                if start is None:
                    start = far.pop(_UNLAID)
                ends[reached] = entering = ends.get(reached, 0) | new_end
                if reached in far:
                    other = far.pop(reached)
                    if start == reached:
                        won |= 1 << colour
                    else:
                        far[start], far[other] = other, start
                    if reached not in laid:
                        laid.append(reached)
                elif entering != new_end and not fitting(entering):
                    return None
                else:
                    far[start], far[reached] = reached, start
        if self.lines_win and max(right - left, bottom - top) + 1 >= SHORTEST_LINE:
            spans = _spans(right - left + 1, bottom - top + 1)
            for colour, far in enumerate(fars):
                if not spans.isdisjoint(map(int.__sub__, far, far.values())):
                    won |= 1 << colour
        if won:
            after.winner = state.mover if won >> state.mover & 1 else 1 - state.mover
        after.laid_before = state.laid
        return after


class _LegalMoves(Sequence[Move]):
    """Only playing a move shows that it is legal, and a search often wants just the first few."""

    def __init__(self, rules: SketchRules, state: Sketch) -> None:
        self._attempt, self._state = rules.attempt, state

    def __iter__(self) -> Iterator[Move]:
        state, attempt = self._state, self._attempt
        for cell, ends in state.ends.items():
            yield from (move for move in moves_at(cell, ends) if attempt(state, move))

    def __contains__(self, move: Any) -> bool:
        (x, y), state = move.cell, self._state
        ends = state.ends.get(x + ROW * y)
        return ends is not None and move.sign in fitting(ends) and bool(self._attempt(state, move))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, index: Any) -> Any:
        return [*iter(self)][index]


@lru_cache(maxsize=20_000)
def moves_at(cell: int, ends: Ends) -> tuple[Move, ...]:
    """Those that match the cell's neighbours."""
    return tuple(Move(cell_at(cell), sign) for sign in fitting(ends))


@cache
def exits(ends: Ends, sign: str) -> tuple[Tile, list[tuple[int, int, Ends, bool]]]:
    """The tile played or forced, and the ends that it sends into empty cells.

    Each is a colour, the step to the cell, the end there, and whether it begins a new track.
    """
    tile = fitting(ends)[sign] if sign else forced_by(ends)
    assert tile
    onward = []
    for colour in (RED, BLUE):
        sides = [n for n in range(4) if tile.colours[n] == colour and not ends & end(n, colour)]
        for side in sides:
            is_first = len(sides) == 2 and side == sides[0]
            onward.append((colour, AROUND[side], end(side ^ 2, colour), is_first))
    return tile, onward


@lru_cache(maxsize=200)
def _spans(width: int, height: int) -> frozenset[int]:
    """The steps between the two ends of a line."""
    spans = []
    if width >= SHORTEST_LINE:
        spans += [width + 1 + ROW * y for y in range(-height, height + 1)]
    if height >= SHORTEST_LINE:
        spans += [x + ROW * (height + 1) for x in range(-width, width + 1)]
    return frozenset(spans)
