"""A full search for a win in N of the mover's own moves.

A win counts from the game's outcome alone. If the other side is left with only moves that lose at
once, the move before has won. A strategy puts moves in order, and of its knowledge only `key`,
`cheaper` and `finishing_moves` are trusted.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, Generic

from pbem.games import Game, Move

_KILLERS = 2  # how many of the latest good defences are tried first


class Unproved(Exception):
    """The budget is spent, or a seat has moved twice in a row."""


class Prover(Generic[Move]):
    """For the positions that follow from one. They are in the form of `start` and `rules`."""

    def __init__(self, game: Game[Any, Move], state: Any, budget: int) -> None:
        self.strategy = game.strategy()
        self.rules, self.start = self.strategy.cheaper(state)
        self.budget = budget  # moves that may still be played, so that time decides nothing
        self._won: dict[Hashable, int] = {}  # the fewest moves that are known to win
        self._failed: dict[Hashable, int] = {}  # the most that were tried in vain
        self._killers: defaultdict[int, list[Move]] = defaultdict(list)
        self._last_finish: Move | None = None

    def fastest(self, state: Any, most: int) -> int | None:
        """In how few moves the mover wins."""
        return next((n for n in range(1, most + 1) if self.wins(state, n)), None)

    def wins(self, state: Any, moves: int) -> bool:
        if moves <= 1:
            return moves == 1 and self.finish(state) is not None
        key = self.strategy.key(state)
        if self._won.get(key, moves + 1) <= moves:
            return True
        if self._failed.get(key, 0) >= moves:
            return False
        is_won = self.wins(state, moves - 1) or any(
            self.wins_by(state, move, moves) for move in self.tries(state)
        )
        if key is not None and is_won:
            self._won[key] = moves
        elif key is not None:
            self._failed[key] = moves
        return is_won

    def tries(self, state: Any) -> Iterable[Move]:
        return self.rules.legal_moves(state)

    def finish(self, state: Any) -> Move | None:
        """A move that wins in one."""
        moves = self.strategy.finishing_moves(state)
        if moves is None:
            moves = self.rules.legal_moves(state)
            if self._last_finish is not None and self._last_finish in moves:
                moves = _each_once([self._last_finish], moves)
        for move in moves:
            if self.wins_by(state, move, 1):
                self._last_finish = move
                return move
        return None

    def wins_by(self, state: Any, move: Move, moves: int) -> bool:
        """Whether this move wins, as the first of at most that many."""
        after, winners = self.play(state, move)
        if winners is not None:
            return winners == (self.rules.to_move(state),)
        return self.escape(after, moves - 1) is None

    def escape(self, state: Any, moves: int) -> Move | None:
        """A move after which the other side does not win in that many."""
        attacker, killers = 1 - self.rules.to_move(state), self._killers[moves]
        for move in self._defences(state, moves):
            after, winners = self.play(state, move)
            if winners == (attacker,):
                continue
            if winners is not None or not self.wins(after, moves):
                if move not in killers:
                    killers[:] = [move, *killers][:_KILLERS]
                return move
        return None

    def play(self, state: Any, move: Move) -> tuple[Any, tuple[int, ...] | None]:
        """The next state, and the winners if the game is over."""
        self.budget -= 1
        after = self.rules.play(state, move)
        if outcome := self.rules.outcome(after):
            return after, outcome.winners
        if self.budget < 0 or self.rules.to_move(after) == self.rules.to_move(state):
            raise Unproved
        return after, None

    def _defences(self, state: Any, moves: int) -> Iterator[Move]:
        """All the legal moves, the likeliest first."""
        legal = self.rules.legal_moves(state)
        if moves == 0:
            return iter(legal)
        return _each_once(self._likely(state, legal, moves), legal)

    def _likely(self, state: Any, legal: Iterable[Move], moves: int) -> Iterator[Move]:
        if moves > 1 and (finish := self.finish(state)) is not None:
            yield finish
        if moves > 1:
            yield from self.strategy.attacks(state, False)  # a threat leaves few moves to refute
        yield from (move for move in self._killers[moves][:] if move in legal)
        yield from self.strategy.candidates(state)


class Glance(Prover[Move]):
    """Looks only at the moves that the strategy likes. It is quick, and proves nothing."""

    def wins_by(self, state: Any, move: Move, moves: int) -> bool:
        if moves > 1 and not self.strategy.has_attacks:
            after, winners = self.play(state, move)
            if winners is None and self.strategy.estimate(after, self.rules.to_move(state)) == -1:
                return False
        return super().wins_by(state, move, moves)

    def tries(self, state: Any) -> Iterable[Move]:
        if self.strategy.has_attacks:
            return self.strategy.attacks(state, following_up=state is not self.start)
        return self.strategy.candidates(state)

    def finish(self, state: Any) -> Move | None:
        if not self.strategy.has_attacks:
            return super().finish(state)
        is_won = self.strategy.estimate(state, self.rules.to_move(state)) == 1
        return self.strategy.candidates(state)[0] if is_won else None

    def _defences(self, state: Any, moves: int) -> Iterator[Move]:
        return iter(self.strategy.candidates(state))


def _each_once(first: Iterable[Move], then: Iterable[Move]) -> Iterator[Move]:
    seen = []
    for moves in (first, then):
        for move in moves:
            if move not in seen:
                seen.append(move)
                yield move
