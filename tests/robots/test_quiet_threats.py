"""Wins in Trilbert that begin with a move that threatens nothing at once."""

from itertools import groupby

import pytest

from benchmarks.robots_players import play_game, player
from pbem.games import load_game
from pbem.robots import LEVELS, analyse
from pbem.robots.allowance import Allowance
from pbem.robots.proofs import Proofs
from pbem.robots.quiet_threats import rank_by_quiet_threats
from pbem.robots.ranking import Ranking
from tests.games.playing import after, start

GAME = load_game("trilbert")
# The last move of each allows such a win.
BLUNDERS = [
    "a7 b9 b12 b2 b2 b14",
    "b1 b3 b7 b9 a11 b1 b5 b10 b15",
    "b5 a3 a6 a2 a13 b16 a3 a9 a20 b15 b16 b10",
]


def rankings(state, moves):
    """By quiet threats alone, from the moves in the given order."""
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(state)
    proofs = Proofs(strategy, rules)
    return rank_by_quiet_threats(proofs, Allowance(0, 10**6), sketch, Ranking(moves, 0.0))


@pytest.mark.parametrize("moves", BLUNDERS)
def test_the_win_is_found_and_holds_against_the_hardest_robot(moves):
    state = after(GAME, moves)
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(state)
    assert not Proofs(strategy, rules).forced_win(sketch, 8, Allowance(0, 10**6))
    *_, found = rankings(state, [*strategy.candidates(state)])
    assert (found.value > 0.5, found.proved) == (True, False)
    attacker = GAME.to_move(state)
    players = [player("robot-hard", 2000)] * 2
    _, last = play_game(GAME, GAME.play(state, found.moves[0]), players, "seed")
    assert GAME.outcome(last).winners == (attacker,)


@pytest.mark.parametrize("moves", BLUNDERS)
def test_a_favourite_that_allows_it_is_passed_over(moves):
    *before, last = moves.split()
    state = after(GAME, " ".join(before))
    blunder = GAME.read_move(state, last)
    others = [move for move in GAME.strategy().candidates(state) if move != blunder]
    found = groupby(ranking.moves[0] for ranking in rankings(state, [blunder, *others]))
    assert next(found)[0] == blunder
    assert next(found)[0] != blunder


def test_a_win_that_threats_can_put_off_is_played_but_not_called_proved():
    state = after(GAME, "a7 a2 b2 b12 a10 a1")
    analysis = analyse(GAME, state, LEVELS["robot"], "seed", budget=2500)
    assert (analysis.value > 0.5, analysis.proved) == (True, False)


def test_a_pass_has_a_key_of_its_own_and_is_not_tried_where_pieces_are_counted():
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(after(GAME, BLUNDERS[0]))
    passed = strategy.passed(sketch)
    assert rules.to_move(passed) != rules.to_move(sketch)
    assert strategy.key(passed) != strategy.key(sketch)
    assert rules.in_full(passed) == rules.in_full(sketch)
    assert GAME.strategy().passed(start(GAME, "-num_tiles=20")) is None
