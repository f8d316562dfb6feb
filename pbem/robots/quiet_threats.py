"""Wins that need quiet moves, each of which threatens a forced win. This is lambda search.

A defender can often put off the loss with threats of their own, and to alpha-beta that looks like
a defence. Here such a threat does not count if the forced win outlasts it. So nothing is proved.
"""

from collections.abc import Hashable, Iterator
from typing import Any, Generic

from pbem.games import Move
from pbem.robots.allowance import Allowance
from pbem.robots.proofs import Proof, Proofs
from pbem.robots.ranking import Ranking

_ATTACKS, _ATTACKS_TO_BE_SAFE = 3, 6  # in a row
_MOST_MOVES = 6  # before the forced win begins
_MOVES_BEFORE_TRAPS = 2  # longer wins are so rare that a trap is the better use of time
_LIKELY_WIN = 0.8


def rank_by_quiet_threats(
    proofs: Proofs[Move], allowance: Allowance, state: Any, ranking: Ranking[Move]
) -> Iterator[Ranking[Move]]:
    """The best move that allows no such win, unless another threatens one or starts one."""
    search, moves = _QuietThreats(proofs, allowance), ranking.moves
    for index, move in enumerate(moves):
        yield ranking._replace(moves=[move, *moves[index + 1 :], *moves[:index]])
        if search.is_safe(proofs.rules.play(state, move)):
            break
    else:
        yield ranking
    for depth in range(1, _MOST_MOVES + 1):
        if (winner := search.winning_move(state, depth)) is not None:
            yield Ranking([winner, *(move for move in moves if move != winner)], _LIKELY_WIN)
            return
        if depth == _MOVES_BEFORE_TRAPS:
            traps = (move for move in moves if search.is_trap(proofs.rules.play(state, move)))
            if (trap := next(traps, None)) is not None:
                yield ranking._replace(moves=[trap, *(move for move in moves if move != trap)])


class _QuietThreats(Generic[Move]):
    def __init__(self, proofs: Proofs[Move], allowance: Allowance) -> None:
        self._proofs, self._allowance = proofs, allowance
        self._strategy, self._rules = proofs.strategy, proofs.rules
        self._failed: dict[tuple[Hashable, bool], int] = {}  # the most moves tried in vain
        self._killers: dict[int, Move] = {}  # by depth, the defence that last held

    def is_safe(self, after: Any) -> bool:
        """For the player who has just moved."""
        if (result := self._result(after, 1 - self._rules.to_move(after))) is not None:
            return result >= 0
        is_forced = self._forced_win(after, _ATTACKS_TO_BE_SAFE)
        return not is_forced and self.winning_move(after, 1) is None

    def is_trap(self, after: Any) -> bool:
        """Whether a safe move threatens no forced win, but a quiet move that has no defence."""
        self._allowance.spend()
        mover = 1 - self._rules.to_move(after)
        if self._result(after, mover) is not None or self._is_threatened(after):
            return False
        again = self._strategy.passed(after)
        if self._forced_win(again, nearby=True) or self._forced_win(after):
            return False
        return self.winning_move(again, 1, following_up=True) is not None and self.is_safe(after)

    def winning_move(self, state: Any, depth: int, following_up: bool = False) -> Move | None:
        """With at most `depth` moves before a forced win."""
        if proof := self._forced_win(state, nearby=following_up):
            return proof.move
        key = self._strategy.key(state), following_up
        if self._failed.get(key, 0) >= depth:
            return None
        # An answer to a threat may leave an older threat standing, anywhere on the board.
        nearby = following_up or not self._is_threatened(state)
        for move in self._strategy.quiet_moves(state, following_up):
            if self._has_no_defence(self._rules.play(state, move), depth, nearby):
                return move
        self._failed[key] = depth
        return None

    def _has_no_defence(self, state: Any, depth: int, nearby: bool) -> bool:
        self._allowance.spend()
        attacker = 1 - self._rules.to_move(state)
        if self._result(state, attacker) is not None:
            return False
        threat = None
        if not self._is_threatened(state):
            threat = self._forced_win(self._strategy.passed(state), nearby=nearby)
            if not threat:
                return False
        for reply in self._replies(state, threat, depth):
            self._allowance.spend()
            after = self._rules.play(state, reply)
            result = self._result(after, attacker)
            if result == 1 or (result is None and threat and self._only_delays(after)):
                continue
            if result is not None or self.winning_move(after, depth - 1, nearby) is None:
                self._killers[depth] = reply
                return False
        return not self._forced_win(state, _ATTACKS_TO_BE_SAFE)

    def _replies(self, state: Any, threat: Proof[Move] | None, depth: int) -> list[Move]:
        """The likeliest defences first."""
        strategy, killer = self._strategy, self._killers.get(depth)
        replies = strategy.defences(state, threat.move) if threat else strategy.candidates(state)
        return sorted(replies, key=lambda reply: reply != killer)

    def _only_delays(self, state: Any) -> bool:
        """Whether the mover is threatened, and has an answer that still threatens a forced win."""
        if not self._is_threatened(state):
            return False
        mover = self._rules.to_move(state)
        for answer in self._strategy.candidates(state):
            self._allowance.spend()
            after = self._rules.play(state, answer)
            if self._result(after, mover) is not None or self._is_threatened(after):
                continue
            if self._forced_win(self._strategy.passed(after)) and not self._forced_win(after):
                return True
        return False

    def _result(self, state: Any, seat: int) -> float | None:
        """If the game is over, or the mover can win at once: 1, 0 or -1."""
        if outcome := self._rules.outcome(state):
            return 0 if not outcome.winners else 1 if seat in outcome.winners else -1
        estimate = self._strategy.quick_estimate(state, seat)
        return estimate if estimate in (-1, 1) else None

    def _is_threatened(self, state: Any) -> bool:
        return self._strategy.quick_estimate(state, self._rules.to_move(state)) is None

    def _forced_win(
        self, state: Any, attacks: int = _ATTACKS, nearby: bool = False
    ) -> Proof[Move] | None:
        return self._proofs.forced_win(state, attacks, self._allowance, made=int(nearby))
