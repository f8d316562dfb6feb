"""Pairs a Swiss round by weighted matching. Pure and slow: it runs with no lock held."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil, log2
from typing import NamedTuple

BYE = 0  # in an opponent's place; no player has this id
_TRIES = 12  # at finding pairings for all the rounds to come
# Each cost outweighs any likely sum of those after it.
_THIRD_TOO_MANY, _SCORE, _FIRST_MOVE = 10**13, 10**9, 10**6

Pair = tuple[int, int]


class Seat(NamedTuple):
    """A player who is to be paired."""

    player: int
    points: float
    met: frozenset[int]  # with BYE, if they have had one
    moved_first: tuple[bool, ...]  # in each game so far

    @property
    def balance(self) -> int:
        return 2 * sum(self.moved_first) - len(self.moved_first)


def round_count(players: int, wanted: int | None) -> int:
    """Unless told, enough to leave one player unbeaten. Never more than a round robin has."""
    return min(wanted or ceil(log2(players)), players - 1 + players % 2)


def pair_round(seats: Sequence[Seat], rounds_after: int) -> list[Pair] | None:
    """Each pair has its first mover first. `seats` are in order of seeding.

    None if there is no way without a rematch or a second bye.
    """
    seats = sorted(seats, key=lambda seat: -seat.points)
    costs = _costs(seats)
    size = len(seats) + len(seats) % 2
    best = _cheapest(costs, size) if len(seats) > 1 else None
    if best and rounds_after and not _is_roomy(costs, size, rounds_after):
        chance = random.Random(len(costs))
        choices = _alternatives(costs, size, best, chance)
        best = next((c for c in choices if _can_finish(costs, size, c, rounds_after, chance)), best)
    return best and [_in_order(seats, *pair) for pair in sorted(best)]


def _costs(seats: Sequence[Seat]) -> dict[Pair, int]:
    """For each two indexes that may meet. The index after the last stands for the bye."""
    groups, costs = Counter(seat.points for seat in seats), dict[Pair, int]()
    for (i, one), (j, other) in combinations(enumerate(seats), 2):
        if other.player not in one.met:
            gap = round(2 * (one.points - other.points))
            clash = max(0, one.balance * other.balance)
            # Among equals the top half meets the bottom half; others meet their nearest.
            apart = j - i if gap else abs(j - i - groups[one.points] // 2)
            costs[i, j] = _SCORE * gap**2 + _FIRST_MOVE * clash + apart
            if clash >= 4:
                costs[i, j] += _THIRD_TOO_MANY
    for i, seat in enumerate(seats if len(seats) % 2 else ()):
        if BYE not in seat.met:
            gap = round(2 * (seat.points - seats[-1].points)) + 2
            costs[i, len(seats)] = _SCORE * gap**2 + 2 * (len(seats) - i)
    return costs


def _cheapest(costs: dict[Pair, int], size: int) -> list[Pair] | None:
    import networkx

    graph, top = networkx.Graph(), max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from((*pair, top - cost) for pair, cost in costs.items())
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return [(min(pair), max(pair)) for pair in matching] if 2 * len(matching) == size else None


def _is_roomy(costs: dict[Pair, int], size: int, rounds_after: int) -> bool:
    """By Dirac's theorem, a round can be paired while each may still meet half the field."""
    opponents = Counter(index for pair in costs for index in pair)
    return min(opponents.values()) - rounds_after >= size // 2


def _alternatives(
    costs: dict[Pair, int], size: int, best: list[Pair], chance: random.Random
) -> Iterator[list[Pair]]:
    """The best, those that break up one of its pairs (the lowest first), and then any."""
    yield best
    for banned in sorted(best, reverse=True):
        if other := _cheapest({p: cost for p, cost in costs.items() if p != banned}, size):
            yield other
    for _ in range(_TRIES):
        yield _cheapest({pair: chance.randrange(100) for pair in costs}, size) or best


def _can_finish(
    costs: dict[Pair, int], size: int, now: list[Pair], rounds: int, chance: random.Random
) -> bool:
    """Three rounds of six players can leave two triangles, in which nobody can be paired."""
    free = sorted(costs.keys() - now)
    opponents = Counter(index for pair in free for index in pair)
    if min(opponents[index] for index in range(size)) < rounds:
        return False
    for _ in range(_TRIES):
        left = {pair: chance.randrange(100) for pair in free}
        for _ in range(rounds):
            if not (pairs := _cheapest(left, size)):
                break
            left = {pair: cost for pair, cost in left.items() if pair not in pairs}
        else:
            return True
    return False


def _in_order(seats: Sequence[Seat], i: int, j: int) -> Pair:
    """Whoever has moved first less often does now, or else whoever did not last time."""
    if j == len(seats):
        return seats[i].player, BYE
    two = [seats[i], seats[j]] if i % 2 == 0 else [seats[j], seats[i]]
    first, second = sorted(two, key=lambda seat: (seat.balance, seat.moved_first[::-1]))
    return first.player, second.player
