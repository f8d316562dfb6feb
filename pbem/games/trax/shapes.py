"""How a quiet position stands, from the shapes of its tracks.

Each shape has a weight for the player to move and one for the other, in weights.txt. Their sum is
the logarithm of the mover's odds of winning. benchmarks/robots_tuning.py fits them.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from pbem.games.trax.sketch import AROUND, Sketch, SketchRules, cell_at
from pbem.games.trax.threats import JOINS, shortfalls
from pbem.games.trax.tile import Ends

Weights = Mapping[str, tuple[float, float]]

WEIGHTS_FILE = Path(__file__).with_name("weights.txt")
_LONGEST_GAP = 4  # between two ends, across and down together, that has a name of its own
_CORNERS = ((1, 1), (1, 2), (0, 2))  # gaps that are a tile or two from a threat
_FORWARD_JOINS = [step for step in JOINS if step > 0]
_SIDES = 0b1111
_UNSEEN = 0.0, 0.0  # a shape too rare to have been fitted


def read_weights(text: str) -> Weights:
    rows = (line.rsplit(maxsplit=2) for line in text.splitlines() if not line.startswith("#"))
    return {name: (float(moving), float(waiting)) for name, moving, waiting in rows}


@cache
def _fitted() -> Weights:
    return read_weights(WEIGHTS_FILE.read_text("utf-8"))


def log_odds(rules: SketchRules, state: Sketch) -> float:
    weights = _fitted()
    total = weights["turn"][0]
    for colour in (0, 1):
        side = colour != state.mover
        for name in shapes(rules, state, colour):
            total += weights.get(name, _UNSEEN)[side]
    return total


def shapes(rules: SketchRules, state: Sketch, colour: int) -> Iterator[str]:
    """Of each track, and of each two that one tile could join."""
    far, ends, short, shift = state.far[colour], state.ends, shortfalls(rules, state), 4 * colour
    for one, other in far.items():
        step, side = other - one, ends[one] >> shift & _SIDES
        if step > 0:
            yield from _of_track(step, short.get(step), side, ends[other] >> shift & _SIDES)
        for join in _FORWARD_JOINS:
            if (near := one + join) in far and (beyond := far[near]) != one:
                corners = _is_corner(step) + _is_corner(beyond - near)
                is_parallel = side == ends[near] >> shift & _SIDES
                whole = beyond - other
                yield from _of_pair(join, whole, short.get(whole), corners, is_parallel)


def _gap(step: int) -> tuple[int, int]:
    across, down = map(abs, cell_at(step))
    return min(across, down), max(across, down)


@lru_cache(maxsize=5000)
def _is_corner(step: int) -> bool:
    return _gap(step) in _CORNERS


def _span(step: int, shortfall: int | None = None) -> str:
    """The gap between two ends, or for a long track the rows that a line still needs."""
    less, more = _gap(step)
    if less + more <= _LONGEST_GAP:
        return f"{less}x{more}"
    return "long" if shortfall is None else f"line-{shortfall}"


@lru_cache(maxsize=20_000)
def _of_track(step: int, shortfall: int | None, first: Ends, second: Ends) -> tuple[str, ...]:
    name = f"track {_span(step, shortfall)}"
    if sum(_gap(step)) > _LONGEST_GAP:
        return (name,)
    one, other = (AROUND[side.bit_length() - 1] for side in (first, second))
    pointing = "parallel" if one == other else "opposite" if one == -other else "square"
    return name, f"{name} {pointing}"


@lru_cache(maxsize=20_000)
def _of_pair(
    join: int, whole: int, shortfall: int | None, corners: int, is_parallel: bool
) -> tuple[str, ...]:
    name, pointing = f"pair {_span(join)}", "parallel" if is_parallel else "apart"
    return f"{name} making {_span(whole, shortfall)}", f"{name} {pointing} corners-{corners}"
