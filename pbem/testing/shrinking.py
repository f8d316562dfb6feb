"""Finds a short sequence of moves that shows the same fault as a long one."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from pbem.games.registry import AnyGame

_SECONDS = 4  # for each of the two ways
_MOST_WAITING = 20_000

Fails = Callable[[Any], bool]  # of a state


def shortest(game: AnyGame, first: Any, moves: Sequence[Any], fails: Fails) -> Sequence[Any]:
    """It is the shortest of all if every shorter sequence could be tried in the time."""
    moves = _thinned(game, first, moves, fails)
    found = _breadth_first(game, first, len(moves) - 1, fails)
    return moves if found is None else found


def _thinned(game: AnyGame, first: Any, moves: Sequence[Any], fails: Fails) -> Sequence[Any]:
    deadline = time.monotonic() + _SECONDS
    while True:
        for fewer in _fewer(moves):
            if time.monotonic() > deadline:
                return moves
            state = _played(game, first, fewer)
            if state is not None and fails(state):
                moves = fewer
                break
        else:
            return moves


def _fewer(moves: Sequence[Any]) -> Iterator[Sequence[Any]]:
    """Its beginnings, and then without one move or two. Two keep the turns as they were."""
    yield from (moves[:length] for length in range(len(moves)))
    for count in (1, 2):
        for dropped in combinations(range(len(moves)), count):
            yield [move for at, move in enumerate(moves) if at not in dropped]


def _played(game: AnyGame, state: Any, moves: Sequence[Any]) -> Any:
    """None unless they are all legal."""
    with suppress(Exception):  # another fault of the game's
        for move in moves:
            if game.outcome(state) or move not in game.legal_moves(state):
                return None
            state = game.play(state, move)
        return state
    return None


def _breadth_first(game: AnyGame, first: Any, most: int, fails: Fails) -> Sequence[Any] | None:
    deadline, waiting = time.monotonic() + _SECONDS, deque([(first, list[Any]())])
    while waiting and most >= 0 and time.monotonic() < deadline:
        state, moves = waiting.popleft()
        if fails(state):
            return moves
        if len(moves) < most and len(waiting) < _MOST_WAITING:
            with suppress(Exception):
                waiting += [(game.play(state, m), [*moves, m]) for m in game.legal_moves(state)]
    return None
