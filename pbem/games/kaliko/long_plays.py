"""Finding plays that score well, by a beam search that lays one tile after another along a path.

The points that it counts on the way are only a guide, since it overlooks some of the other paths
that a play joins.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from itertools import combinations
from operator import attrgetter, itemgetter
from typing import NamedTuple

from pbem.games.grids.hexagons import STEPS, across
from pbem.games.grids.paths import Cell, links
from pbem.games.kaliko.layout import CROSSING_POINTS, Layout, Placement, Play
from pbem.games.kaliko.tiles import Face, Tile, rotations

Gate = tuple[Cell, int]  # an empty cell, and the edge by which a path enters it
Link = tuple[int, int]
_FEWEST_HEADS = 8
_PROMISE = (0.7, 0.55, 0.4, 0.25, 0.15, 0.1, 0.05)  # of an end's points, by the cells on the way
# The share of an open path's points that the next player can expect, by the gap between its ends.
_EXPOSURE = (0.9, 0.9, 0.8, 0.65, 0.5, 0.4)


class OpenPath(NamedTuple):
    colour: str
    gates: tuple[Gate, Gate]
    points: int


class _Trail(NamedTuple):
    """A play so far, with the path that runs through it."""

    laid: Mapping[Cell, tuple[Tile, Face]]
    hand: tuple[int, ...]  # what is left
    crossed: tuple[tuple[Cell, Link], ...]  # the path's segments on the new tiles
    joined: tuple[int, ...]  # the old paths in it, by index
    colour: str
    home: Gate  # the end that stays where it was
    head: Gate | None  # None once it has closed
    points: int
    besides: int = 0  # from the other paths that it joins

    @property
    def scores(self) -> bool:
        return not self.head or len(self.joined) > 1

    @property
    def worth(self) -> float:
        if not self.head:
            return 2 * self.points + self.besides
        return self.points - exposure(self.points, self.home[0], self.head[0]) + self.besides


def distance(one: Cell, other: Cell) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def exposure(points: int, one: Cell, other: Cell) -> float:
    return points * _EXPOSURE[min(distance(one, other), len(_EXPOSURE) - 1)]


@cache
def _cross(one: Link, other: Link) -> bool:
    low, high = sorted(one)
    return (low < other[0] < high) != (low < other[1] < high)


@lru_cache(maxsize=30_000)
def _fitting(number: int, ends: frozenset[tuple[int, str]]) -> list[tuple[Tile, Face]]:
    turned = ((tile, tile.face) for tile in rotations(number))
    return [pair for pair in turned if all(pair[1].colours[edge] == c for edge, c in ends)]


class OpenPaths:
    """Those of one layout, and the plays from one hand that join them."""

    def __init__(self, layout: Layout, hand: Sequence[int]) -> None:
        self.layout, self.paths = layout, list[OpenPath]()
        self.hand = tuple(hand)
        self._fillable = {
            cell
            for cell, ends in layout.ends.items()
            if any(_fitting(number, frozenset(ends)) for number in hand)
        }
        self._at: dict[Gate, tuple[int, Gate]] = {}  # the path's index, and its other end
        self._targets: dict[tuple[Cell, str], list[tuple[float, int, int]]] = {}
        on_tile: dict[Cell, list[tuple[int, Link]]] = {}
        for path in layout.paths_through(layout.pairings):
            if not path.closed:
                (first, entry, _), (last, _, leaving) = path.segments[0], path.segments[-1]
                one, other, index = across(first, entry), across(last, leaving), len(self.paths)
                self._at[one], self._at[other] = (index, other), (index, one)
                self.paths.append(OpenPath(path.colour, (one, other), path.points))
                for cell, *link in path.segments:
                    on_tile.setdefault(cell, []).append((index, (link[0], link[1])))
        self._crossings = Counter(
            pair
            for segments in on_tile.values()
            for (a, one), (b, other) in combinations(segments, 2)
            if a != b and _cross(one, other)
            for pair in ((a, b), (b, a))
        )

    def plays(self, most_tiles: int, width: int, kept: int) -> Iterator[Play | None]:
        """The `kept` best of each size, shortest first, with None whenever it may be stopped."""
        trails = [
            _Trail({}, self.hand, (), (index,), path.colour, home, head, path.points)
            for index, path in enumerate(self.paths)
            for head, home in (path.gates, path.gates[::-1])
        ]
        for left in range(min(most_tiles, len(self.hand)), 0, -1):
            hopes = [(self._promise(trail, left), trail) for trail in trails if trail.head]
            hopes.sort(key=itemgetter(0), reverse=True)
            trails, heads, room = [], Counter[Gate | None](), width
            for hope, trail in hopes:
                if not (hope and room):
                    break
                # Or the beam would fill with ways to one cell, which may all come to nothing.
                if heads[trail.head] <= width // _FEWEST_HEADS:
                    yield None
                    if onward := [*self._onward(trail)]:
                        trails += onward
                        heads[trail.head] += 1
                        room -= 1
            scoring = (trail for trail in trails if trail.scores)
            found = {_play(t): None for t in nlargest(2 * kept, scoring, key=attrgetter("worth"))}
            yield from [*found][:kept]

    def _promise(self, trail: _Trail, tiles: int) -> float:
        """What it may come to with that many more tiles, or 0 if it cannot score."""
        assert trail.head
        cell, points = trail.head[0], trail.points
        way_home = distance(cell, trail.home[0])
        may_close = way_home < tiles and trail.home[0] in self._fillable
        hope = _PROMISE[way_home] * (points + 2) if may_close else 0.0
        for gain, way, index in self._nearby(cell, trail.colour):
            if way < tiles and index not in trail.joined:
                hope = max(hope, gain) + 0.3 * min(hope, gain)
                break
        if not hope and not trail.scores:
            return 0.0
        return 0.6 * points + hope + trail.besides

    def _nearby(self, cell: Cell, colour: str) -> list[tuple[float, int, int]]:
        """The paths that may be joined from here, the most promising first."""
        if (cell, colour) not in self._targets:
            found = [
                (_PROMISE[way] * (path.points + 1), way, index)
                for index, path in enumerate(self.paths)
                if path.colour == colour
                for at, _ in path.gates
                if at in self._fillable and (way := distance(cell, at)) < len(_PROMISE)
            ]
            self._targets[cell, colour] = sorted(found, reverse=True)
        return self._targets[cell, colour]

    def _onward(self, trail: _Trail) -> Iterator[_Trail]:
        """With one more tile, at the head."""
        assert trail.head
        cell, laid = trail.head[0], trail.laid
        old = self.layout.ends.get(cell, ())
        beside = (
            (edge, laid[at][1].colours[edge - 3])
            for edge, (dq, dr) in enumerate(STEPS)
            if (at := (cell[0] + dq, cell[1] + dr)) in laid
        )
        ends = frozenset((*old, *beside))
        for number in trail.hand:
            hand = tuple(other for other in trail.hand if other != number)
            for pair in _fitting(number, ends):
                besides = trail.besides + (self._joins(trail.head, pair[1]) if old[1:] else 0)
                yield self._follow(trail, {**laid, cell: pair}, hand, besides)

    def _joins(self, head: Gate, face: Face) -> int:
        """The points of the other paths that one tile joins by itself."""
        (cell, entry), points = head, 0
        for link in links(face.pairing):
            if entry not in link and (cell, link[0]) in self._at and (cell, link[1]) in self._at:
                points += sum(self.paths[self._at[cell, edge][0]].points for edge in link) // 2 + 1
        return points

    def _follow(
        self,
        trail: _Trail,
        laid: Mapping[Cell, tuple[Tile, Face]],
        hand: tuple[int, ...],
        besides: int,
    ) -> _Trail:
        _, _, crossed, joined, colour, home, head, points, _ = trail
        while head and head[0] in laid:
            cell, entry = head
            link = entry, laid[cell][1].pairing[entry]
            points += 1
            for at, earlier in crossed:
                if at == cell and _cross(earlier, link):
                    points += CROSSING_POINTS
            crossed += ((cell, link),)
            if (leaving := (cell, link[1])) == home:
                head = None
            elif leaving in self._at:
                index, head = self._at[leaving]
                crossings = sum([self._crossings.get((index, other), 0) for other in joined])
                points += self.paths[index].points + CROSSING_POINTS * crossings
                joined += (index,)
            else:
                head = across(*leaving)
        return _Trail(laid, hand, crossed, joined, colour, home, head, points, besides)


def _play(trail: _Trail) -> Play:
    return tuple(sorted(Placement(cell, tile) for cell, (tile, _) in trail.laid.items()))
