"""Going over a finished game for two, from the last move back, to find where it was lost."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import accumulate
from typing import Any, Generic, NamedTuple

from pbem.games import Advice, Game, Move, Rules, Strategy
from pbem.robots.allowance import Allowance
from pbem.robots.levels import LEVELS
from pbem.robots.lines import best_line
from pbem.robots.proofs import Proofs
from pbem.robots.ranking import Ranking, last_in_time, rank_in_full_view
from pbem.robots.search import Search
from pbem.robots.tactics import first_safe_move, winning_moves
from pbem.robots.values import is_certain, shown_value
from pbem.robots.verdicts import FAULTS, LOST, WON, Standing, Verdict, verdict_on

_LEVEL = LEVELS["robot-hard"]
_JUDGED_LINE = 3  # moves after the one played, where no more are proved
# Each stage's share of the time that is left: all the moves, and then the turning point.
_STAGES = ((0.2, 0.3), (0.5, 0.8))


class Finding(NamedTuple, Generic[Move]):
    """About one move. The standings are the mover's."""

    verdict: Verdict
    proved: bool
    before: Standing
    after: Standing
    better: Move | None


class Review(NamedTuple, Generic[Move]):
    findings: Sequence[Finding[Move]]
    turning_point: int | None  # the move's number, from 1
    line: Sequence[Move]  # the best play after that move


def review(
    game: Game[Any, Move],
    first: Any,
    moves: Sequence[Move],
    loser: int | None,
    seconds: float,
    progress: Callable[[str], None] = lambda _: None,
    *,
    budget: int | None = None,
) -> Review[Move]:
    """Of the moves from the state `first`, in a game that the seat `loser` lost, if any did.

    It takes at most about `seconds`, or with a `budget`, that many search nodes.
    """
    with closing(game.strategy()) as strategy:
        allowance, reviewer = Allowance(seconds, budget), _Reviewer(strategy, first, moves, loser)
        for number, (for_all, for_the_turn) in enumerate(_STAGES, 1):

            def tell(index: int, number: int = number) -> None:
                move = min(index + 1, len(moves))
                progress(f"Pass {number} of {len(_STAGES)}: move {move} of {len(moves)}")

            reviewer.sweep(allowance.part(for_all), tell)
            reviewer.probe_turning_point(allowance.part(for_the_turn), tell)
        return reviewer.conclusion(allowance)


