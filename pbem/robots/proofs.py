"""Results that are certain, and the search for a win by threats that must each be answered."""

from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any, Generic, NamedTuple

from pbem.games import Move, Rules, Strategy
from pbem.robots.allowance import Allowance


class Proof(NamedTuple, Generic[Move]):
    mover_wins: bool  # or else loses
    plies: int  # until the result is plain
    move: Move


class Proofs(Generic[Move]):
    """With two seats, what is known here holds for both, and from one decision to the next.

    Without `is_thorough` only the likely answers to a threat are tried. That is far quicker and
    seldom wrong, so it serves to choose a move, but nobody may be told that it is proved.
    """

    def __init__(
        self, strategy: Strategy[Any, Move], rules: Rules[Move], is_thorough: bool = True
    ) -> None:
        self.strategy, self.rules, self._is_thorough = strategy, rules, is_thorough
        self.known: dict[Hashable, Proof[Move]] = {}
        # The most attacks with which a state has been tried in vain.
        self._failed: dict[tuple[Hashable, int], int] = {}
        # By the mover and the threats made so far, the attack that last won.
        self._killers: dict[tuple[int, int], Move] = {}

    def forget_failures(self) -> None:
        self._failed.clear()

    def forced_win(
        self, state: Any, attacks: int, allowance: Allowance, made: int = 0
    ) -> Proof[Move] | None:
        """How the mover wins with at most that many threats in a row, after those `made`."""
        key, stage = self.strategy.key(state), min(made, 2)  # each has fewer attacks to try
        if proof := self.known.get(key):
            return proof if proof.mover_wins else None
        if self._failed.get((key, stage), 0) >= attacks:
            return None
        for move in self._attacks(state, made):
            after = self.rules.play(state, move)
            if plies := self._longest_defence(after, attacks - 1, allowance, made + 1):
                self._killers[self.rules.to_move(state), made] = move
                proof = Proof(True, plies + 1, move)
                if key is not None:
                    self.known[key] = proof
                return proof
        if key is not None:
            self._failed[key, stage] = attacks
        return None

    def _attacks(self, state: Any, made: int) -> Iterator[Move]:
        """Most moves do nothing against a win, so the one that beat the last is tried first."""
        killer = self._killers.get((self.rules.to_move(state), made))
        if killer is not None and self.strategy.is_attack(state, killer):
            yield killer
        else:
            killer = None
        yield from (move for move in self.strategy.attacks(state, made > 0) if move != killer)
        if made == 1:
            yield from self.strategy.side_attacks(state)

    def _longest_defence(
        self, state: Any, attacks: int, allowance: Allowance, made: int
    ) -> int | None:
        """In plies, if every reply to a threat loses."""
        strategy, rules = self.strategy, self.rules
        attacker, longest = 1 - rules.to_move(state), 2
        replies = strategy.candidates(state)
        reserves = strategy.reserves(state, replies) if self._is_thorough else ()
        for reply in chain(replies, reserves):
            allowance.spend()
            after = rules.play(state, reply)
            if outcome := rules.outcome(after):
                if outcome.winners != (attacker,):
                    return None
            elif (estimate := strategy.quick_estimate(after, attacker)) != 1:
                if not attacks or estimate == -1 or rules.to_move(after) != attacker:
                    return None
                if not (proof := self.forced_win(after, attacks, allowance, made)):
                    return None
                longest = max(longest, proof.plies + 1)
        return longest
