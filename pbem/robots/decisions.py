"""What a robot is asked: which move, what it thinks of a position, and whether to take a draw."""

import random
from contextlib import closing, suppress
from statistics import fmean
from threading import Event
from typing import Any, Generic, NamedTuple

from pbem.games import Advice, Game, Move, State, Strategy
from pbem.robots.allowance import Allowance, Spent
from pbem.robots.deals import rank_discoveries, rank_over_deals
from pbem.robots.hope import rank_by_hope
from pbem.robots.levels import Level
from pbem.robots.lines import best_line
from pbem.robots.monte_carlo import MonteCarlo
from pbem.robots.proofs import Proofs
from pbem.robots.quiet_threats import rank_by_quiet_threats
from pbem.robots.ranking import Ranking, last_in_time, rank_in_full_view
from pbem.robots.search import Search
from pbem.robots.tactics import first_safe_move, winning_moves
from pbem.robots.values import is_certain, plies_to_result, shown_value, win_after

_CLEARLY_BEHIND = -0.3
_DEALS_FOR_A_DRAW = 4
_DEALS_PLAYED_OUT = 8
_FOR_PROOFS, _MOST_SECONDS_FOR_PROOFS = 0.2, 2  # of the time, before games are played out
_BEFORE_QUIET_THREATS = 0.12  # of the time
_FOR_THE_LINE = 0.2  # of the time for the move
_PLAIN_LOSS = 4  # plies; a loss that is further off is best put off for as long as possible


class Analysis(NamedTuple, Generic[Move]):
    move: Move
    value: float  # to the mover, from -1 to 1. Only a proved loss or win has those two values
    line: tuple[Move, ...]  # the move and the best play after it, or just the move if tiles hide
    proved: bool  # the value is what perfect play gives: a loss, a draw (0) or a win


def choose_move(
    game: Game[State, Move],
    state: State,
    level: Level,
    seed: str,
    *,
    budget: int | None = None,
    stop: Event | None = None,
) -> Move:
    """A legal move for the seat to move in an unfinished game.

    It takes about `level.seconds`. With a `budget` of search nodes it ignores the clock, and
    the same arguments give the same move. Setting `stop` makes it move at once.
    """
    allowance = Allowance(level.seconds, budget, stop)
    if advice := _advice(game, state, level.strength, allowance):
        return advice.line[0]
    return _Decision(game, state, level, seed, allowance, in_a_hurry=True).ranking().moves[0]


def analyse(
    game: Game[State, Move], state: State, level: Level, seed: str, *, budget: int | None = None
) -> Analysis[Move]:
    """As `choose_move`, with the reasons. It thinks on even when only one move makes sense."""
    allowance = Allowance(level.seconds, budget)
    if advice := _advice(game, state, 1 if level.strength else 0, allowance):
        return Analysis(advice.line[0], advice.value, tuple(advice.line), is_certain(advice.value))
    decision = _Decision(game, state, level, seed, allowance)
    [move, *_], value, proved, depth = decision.ranking()
    seats = game.seats_in_play(state)
    if value < 1 and (len(seats) if seats else game.players[-1]) > 2:
        proved = False  # the search has the others play as one, which they need not do
    line: tuple[Move, ...] = (move,)
    if not decision.hidden:
        allowance = Allowance(level.seconds * _FOR_THE_LINE, budget)
        line = best_line(decision.search, decision.state, move, depth, allowance)
    return Analysis(move, shown_value(value, proved), line, proved)


def accepts_draw(
    game: Game[State, Move],
    state: State,
    seat: int,
    level: Level,
    seed: str,
    *,
    budget: int | None = None,
) -> bool:
    """Yes if the seat is clearly behind, or can see to the end and finds no win."""
    decision = _Decision(game, state, level, seed, Allowance(level.seconds, budget), seat)
    search = decision.search
    search.attacks = min(level.attacks, 3) if search.strategy.has_attacks else 0
    deals = [decision.deal(number) for number in range(_DEALS_FOR_A_DRAW if decision.hidden else 1)]
    worth = 0.0
    with suppress(Spent):
        for depth in range(level.depth + 1):
            search.guessed = False
            worth = fmean(search.value(deal, depth) for deal in deals)
            if is_certain(worth) or not search.guessed:
                return worth <= 0
    return worth <= _CLEARLY_BEHIND


def _advice(
    game: Game[State, Move], state: State, strength: float, allowance: Allowance
) -> Advice[Move] | None:
    seconds = allowance.seconds_left
    if not strength or seconds is None or not game.is_open_duel:
        return None
    with closing(game.strategy()) as strategy:
        return strategy.advice(state, seconds, strength, ())