class _Reviewer(Generic[Move]):
    """Index n is the position after n moves, and the move that was played from it."""

    def __init__(
        self, strategy: Strategy[Any, Move], first: Any, moves: Sequence[Move], loser: int | None
    ) -> None:
        self._game = game = strategy.game
        self._strategy, self._moves, self._loser = strategy, moves, loser
        self._proofs: dict[Rules[Move], Proofs[Move]] = {}
        self._states = list(accumulate(moves, game.play, initial=first))
        outcome = game.outcome(self._states[-1])
        self._seats = [game.to_move(state) for state in self._states[:-1]]
        self._seats.append(0 if outcome else game.to_move(self._states[-1]))
        self._standings = [Standing(0.0)] * len(self._states)  # of the seat to move
        self._best: dict[int, Move] = {}
        self._refuted: list[list[Move]] = [[] for _ in self._states]  # proved to lose
        self._settled: set[int] = set()  # the standing is proved, and so is any best move
        self._probed: set[int] = set()
        if outcome:
            results: dict[tuple[int, ...], Standing] = {(0,): WON, (1,): LOST}
            self._settle(len(moves), results.get(outcome.winners, Standing(0.0, proved=True)))

    def sweep(self, allowance: Allowance, tell: Callable[[int], None]) -> None:
        """Backwards, since what is proved of a late position shortens the search before it."""
        wanted = [n for n in range(len(self._states)) if n not in self._settled | self._probed]
        while wanted:
            if (index := wanted.pop()) not in self._settled:
                tell(index)
                self._think(index, allowance.part(1 / (len(wanted) + 1)))

    def probe_turning_point(self, allowance: Allowance, tell: Callable[[int], None]) -> None:
        """If the position there turns out to be lost too, the turning point moves back."""
        while (index := self._turning_point()) is not None and index not in self._settled:
            tell(index)
            self._probed.add(index)
            self._think(index, allowance.part(0.4))
            if index == self._turning_point() and not self._refute_best(index, allowance.part(0.5)):
                return

    def conclusion(self, allowance: Allowance) -> Review[Move]:
        findings, index = [*map(self._finding, range(len(self._moves)))], self._turning_point()
        if index is None:
            return Review(findings, None, ())
        if advice := self._advice(self._states[index + 1], (), allowance.part(0.5)):
            length = None if is_certain(advice.value) else _JUDGED_LINE
            return Review(findings, index + 1, advice.line[:length])
        search, state = self._search(self._states[index], allowance)
        line = best_line(search, state, self._moves[index], _JUDGED_LINE, allowance)
        return Review(findings, index + 1, line[1:])

    def _finding(self, index: int) -> Finding[Move]:
        before, after = self._standings[index], self._after(index)
        verdict, proved = verdict_on(before, after)
        best = self._best.get(index)
        is_better = verdict in FAULTS and best != self._moves[index]
        if before == WON and index not in self._settled:  # known only from the move before
            is_better = False
        return Finding(verdict, proved, before, after, best if is_better else None)

    def _turning_point(self) -> int | None:
        """None if the loser was lost from the start, or gave up a position that was not lost."""
        if self._loser is None or not self._standing(len(self._moves), self._loser).is_lost:
            return None
        own = (n for n in reversed(range(len(self._moves))) if self._seats[n] == self._loser)
        return next((n for n in own if not self._standings[n].is_lost), None)

    def _standing(self, index: int, seat: int) -> Standing:
        standing = self._standings[index]
        return standing if seat == self._seats[index] else standing.turned()

    def _after(self, index: int) -> Standing:
        return self._standing(index + 1, self._seats[index])

    def _think(self, index: int, allowance: Allowance) -> None:
        played = self._moves[index : index + 1]  # none from the last position
        after = self._after(index) if played else LOST
        # Where the move played is only judged to lose, what the others do proves nothing less.
        in_doubt = played if after.is_lost and not after.proved else []
        ranking = self._rank(self._states[index], [*self._refuted[index], *in_doubt], allowance)
        value = shown_value(ranking.value, ranking.proved)
        if ranking.proved and (value == 1 or not in_doubt):
            self._settle(index, Standing(value, proved=True), *ranking.moves[:1])
            return
        self._best[index] = [*ranking.moves, *played][0]
        if not self._standings[index].proved:
            # The next position has had a search of its own, which saw one move further.
            is_best = self._best[index] in played and not after.is_lost
            self._standings[index] = Standing(after.value if is_best else max(value, after.value))

    def _refute_best(self, index: int, allowance: Allowance) -> bool:
        """Whether the move to be offered loses too, when the other side thinks as hard."""
        move = self._best[index]
        after = self._game.play(self._states[index], move)
        if index in self._settled or self._game.outcome(after):
            return False
        ranking = self._rank(after, (), allowance)
        sign = 1 if self._game.to_move(after) == self._seats[index] else -1
        if not ranking.proved or sign * ranking.value > -1 or move in self._refuted[index]:
            return False
        self._refuted[index].append(move)
        return True

    def _settle(self, index: int, standing: Standing, best: Move | None = None) -> None:
        """Notes a proof, and what follows from it for the positions on each side."""
        self._settled.add(index)
        self._standings[index] = standing
        if best is not None:
            self._best[index] = best
        is_kept = index < len(self._moves) and (standing == LOST or best == self._moves[index])
        if is_kept and index + 1 not in self._settled:
            self._standings[index + 1] = self._standing(index, self._seats[index + 1])
        while index and self._after(index := index - 1) == WON:
            self._settled.add(index)
            self._standings[index], self._best[index] = WON, self._moves[index]
        if index < len(self._moves) and self._after(index) == LOST:
            self._refuted[index].append(self._moves[index])

    def _rank(self, full: Any, refuted: Sequence[Move], allowance: Allowance) -> Ranking[Move]:
        search, state = self._search(full, allowance)
        if wins := winning_moves(search.rules, state):
            return Ranking(wins, 1, proved=True)
        if advice := self._advice(full, refuted, allowance):
            return Ranking([advice.line[0]], advice.value, is_certain(advice.value))
        moves = list(self._strategy.candidates(state))
        ranking = Ranking([move for move in moves if move not in refuted] or moves, 0.0)
        ranking = last_in_time(rank_in_full_view(search, state, moves, refuted), ranking)
        search.proofs.forget_failures()
        if ranking.proved:
            return ranking
        return ranking._replace(moves=[first_safe_move(search.rules, state, ranking.moves)])

    def _advice(
        self, full: Any, without: Sequence[Move], allowance: Allowance
    ) -> Advice[Move] | None:
        seconds, moves = allowance.seconds_left, self._game.legal_moves(full)
        if seconds is None or all(move in without for move in moves):
            return None
        return self._strategy.advice(full, seconds, 1, without)

    def _search(self, full: Any, allowance: Allowance) -> tuple[Search[Move], Any]:
        rules, state = self._strategy.cheaper(full)
        proofs = self._proofs.setdefault(rules, Proofs(self._strategy, rules))
        return Search(self._game, proofs, rules.to_move(state), _LEVEL, allowance), state
