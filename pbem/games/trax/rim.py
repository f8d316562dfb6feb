"""The ends round the rim of a layout, read a few at a time as players read its edges.

In a stretch's name an end is `a` if it has the first one's colour, or else `b`. Then comes how many
ends further on its track comes out again: `*` if that is far, or `=` if it is nearly a line.
Between two ends the rim turns inward (`v`), goes straight (`_`), or goes round a corner (`^`).
"""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from pbem.games.grids.squares import TOP
from pbem.games.trax.sketch import AROUND, Sketch
from pbem.games.trax.tile import BLUE, RED, Ends, end

# Whether it is the waiting player's, where its track comes out, and the bend that follows it.
RimEnd = tuple[bool, int | str, str]

_LENGTHS = (3, 4)
_FURTHEST = 3  # ends along the rim
_NEARLY_A_LINE = 3  # rows short
_EITHER = [end(side, RED) | end(side, BLUE) for side in range(4)]
_BLUE = [end(side, BLUE) for side in range(4)]


def stretches(state: Sketch, short: Mapping[int, int]) -> Iterator[tuple[str, bool]]:
    """Each one's name, and whether its first end is the waiting player's."""
    rim = _walk(state.ends) if state.far[RED] else []
    places = {(cell, colour): place for place, (cell, colour, _) in enumerate(rim)}
    count, half, ends = len(rim), len(rim) // 2, list[RimEnd]()
    for place, (cell, colour, bend) in enumerate(rim):
        other = state.far[colour][cell]
        onward = (places.get((other, colour), place) - place + half) % count - half
        if 0 < abs(onward) <= _FURTHEST and abs(onward) < half:
            ends.append((colour != state.mover, onward, bend))
        else:
            is_line = short.get(other - cell, math.inf) <= _NEARLY_A_LINE
            ends.append((colour != state.mover, "=" if is_line else "*", bend))
    twice_round = (*ends, *ends)
    for length in _LENGTHS:
        for place in range(count):
            yield _named(twice_round[place : place + length])


def _walk(ends: Mapping[int, Ends]) -> list[tuple[int, int, str]]:
    """Each end's cell, colour and bend. The lowest cell has a tile above it, and no other."""
    cell, side, rim = max(ends), TOP, list[tuple[int, int, str]]()
    start = cell
    while not rim or cell != start:
        entering, next_side = ends[cell], (side + 1) % 4
        colour, ahead = BLUE if entering & _BLUE[side] else RED, cell + AROUND[next_side]
        if entering & _EITHER[next_side]:
            rim.append((cell, colour, "v"))
            side = next_side
        elif ends.get(ahead, 0) & _EITHER[side]:
            rim.append((cell, colour, "_"))
            cell = ahead
        else:
            rim.append((cell, colour, "^"))
            cell, side = ahead + AROUND[side], (side - 1) % 4
    return rim


@lru_cache(maxsize=20_000)
def _named(stretch: tuple[RimEnd, ...]) -> tuple[str, bool]:
    """A stretch and its mirror image have one name."""
    bends = [bend for _, _, bend in stretch[:-1]]
    return min(_spelt(stretch, bends, 1), _spelt(stretch[::-1], bends[::-1], -1))


def _spelt(stretch: tuple[RimEnd, ...], bends: list[str], direction: int) -> tuple[str, bool]:
    first, name = stretch[0][0], "rim "
    for (side, onward, _), bend in zip(stretch, [*bends, ""], strict=True):
        way = onward if isinstance(onward, str) else f"{direction * onward:+}"
        name += f"{'a' if side == first else 'b'}{way}{bend}"
    return name, first
