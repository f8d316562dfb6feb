"""Putting the moves in order where nothing is hidden, by searching ever deeper."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple

from pbem.games import Move
from pbem.robots.allowance import Spent
from pbem.robots.search import Search
from pbem.robots.values import UNBOUNDED, is_certain, win_after

# Before it looks a second move ahead, it follows this many threats from each first move.
_FIRST_ROUNDS = (0, 2, 3, 4, 5, 6)
_ATTACKS_AT_DEPTH = 3


class Ranking(NamedTuple, Generic[Move]):
    moves: list[Move]  # the best first
    value: float  # of the first, to the mover
    proved: bool = False
    depth: int = 0


def rank_in_full_view(
    search: Search[Move], state: Any, moves: Sequence[Move], without: Sequence[Move] = ()
) -> Iterator[Ranking[Move]]:
    """Better and better orders of the candidates, from which those sure to lose drop out.

    Moves that are already known to lose may be given to do `without`.
    """
    search.proving = not search.solitaire
    reserves = (m for m in search.strategy.reserves(state, list(moves)) if m not in without)
    moves = [move for move in moves if move not in without]
    lost: list[tuple[float, Move]] = []
    standing, bounds = 0.0, list[float]()
    for depth, attacks in _rounds(search):
        search.guessed, search.attacks = False, attacks
        own_attacks = _FIRST_ROUNDS[-1] + 2 * depth if depth and attacks else attacks
        own_attacks = min(own_attacks, search.level.attacks)
        if own_attacks:
            proof = search.proofs.forced_win(state, own_attacks, search.allowance)
            if proof:
                yield Ranking([proof.move], win_after(proof.plies), True, depth)
                return
        best = -UNBOUNDED
        valued: list[tuple[float, Move]] = []
        for index, move in enumerate(_then_reserves(search, moves, reserves, valued)):
            if depth == 0 and index < len(bounds) and bounds[index] <= best:
                search.guessed = True
                valued.append((bounds[index], move))  # further threats could only lower it
                continue
            value = search.value(search.rules.play(state, move), depth, floor=best)
            valued.append((value, move))
            # A half-finished round still counts, since it began with the old favourite.
            if value > max(best, -1):
                others = [*moves[:index], *moves[index + 1 :]]
                yield Ranking([move, *others], value, value >= 1, depth)
            elif max(best, value) <= -1 and index + 1 < len(moves):
                yield Ranking([*moves[index + 1 :], *moves[: index + 1]], standing, False, depth)
            if value >= 1:
                return
            best = max(best, value)
        lost += [pair for pair in valued if pair[0] <= -1]
        if best <= -1:
            longest = max((value for value, _ in lost), default=-win_after(0))
            yield Ranking(best_first(lost), longest, True, depth)
            return
        open_moves = [pair for pair in valued if not is_certain(pair[0])]
        moves, standing = best_first(open_moves), best
        bounds = sorted((value for value, _ in open_moves), reverse=True)
        yield Ranking(moves, best, not search.guessed, depth)
        if not search.guessed:
            return


def _then_reserves(
    search: Search[Move],
    moves: list[Move],
    reserves: Iterator[Move],
    valued: list[tuple[float, Move]],
) -> Iterator[Move]:
    yield from moves
    if search.needs_reserves(max((value for value, _ in valued), default=-UNBOUNDED)):
        yield from reserves


def _rounds(search: Search[Move]) -> Iterator[tuple[int, int]]:
    """Each round's depth after the first move, and the threats that it follows beyond that."""
    most = search.level.attacks if search.strategy.has_attacks else 0
    yield from ((0, attacks) for attacks in sorted({min(n, most) for n in _FIRST_ROUNDS}))
    for depth in range(1, min(search.level.depth, search.strategy.horizon)):
        yield depth, min(_ATTACKS_AT_DEPTH, most)


def best_first(valued: Sequence[tuple[float, Move]]) -> list[Move]:
    return [move for _, move in sorted(valued, key=lambda pair: -pair[0])]


def last_in_time(rankings: Iterable[Ranking[Move]], ranking: Ranking[Move]) -> Ranking[Move]:
    """The last that comes before the allowance is spent, or `ranking` if none does."""
    with suppress(Spent):
        for better in rankings:
            ranking = better
    return ranking
