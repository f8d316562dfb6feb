"""Alpha-beta search for one seat, which takes all the others to be against it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, NamedTuple

from pbem.games import Game, Move, Strategy
from pbem.robots.allowance import Allowance
from pbem.robots.levels import Level
from pbem.robots.proofs import Proof, Proofs
from pbem.robots.values import UNBOUNDED, is_certain, plies_to_result, win_after

_MOST_EXTENSIONS = 6
_KILLERS = 3


class _Entry(NamedTuple, Generic[Move]):
    """What an earlier search of a state found."""

    depth: int
    least: float
    most: float
    move: Move
    guessed: bool


class Search(Generic[Move]):
    """Its states are in the form that `Strategy.cheaper` gives."""

    def __init__(
        self,
        game: Game[Any, Move],
        proofs: Proofs[Move],
        seat: int,
        level: Level,
        allowance: Allowance,
        start: Any = None,  # where a move is being chosen, if anywhere
    ) -> None:
        self.game, self.proofs, self.seat = game, proofs, seat
        self.level, self.allowance = level, allowance
        self.strategy, self.rules = proofs.strategy, proofs.rules
        judge = self.strategy if level.judges_positions else Strategy(game)
        self.estimate = judge.estimate if start is None else judge.estimate_from(start)
        self.solitaire = game.players[-1] == 1
        self.guessed = False  # some line stopped short of a result, so depth may tell more
        self.proving = False  # a certain result must hold against moves that are not candidates
        self.attacks = 0  # the threats in a row that are tried where the depth runs out
        self._table: dict[Hashable, _Entry[Move]] = {}
        # By ply, the moves that last refuted another. They often refute its neighbours too.
        self._killers: defaultdict[int, list[Move]] = defaultdict(list)

    def value(
        self,
        state: Any,
        depth: int,
        floor: float = -UNBOUNDED,
        ceiling: float = UNBOUNDED,
        ply: int = 1,
        extensions: int = _MOST_EXTENSIONS,
    ) -> float:
        """A state's worth to the seat, or a bound on it if that is outside floor and ceiling."""
        self.allowance.spend()
        if (result := self.result(state, ply)) is not None:
            return result
        own_turn = self.rules.to_move(state) == self.seat
        sign = 1 if own_turn else -1
        key = self.strategy.key(state)
        if proof := self.proofs.known.get(key):
            return (sign if proof.mover_wins else -sign) * win_after(ply + proof.plies)
        estimate = self.estimate(state, self.seat)
        if estimate is not None and is_certain(estimate):
            return estimate * win_after(ply + 1)

        move = None
        extended = estimate is None and extensions > 0
        if depth == 0 and not extended:
            self.guessed = True
            value = estimate or 0.0
        else:
            value, move = self._best(state, key, depth, floor, ceiling, ply, extensions, extended)
        if (
            not is_certain(value)
            and self.attacks
            and (value < ceiling if own_turn else value > floor)
        ):
            # Threats are costly to follow, so only where the mover needs something better.
            attacks = min(self.attacks + 2 * depth, self.level.attacks)
            if proof := self.proofs.forced_win(state, attacks, self.allowance):
                return sign * win_after(ply + proof.plies)
        if is_certain(value) and key is not None and move is not None:
            self.proofs.known[key] = Proof(sign * value > 0, plies_to_result(value) - ply, move)
        return value

    def _best(
        self,
        state: Any,
        key: Hashable,
        depth: int,
        floor: float,
        ceiling: float,
        ply: int,
        extensions: int,
        extended: bool,
    ) -> tuple[float, Move | None]:
        first = self._killers[ply]
        if entry := self._table.get(key):
            if entry.depth >= depth > 0 and (
                entry.least >= ceiling or entry.most <= floor or entry.least == entry.most
            ):
                self.guessed |= entry.guessed
                return entry.most if entry.most <= floor else entry.least, entry.move
            first = [entry.move, *(move for move in first if move != entry.move)]

        sign = 1 if self.rules.to_move(state) == self.seat else -1
        best, favourite = -UNBOUNDED, None  # from the mover's side
        low, high = floor, ceiling
        onward, extensions = (depth, extensions - 1) if extended else (depth - 1, extensions)
        guessed_before, self.guessed = self.guessed, False

        def moves() -> Iterator[Move]:
            candidates = self.strategy.candidates(state)
            yield from _with_first(first, candidates)
            if self.needs_reserves(best):
                yield from self.strategy.reserves(state, candidates)

        try:
            for move in moves():
                after = self.rules.play(state, move)
                value = self.value(after, onward, low, high, ply + 1, extensions)
                if sign * value > best:
                    best, favourite = sign * value, move
                    low, high = (max(low, value), high) if sign > 0 else (low, min(high, value))
                    if low >= high or best >= 1:
                        others = [killer for killer in self._killers[ply] if killer != move]
                        self._killers[ply] = [move, *others][:_KILLERS]
                        break
            value = sign * best
            if key is not None and favourite is not None and not is_certain(value):
                least = value if value > floor else -UNBOUNDED
                most = value if value < ceiling else UNBOUNDED
                self._table[key] = _Entry(depth, least, most, favourite, self.guessed)
        finally:
            self.guessed |= guessed_before
        return value, favourite

    def needs_reserves(self, best: float) -> bool:
        """Whether the candidates' best, for the mover, would otherwise pass for a proof."""
        return self.proving and (best <= -1 or not self.guessed)

    def expected_move(self, state: Any) -> Move | None:
        """The best that the search has found in a state, if it keeps a record."""
        key = self.strategy.key(state)
        found = self.proofs.known.get(key) or self._table.get(key)
        return found.move if found else None

    def result(self, state: Any, ply: int) -> float | None:
        """The worth of a state in which the game is over, at least for this seat."""
        outcome = self.rules.outcome(state)
        if outcome is None:
            in_play = self.game.seats_in_play(state) if self.rules is self.game else None
            return None if in_play is None or self.seat in in_play else -win_after(ply)
        if self.solitaire and (scores := self.game.scores(state)):
            return self.strategy.from_lead(scores, self.seat) - 1  # better to play on
        if outcome.winners == (self.seat,):
            return win_after(ply)
        best_placed = outcome.winners or outcome.drawn
        return -win_after(ply) if best_placed and self.seat not in best_placed else 0.0


def _with_first(first: list[Move], moves: Sequence[Move]) -> Iterator[Move]:
    yield from (move for move in first if move in moves)
    yield from (move for move in moves if move not in first)
