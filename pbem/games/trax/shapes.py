"""How a quiet position stands, from the shapes that its tracks' ends make.

Each shape has a weight for the player to move and one for the other, in weights.txt. Their sum is
the logarithm of the mover's odds of winning. benchmarks/robots_tuning.py fits them.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from pbem.games.grids.squares import BOTTOM, LEFT, RIGHT, TOP
from pbem.games.trax.rim import stretches
from pbem.games.trax.sketch import ROW, Sketch, SketchRules, cell_at
from pbem.games.trax.threats import shortfalls
from pbem.games.trax.tile import end
from pbem.games.trax.wins import SHORTEST_LINE

Weights = Mapping[str, tuple[float, float]]
Shape = tuple[str, bool]  # its name, and whether it belongs to the player who is not to move

WEIGHTS_FILE = Path(__file__).with_name("weights.txt")
_LONGEST_GAP = 4  # between two ends, across and down together, that has a name of its own
_JOINS = [
    x + ROW * y for x in range(-3, 4) for y in range(4) if abs(x) + y <= 3 and (y, x) > (0, 0)
]
_SHORTEST_RUN, _MOST_NEEDED = 4, 5  # rows or columns, for a track to count as part of a line
_WIDEST_MARGIN = 3
_UNSEEN = 0.0, 0.0  # a shape too rare, or worth too little, to be in the file


def read_weights(text: str) -> Weights:
    rows = (line.rsplit(maxsplit=2) for line in text.splitlines() if not line.startswith("#"))
    return {name: (float(moving), float(waiting)) for name, moving, waiting in rows}


@cache
def _fitted() -> Weights:
    return read_weights(WEIGHTS_FILE.read_text("utf-8"))


def log_odds(rules: SketchRules, state: Sketch) -> float:
    weights = _fitted()
    return sum([weights.get(name, _UNSEEN)[side] for name, side in shapes(rules, state)])


def shapes(rules: SketchRules, state: Sketch) -> Iterator[Shape]:
    short = shortfalls(rules, state)
    lines = _lines(state) if rules.lines_win else ()
    return chain([("turn", False)], lines, _pairs(state, short), stretches(state, short))


def _lines(state: Sketch) -> Iterator[Shape]:
    """Long tracks: the rows that each still needs, and how its ends lie to the layout's edges."""
    left, top, right, bottom = state.box
    axes = (0, left, right, RIGHT, LEFT), (1, top, bottom, BOTTOM, TOP)
    for colour, far in enumerate(state.far):
        for one, other in far.items():
            for axis, low, high, from_above, from_below in axes:
                first, last = _place(one)[axis], _place(other)[axis]
                if last - first < _SHORTEST_RUN:
                    continue
                needed = max(high - low + 1, SHORTEST_LINE) + 1 - (last - first)
                if needed <= _MOST_NEEDED:
                    tips = sorted(
                        [
                            _tip(first - low + 1, state.ends[one] & end(from_above, colour)),
                            _tip(high + 1 - last, state.ends[other] & end(from_below, colour)),
                        ]
                    )
                    yield f"line {needed} {tips[0]} {tips[1]}", colour != state.mover


def _tip(margin: int, points_outward: int) -> str:
    return f"{min(margin, _WIDEST_MARGIN)}{'out' if points_outward else 'in'}"


def _pairs(state: Sketch, short: Mapping[int, int]) -> Iterator[Shape]:
    """Each two tracks that lie close, and together would be nearly a loop or a line."""
    for colour, far in enumerate(state.far):
        for one, other in far.items():
            for join in _JOINS:
                if (near := one + join) not in far or (beyond := far[near]) == one:
                    continue
                if (whole := _span(beyond - other, short)) != "long":
                    spans = sorted([_span(other - one, short), _span(beyond - near, short)])
                    name = f"pair {spans[0]} {spans[1]} {_gap(join)} {whole}"
                    yield name, colour != state.mover


def _span(step: int, short: Mapping[int, int]) -> str:
    """The gap between two ends, or for a long track the rows that a line still needs."""
    return _gap(step) or (f"line{short[step]}" if step in short else "long")


@lru_cache(maxsize=5000)
def _gap(step: int) -> str:
    less, more = sorted(map(abs, cell_at(step)))
    return f"{less}x{more}" if less + more <= _LONGEST_GAP else ""


_place = lru_cache(maxsize=5000)(cell_at)
