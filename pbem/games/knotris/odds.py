"""The exact chance of filling a hole. docs/knotris.md explains the method."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from pbem.errors import Code, Refusal
from pbem.games import Progress
from pbem.games.grids.paths import Cell
from pbem.games.grids.squares import BOTTOM, across
from pbem.games.knotris.holes import Hole
from pbem.games.knotris.supply import SORT_OF, SORTS, Supply
from pbem.games.knotris.tiles import TILES, Tile

# A partly filled hole is an int. Its low bits are the filled cells. Above them is a bit for each
# inner edge, set where a filled cell has a point that faces an empty one.
Filling = int
EMPTY = 0

# One tile for each pattern of connection points.
_DISTINCT_TILES = tuple({tuple(map(t.has_point, range(4))): t for t in TILES[::-1]}.values())
_TAIL = 7  # the last tiles, whose 4**7 orders are handled at once as the bits of one int
_MOST_REMEMBERED = 2**17
_MOST_BLIND_POSITIONS = 2_000_000  # all must be remembered, and this many take about 450 MB
_WORK_PER_REPORT = 20_000


class _Placement(NamedTuple):
    cell: Cell
    tile: Tile
    sort: int
    flips: int  # its cell, and its points on inner edges


class Branch(NamedTuple):
    """One draw in the probability tree, and the best that a blind player can do with it."""

    sort: str
    chance: Fraction
    cell: Cell | None  # None if the hole can no longer be filled
    tile: Tile | None
    then: Fraction  # the chance of filling the rest
    branches: list["Branch"]


class Odds:
    """The search for one hole. What it remembers serves for any supply."""

    def __init__(self, hole: Hole, progress: Progress) -> None:
        self._hole, self._progress = hole, progress
        self._size = len(hole.cells)
        self._cell_bits = {cell: 1 << index for index, cell in enumerate(hole.cells)}
        self._all_cells = (1 << self._size) - 1
        self._edge_bits: dict[frozenset[Cell], int] = {}
        self._work, self._stage = 0, ""
        # Caches of the instance, so that they are freed with it.
        self._draws = cache(Supply.draws)
        self._candidates = cache(self._find_candidates)
        self._blind_ways = cache(self._count_blind_ways)
        self._orders_by_ways = cache(self._group_orders)
        self._following = lru_cache(_MOST_REMEMBERED)(self._find_following)
        self._good_orders = lru_cache(_MOST_REMEMBERED)(self._find_good_orders)

    def blind(self, supply: Supply) -> Fraction:
        self._begin("Placing tiles blind")
        return Fraction(self._blind_ways(EMPTY, supply), supply.ways(self._size))

    def seen(self, supply: Supply) -> Fraction:
        self._begin("Trying every order of tiles")
        ways = self._count_seen_ways({EMPTY}, supply, self._size, 0, 1)
        return Fraction(ways, supply.ways(self._size))

    def tree(self, supply: Supply, depth: int, filling: Filling = EMPTY) -> list[Branch]:
        """The next `depth` draws under the best blind play."""
        left = self._cells_left(filling)
        branches = []
        for sort, ways, rest in supply.draws() if depth and left else ():
            chance, best = Fraction(ways, supply.ways(1)), 0
            branch = Branch(SORTS[sort], chance, None, None, Fraction(0), [])
            for placement in self._placements(filling):
                after = filling ^ placement.flips
                if placement.sort == sort and self._blind_ways(after, rest) > best:
                    best, chosen = self._blind_ways(after, rest), placement
            if best:
                branch = branch._replace(
                    cell=chosen.cell,
                    tile=chosen.tile,
                    then=Fraction(best, rest.ways(left - 1)),
                    branches=self.tree(rest, depth - 1, filling ^ chosen.flips),
                )
            branches.append(branch)
        return branches

    def _begin(self, stage: str) -> None:
        self._stage = stage
        self._progress(stage)

    def _worked(self, amount: int) -> None:
        before, self._work = self._work, self._work + amount
        if before // _WORK_PER_REPORT < self._work // _WORK_PER_REPORT:
            self._progress(f"{self._stage}: {self._work:,} positions")
            if self._blind_ways.cache_info().currsize > _MOST_BLIND_POSITIONS:
                raise Refusal(
                    Code.LIMIT,
                    f"The search gave up after {_MOST_BLIND_POSITIONS:,} positions, with no answer."
                    " Ask about a narrower or shallower hole.",
                )

    def _cells_left(self, filling: Filling) -> int:
        return (~filling & self._all_cells).bit_count()

    def _edge_bit(self, cell: Cell, other: Cell) -> int:
        unused = 1 << self._size + len(self._edge_bits)
        return self._edge_bits.setdefault(frozenset((cell, other)), unused)

    def _find_candidates(self, filled: int) -> list[tuple[_Placement, int]]:
        """What fits the rim in each cell that a drop reaches, and its edges with filled cells."""
        bits, rim, candidates = self._cell_bits, self._hole.rim, []
        for cell, bit in bits.items():
            if filled & bit or bits.get(across(cell, BOTTOM)[0], 0) & ~filled:
                continue
            inner = {s: other for s in range(4) if (other := across(cell, s)[0]) in bits}
            edges = {side: self._edge_bit(cell, other) for side, other in inner.items()}
            touching = sum(edges[side] for side, other in inner.items() if filled & bits[other])
            for tile in _DISTINCT_TILES:
                if all(rim.get((cell, s)) in (None, tile.has_point(s)) for s in range(4)):
                    flips = bit + sum(edge for s, edge in edges.items() if tile.has_point(s))
                    candidates.append((_Placement(cell, tile, SORT_OF[tile.kind], flips), touching))
        return candidates

    def _placements(self, filling: Filling) -> Iterator[_Placement]:
        for placement, touching in self._candidates(filling & self._all_cells):
            if not (filling ^ placement.flips) & touching:
                yield placement

    def _find_following(self, filling: Filling) -> list[list[Filling]]:
        """For each sort, the fillings that one such tile can lead to."""
        self._worked(2)
        following: list[list[Filling]] = [[] for _ in SORTS]
        for placement in self._placements(filling):
            following[placement.sort].append(filling ^ placement.flips)
        return following

    def _count_blind_ways(self, filling: Filling, supply: Supply) -> int:
        if filling == self._all_cells:
            return 1
        self._worked(1)
        following = self._following(filling)
        return sum(
            ways * max([self._blind_ways(after, rest) for after in following[sort]], default=0)
            for sort, ways, rest in self._draws(supply)
        )

    def _count_seen_ways(
        self, fillings: set[Filling], supply: Supply, left: int, done: float, share: float
    ) -> int:
        """`fillings` are all that the tiles so far could have made."""
        self._stage = f"Trying every order of tiles, {done:.1%} done"
        self._worked(1 + len(fillings) // 2)
        if left <= _TAIL:
            good = 0
            for filling in fillings:
                good |= self._good_orders(filling)
            groups = self._orders_by_ways(supply, left)
            return sum(ways * (good & orders).bit_count() for ways, orders in groups.items())
        total, draws = 0, self._draws(supply)
        share /= len(draws)
        for index, (sort, ways, rest) in enumerate(draws):
            if reached := {after for one in fillings for after in self._following(one)[sort]}:
                so_far = done + index * share
                total += ways * self._count_seen_ways(reached, rest, left - 1, so_far, share)
        return total

    def _find_good_orders(self, filling: Filling) -> int:
        """Bit n is set if the sorts named by n's digits in base 4 can complete the filling."""
        if filling == self._all_cells:
            return 1
        self._worked(1)
        block, good = len(SORTS) ** (self._cells_left(filling) - 1), 0
        for sort, following in enumerate(self._following(filling)):
            for after in following:
                good |= self._good_orders(after) << sort * block
        return good

    def _group_orders(self, supply: Supply, tiles: int) -> dict[int, int]:
        """The orders, as bits again, grouped by the number of ways in which each can be drawn."""
        if not tiles:
            return {1: 1}
        block = len(SORTS) ** (tiles - 1)
        groups: dict[int, int] = defaultdict(int)
        for sort, ways, rest in self._draws(supply):
            for later_ways, orders in self._orders_by_ways(rest, tiles - 1).items():
                groups[ways * later_ways] |= orders << sort * block
        return groups
