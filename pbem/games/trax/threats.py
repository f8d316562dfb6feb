"""Moves that would finish a track, alone or by joining it to another.

Every threat found is real, since it is played out. The few that this misses, which join three
tracks or force a long row of tiles, are left to the search.
"""

from collections.abc import Iterator
from functools import lru_cache

from pbem.games.grids.squares import BOTTOM, LEFT, RIGHT, TOP
from pbem.games.trax.layout import Move
from pbem.games.trax.sketch import AROUND, ROW, Sketch, SketchRules, cell_at, moves_at
from pbem.games.trax.tile import Ends, fitting
from pbem.games.trax.wins import SHORTEST_LINE

# By the step between two ends, each cell from the first where one tile may join them, with the
# sides of that tile that must have their colour. Side by side, either cell gives the same layout.
_JOINING: dict[int, list[tuple[int, tuple[int, ...]]]] = {
    1: [(0, (RIGHT,))],
    ROW: [(0, (BOTTOM,))],
    2: [(1, (LEFT, RIGHT))],
    2 * ROW: [(ROW, (TOP, BOTTOM))],
    ROW + 1: [(1, (LEFT, BOTTOM)), (ROW, (TOP, RIGHT))],
    ROW - 1: [(-1, (RIGHT, BOTTOM)), (ROW, (TOP, LEFT))],
}
JOINS = frozenset(sign * step for step in _JOINING for sign in (1, -1))


def finisher(rules: SketchRules, state: Sketch, colour: int) -> Move | None:
    """A move with which the colour would win if it were its turn."""
    if colour not in state.finishers:
        state.finishers[colour] = _finisher(rules, state, colour)
    return state.finishers[colour]


def wins_with(rules: SketchRules, state: Sketch, move: Move, colour: int) -> bool:
    cell = move.cell[0] + ROW * move.cell[1]
    if cell not in state.ends or move not in moves_at(cell, state.ends[cell]):
        return False
    after = rules.attempt(with_mover(state, colour), move)
    return after is not None and after.winner == colour


def with_mover(state: Sketch, colour: int) -> Sketch:
    if state.mover == colour:
        return state
    return Sketch(state.ends, state.far, state.box, colour, state.key ^ 1)


def _finisher(rules: SketchRules, state: Sketch, colour: int) -> Move | None:
    for move in _likely_finishers(rules, state, colour):
        if (after := rules.attempt(with_mover(state, colour), move)) and after.winner == colour:
            return move
    return None


def _likely_finishers(rules: SketchRules, state: Sketch, colour: int) -> Iterator[Move]:
    far, ends, short = state.far[colour], state.ends, shortfalls(rules, state)
    for one, other in far.items():
        step = other - one
        if step in _JOINING:
            joins = [step]
        else:
            joins = []
            if short.get(step, 3) <= 2:
                yield from _lengthening(state, one, short[step])
        for join in _JOINING:
            if one + join in far and (beyond := far[one + join]) != one:
                whole = beyond - other
                if short.get(whole, 2) <= 1 or (whole in JOINS and _is_near(step)):
                    joins.append(join)
        for join in joins:
            for offset, sides in _JOINING[join]:
                if (cell := one + offset) in ends:
                    yield from _showing(cell, ends[cell], colour, sides)


def _lengthening(state: Sketch, end: int, gap: int) -> Iterator[Move]:
    """A track gains two rows or columns only through a tile that is forced at its end."""
    ends = state.ends
    if gap < 2 or any(end + step in ends for step in AROUND):
        for cell in (end, *(end + step for step in AROUND)):
            if cell in ends:
                yield from moves_at(cell, ends[cell])


@lru_cache(maxsize=20_000)
def _showing(cell: int, ends: Ends, colour: int, sides: tuple[int, ...]) -> list[Move]:
    return [
        Move(cell_at(cell), sign)
        for sign, tile in fitting(ends).items()
        if all(tile.colours[side] == colour for side in sides)
    ]


@lru_cache(maxsize=5000)
def _is_near(step: int) -> bool:
    x, y = cell_at(step)
    return abs(x) + abs(y) <= 4


def shortfalls(rules: SketchRules, state: Sketch) -> dict[int, int]:
    """By the step between a long track's ends, how many more rows or columns a line needs."""
    left, top, right, bottom = state.box
    return _shortfalls(right - left + 1, bottom - top + 1) if rules.lines_win else {}


@lru_cache(maxsize=100)
def _shortfalls(width: int, height: int) -> dict[int, int]:
    columns, rows = max(width, SHORTEST_LINE) + 1, max(height, SHORTEST_LINE) + 1
    return {
        x + ROW * y: gap
        for x in range(-width - 1, width + 2)
        for y in range(-height - 1, height + 2)
        if (gap := min(columns - abs(x), rows - abs(y))) <= 4
    }
