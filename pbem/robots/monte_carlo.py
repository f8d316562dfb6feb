"""Monte Carlo tree search, for a game that says nothing of how a position stands.

Each round goes down the tree to a new state, and plays on from there at random. With few rounds
and many moves, a move is judged at first by all the games in which its seat played it at any time
(RAVE), and later by those in which it was played here.
"""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, cycle
from typing import Any, Generic

from pbem.games import Move, Strategy
from pbem.robots.allowance import Allowance
from pbem.robots.ranking import Ranking

_EXPLORATION = 0.25
_RAVE_VISITS = 300  # after about so many, a move's own games count as much as the others
_ROUNDS_A_RANKING = 16
_SURE_BUT_UNPROVED = 0.95


class _Node(Generic[Move]):
    """The lists are by move, and the points are those of the seat to move."""

    def __init__(self, state: Any, seat: int, moves: Sequence[Move], keys: list[str]) -> None:
        self.state, self.seat, self.moves, self.keys = state, seat, moves, keys
        self.children: dict[int, _Node[Move]] = {}
        self.visits, self.points = [0] * len(moves), [0.0] * len(moves)
        # Every move starts with one game, won, so that each gets a look.
        self.later_visits, self.later_points = [1] * len(moves), [1.0] * len(moves)

    def most_promising(self) -> int:
        logarithm = math.log(1 + sum(self.visits))

        def promise(index: int) -> float:
            visits, later = self.visits[index], self.later_points[index] / self.later_visits[index]
            own = self.points[index] / visits if visits else later
            weight = math.sqrt(_RAVE_VISITS / (3 * visits + _RAVE_VISITS))
            doubt = math.sqrt(logarithm / (visits + self.later_visits[index] / 10))
            return weight * later + (1 - weight) * own + _EXPLORATION * doubt

        return max(range(len(self.moves)), key=promise)

    def learn(self, index: int, points: float, played: set[tuple[int, str]]) -> None:
        self.visits[index] += 1
        self.points[index] += points
        for other, key in enumerate(self.keys):
            if (self.seat, key) in played:
                self.later_visits[other] += 1
                self.later_points[other] += points


class MonteCarlo(Generic[Move]):
    def __init__(self, strategy: Strategy[Any, Move], allowance: Allowance, seed: str) -> None:
        self._strategy, self._game, self._allowance = strategy, strategy.game, allowance
        self._chance = random.Random(seed)

    def rankings(self, deals: Sequence[Any], moves: Sequence[Move]) -> Iterator[Ranking[Move]]:
        """Without end. Each guess at what is hidden has a tree, and their visits are added up."""
        roots = [self._node(deal, moves) for deal in deals]
        for rounds, root in zip(count(1), cycle(roots)):
            self._round(root)
            if rounds % _ROUNDS_A_RANKING == 0:
                yield _ranking(roots, moves)

    def _node(self, state: Any, moves: Sequence[Move]) -> _Node[Move]:
        return _Node(state, self._game.to_move(state), moves, [*map(self._game.encode_move, moves)])

    def _round(self, node: _Node[Move]) -> None:
        game, path = self._game, []
        while True:
            self._allowance.spend()
            path.append((node, index := node.most_promising()))
            if index not in node.children:
                break
            node = node.children[index]
        state = game.play(node.state, node.moves[index])
        if node.visits[index] and not game.outcome(state):
            moves = [*game.legal_moves(state)]
            self._chance.shuffle(moves)
            node.children[index] = self._node(state, moves)
        winners, later = self._strategy.play_out(state, self._chance)
        self._allowance.spend(len(later))
        played = {(seat, game.encode_move(move)) for seat, move in later}
        for node, index in reversed(path):
            played.add((node.seat, node.keys[index]))
            points = 0.5 if not winners else float(node.seat in winners) / len(winners)
            node.learn(index, points, played)


def _ranking(roots: Sequence[_Node[Move]], moves: Sequence[Move]) -> Ranking[Move]:
    visits = Counter({at: sum(root.visits[at] for root in roots) for at in range(len(moves))})
    order = [index for index, _ in visits.most_common()]
    mean = sum(root.points[order[0]] for root in roots) / visits[order[0]]
    return Ranking([moves[index] for index in order], (2 * mean - 1) * _SURE_BUT_UNPROVED)
