"""Fits tiles to a shape, always at the cell with the fewest choices left.

With a second colour, it limits how many of that colour's edges may point out of the shape.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pbem.games.grids.hexagons import neighbours
from pbem.games.grids.paths import Cell
from pbem.games.tantrix.layout import Layout, surroundings
from pbem.games.tantrix.solver.effort import Effort
from pbem.games.tantrix.solver.shape import Crossing
from pbem.games.tantrix.tiles import Tile, any_rotation, matching, members, showing


class Leaks(NamedTuple):
    """The puzzle's other colours, and how many of their edges may point out of the shape."""

    colours: str = ""
    most: int = 0


@lru_cache(maxsize=4096)  # every shape lies round the origin
def _around(cell: Cell) -> Sequence[tuple[int, Cell]]:
    """Each edge, and the cell beyond it."""
    return tuple(enumerate(neighbours(cell)))


@cache
def _consequences(tile: Tile) -> tuple[int, list[int]]:
    """What may still go anywhere once this tile is laid, and what beyond each of its edges."""
    beyond = [showing((edge + 3) % 6, colour) for edge, colour in enumerate(tile.edges)]
    return ~any_rotation([tile.number]), beyond


@cache
def _leaking(outer_edges: tuple[int, ...], colours: str) -> list[int]:
    """Item n is the turned tiles that show these colours on more than n of these edges."""
    more_than = [0] * 2 * len(colours)
    for edge in outer_edges:
        leak = sum(showing(edge, colour) for colour in colours)
        fewer = [-1, *more_than]
        more_than = [tiles | fewer[n] & leak for n, tiles in enumerate(more_than)]
    return more_than


def fittings(
    shape: Sequence[Crossing], colour: str, pool: int, laid: Layout, leaks: Leaks, effort: Effort
) -> Iterator[Layout]:
    """Each way to fill the shape's empty cells from the pool, with `colour` along the shape."""
    choices = {
        cell: pool & showing(entry, colour) & showing(exit, colour)
        for cell, entry, exit in shape
        if cell not in laid
    }
    if laid:
        choices = {at: tiles & matching(surroundings(laid, at)) for at, tiles in choices.items()}
    around = {cell: _around(cell) for cell in choices}
    leaking = {
        cell: _leaking(tuple(edge for edge, at in around[cell] if at not in choices), leaks.colours)
        for cell in (choices if leaks.colours else ())
    }
    layout = dict(laid)
    effort.step(len(shape))

    def least_leaks(choices: dict[Cell, int]) -> int:
        count = 0
        for cell, tiles in choices.items():
            for leaky in leaking[cell]:
                if tiles & leaky != tiles:
                    break
                count += 1
        return count

    def fill(choices: dict[Cell, int], spare_leaks: int) -> Iterator[Layout]:
        if not choices:
            yield dict(layout)
            return
        if leaking and least_leaks(choices) > spare_leaks:
            return
        cell = min(choices, key=lambda cell: choices[cell].bit_count())
        candidates = members(choices.pop(cell))
        touching = [(edge, other) for edge, other in around[cell] if other in choices]
        effort.step(len(candidates))
        for tile in effort.ordered(candidates):
            others, beyond = _consequences(tile)
            rest = {other: tiles & others for other, tiles in choices.items()}
            for edge, other in touching:
                rest[other] &= beyond[edge]
            if all(rest.values()):
                layout[cell] = tile
                leaked = sum(tile.bit & leaky > 0 for leaky in leaking[cell]) if leaking else 0
                if leaked <= spare_leaks:
                    yield from fill(rest, spare_leaks - leaked)

    return fill(choices, leaks.most)
