"""Wins that need quiet moves, each of which threatens a forced win. This is lambda search.

A defender can often put off the loss with threats of their own, and to alpha-beta that looks like
a defence. Here such a threat does not count if the forced win outlasts it. So nothing is proved.
"""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Any, Generic

from pbem.games import Move
from pbem.robots.allowance import Allowance
from pbem.robots.proofs import Proof, Proofs
from pbem.robots.ranking import Ranking
from pbem.robots.values import win_after

_ATTACKS, _ATTACKS_TO_BE_SAFE = 3, 6  # in a row
_MOST_MOVES = 6  # before the forced win begins
_LIKELY_MOVES = 32  # the quiet moves that are tried until there is time for all
_LIKELY_WIN = 0.8


def rank_by_quiet_threats(
    proofs: Proofs[Move], allowance: Allowance, state: Any, ranking: Ranking[Move]
) -> Iterator[Ranking[Move]]:
    """The best move that allows no such win, unless another threatens one or starts one."""
    search, moves = _QuietThreats(proofs, allowance), ranking.moves
    for attacks in (1, _ATTACKS, _ATTACKS_TO_BE_SAFE):  # time may run out, so the shortest first
        if proof := proofs.forced_win(state, attacks, allowance):
            yield Ranking([proof.move], win_after(proof.plies), proved=True)
            return
        for index, move in enumerate(moves):
            yield _led_by(move, ranking)
            if not search.is_lost(proofs.rules.play(state, move), attacks):
                moves = moves[index:]
                break
        else:
            yield _led_by(moves[0], ranking)
            return
    for move in search.safer_moves(state, moves):
        yield _led_by(move, ranking)
    if (winner := search.winning_move(state, 1)) is None:
        # Other wins are so rare that a trap is the better use of time.
        for move in moves:
            if search.is_trap(proofs.rules.play(state, move)):
                yield _led_by(move, ranking)
                break
        winner = search.any_winning_move(state)
    if winner is not None:
        yield _led_by(winner, Ranking(moves, _LIKELY_WIN))


def _led_by(first: Move, ranking: Ranking[Move]) -> Ranking[Move]:
    return ranking._replace(moves=[first, *(move for move in ranking.moves if move != first)])


class _QuietThreats(Generic[Move]):
    def __init__(self, proofs: Proofs[Move], allowance: Allowance) -> None:
        self._proofs, self._allowance = proofs, allowance
        self._strategy, self._rules = proofs.strategy, proofs.rules
        self._failed: dict[tuple[Hashable, bool], int] = {}  # the most moves tried in vain
        self._killers: dict[int, Move] = {}  # by depth, the defence that last held
        self._winners: dict[int, Move] = {}  # by seat, the quiet move that last won
        self._width: int | None = _LIKELY_MOVES

    def is_lost(self, after: Any, attacks: int = _ATTACKS_TO_BE_SAFE) -> bool:
        """By force, for the player who has just moved."""
        self._allowance.spend()
        if (result := self._result(after, 1 - self._rules.to_move(after))) is not None:
            return result < 0
        return self._forced_win(after, attacks) is not None

    def safer_moves(self, state: Any, moves: list[Move]) -> Iterator[Move]:
        """Each that allows no forced win, until one allows no quiet win either."""
        untried = list(moves)
        while untried:
            move = untried.pop(0)
            after = self._rules.play(state, move)
            if self.is_lost(after):
                continue
            yield move
            if self._rules.outcome(after) or (winner := self.winning_move(after, 1)) is None:
                return
            untried = [m for m in self._strategy.defences(state, winner) if m in untried]

    def is_trap(self, after: Any) -> bool:
        """Whether a safe move threatens no forced win, but a quiet move that has no defence."""
        self._allowance.spend()
        mover = 1 - self._rules.to_move(after)
        if self._result(after, mover) is not None or self._is_threatened(after):
            return False
        again = self._strategy.passed(after)
        if self._forced_win(again, nearby=True):
            return False
        if self.winning_move(again, 1, following_up=True) is None:
            return False
        return not self.is_lost(after) and self.winning_move(after, 1) is None

    def any_winning_move(self, state: Any) -> Move | None:
        """Among all the quiet moves, and with more and more of them in a row."""
        self._width = None
        self._failed.clear()
        winners = (self.winning_move(state, depth) for depth in range(1, _MOST_MOVES + 1))
        return next((move for move in winners if move is not None), None)

    def winning_move(self, state: Any, depth: int, following_up: bool = False) -> Move | None:
        """With at most `depth` moves before a forced win."""
        if proof := self._forced_win(state, nearby=following_up):
            return proof.move
        key = self._strategy.key(state), following_up
        if self._failed.get(key, 0) >= depth:
            return None
        # An answer to a threat may leave an older threat standing, anywhere on the board.
        nearby = following_up or not self._is_threatened(state)
        mover = self._rules.to_move(state)
        moves = islice(self._strategy.quiet_moves(state, following_up), self._width)
        for move in sorted(moves, key=lambda move: move != self._winners.get(mover)):
            if self._has_no_defence(self._rules.play(state, move), depth, nearby):
                self._winners[mover] = move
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