class _Decision(Generic[State, Move]):
    def __init__(
        self,
        game: Game[State, Move],
        state: State,
        level: Level,
        seed: str,
        allowance: Allowance,
        seat: int | None = None,  # only to judge how it stands, with no move to choose
        in_a_hurry: bool = False,
    ) -> None:
        self._game, self._in_a_hurry = game, in_a_hurry
        strategy = game.strategy()
        is_choosing = seat is None
        seat = game.to_move(state) if seat is None else seat
        self._seed, self._seen = seed, game.redeal(state, seat, f"{seed}/deal")
        self.hidden = strategy.hides(self._seen)
        # Only the game's own states have a score.
        by_score = not level.judges_positions and game.scores(self._seen) is not None
        self._cheaper = (Strategy(game) if by_score else strategy).cheaper
        rules, self.state = self._cheaper(self._seen)
        proofs = Proofs(strategy, rules, is_thorough=not in_a_hurry)
        self._plays_out = level.plays_out or (
            level.judges_positions and not strategy.can_judge(self._seen) and game.players[-1] > 1
        )
        self._sees_quiet_threats = (
            is_choosing and level.judges_positions and strategy.passed(self.state) is not None
        )
        self._allowance = allowance
        if self._plays_out:
            allowance = allowance.part(_FOR_PROOFS, _MOST_SECONDS_FOR_PROOFS)
        elif self._sees_quiet_threats:
            allowance = allowance.part(_BEFORE_QUIET_THREATS)
        start = self.state if is_choosing else None
        self.search = Search(game, proofs, seat, level, allowance, start)

    def deal(self, number: int) -> Any:
        return self._cheaper(self._dealt(number))[1]

    def _dealt(self, number: int) -> State:
        return self._game.redeal(self._seen, self.search.seat, f"{self._seed}/deal/{number}")

    def ranking(self) -> Ranking[Move]:
        search, state, in_a_hurry = self.search, self.state, self._in_a_hurry
        moves = list(search.strategy.candidates(state))
        random.Random(self._seed).shuffle(moves)
        if self.hidden:
            return self._played_out(moves) if self._plays_out else self._over_deals(moves)
        is_tactical = not (search.solitaire or search.game.has_chance)
        if is_tactical and (wins := winning_moves(search.rules, state)):
            return Ranking(wins, win_after(1), proved=True)
        ranking = Ranking(moves, 0.0)
        with suppress(Spent):
            if len(moves) > 1 or not (in_a_hurry or search.solitaire):
                for ranking in rank_in_full_view(search, state, moves):
                    if in_a_hurry and len(ranking.moves) == 1:
                        break
            if ranking.value <= -1 and plies_to_result(ranking.value) <= _PLAIN_LOSS:
                for order in rank_by_hope(search, state, ranking.moves):
                    ranking = ranking._replace(moves=order)
        if self._plays_out and not ranking.proved:
            ranking = self._played_out(ranking.moves)
        elif self._sees_quiet_threats and not ranking.proved and len(ranking.moves) > 1:
            rankings = rank_by_quiet_threats(search.proofs, self._allowance, state, ranking)
            ranking = last_in_time(rankings, ranking)
        if not is_tactical:
            return ranking._replace(proved=ranking.proved and not search.solitaire)
        move = first_safe_move(search.rules, state, ranking.moves)
        if move == ranking.moves[0] or (ranking.proved and ranking.value <= -1):
            return ranking._replace(moves=[move])
        return Ranking([move], min(ranking.value, 0.0))

    def _played_out(self, moves: list[Move]) -> Ranking[Move]:
        if len(moves) <= 1 and self._in_a_hurry:
            return Ranking(moves, 0.0)
        deals = [*map(self._dealt, range(_DEALS_PLAYED_OUT if self.hidden else 1))]
        trees = MonteCarlo(self.search.strategy, self._allowance, self._seed)
        return last_in_time(trees.rankings(deals, moves), Ranking(moves, 0.0))

    def _over_deals(self, moves: list[Move]) -> Ranking[Move]:
        search, ranking = self.search, Ranking(moves, 0.0)
        deals = min(search.level.deals, search.strategy.deals(self._seen))
        # With one deal no mean is needed, so most moves can be dismissed at a glance.
        rankings = (
            rank_over_deals(search, self.deal, moves, deals)
            if deals > 1
            else rank_in_full_view(search, self.state, moves)
        )
        with suppress(Spent):
            if len(moves) > 1 or not self._in_a_hurry:
                for better in rankings:
                    ranking = better._replace(proved=False)
            for better in rank_discoveries(self.search, self.state, ranking.moves):
                ranking = better
        return ranking
