"""What robots see in long games of Trilbert."""

import pytest

from benchmarks.robots_players import loses_in_one, play_game, player
from pbem.games import load_game
from pbem.robots import LEVELS, accepts_draw, analyse, choose_move
from pbem.robots.allowance import Allowance
from pbem.robots.proofs import Proofs
from tests.games.playing import after, start

GAME = load_game("trilbert")
# The last move of each loses to a threat that is followed by one on another group.
BLUNDERS = [
    """b6 a6 a1 a14 a12 b3 a9 a13 a10 a9 b4 b10 a11 a7 a5 b4 b1 b21 b21 a17 b19 a12 b21 a12 a17 b25
    b2 a17 a36 a38 a38 b4 a19 b13 a11 b7 a18 b15 b4 b2 b4 a48 b33 a35 b46 a30 b30 a46 a39 a33 a32
    a32 b35 b2""",
    """b5 a7 a11 b6 a8 b13 b6 b3 a4 a1 b2 a22 a22 b10 a6 b20 a20 b27 b28 a22 b23 b31 b33 a33 a35 b37
    b30 a36 a9 b7 b33 a37 a22 b34 a43 a44 b40 a47 b31 b30 b47 b28 b25 b37 a24 b22 a17 a18 a22 b26
    a22 b24 b37 b36 a33 b30 b38 a25 a50 b34 b37 b47 b38""",
]


@pytest.mark.parametrize("moves", BLUNDERS, ids=["beside it", "twelve cells off"])
def test_two_series_of_threats_are_joined(moves):
    state = after(GAME, moves)
    analysis = analyse(GAME, state, LEVELS["robot"], "seed", budget=3000)
    assert (analysis.value, analysis.proved) == (1, True)
    _, last = play_game(GAME, state, [player("robot", 3000)] * 2, "seed", most_moves=20)
    assert GAME.outcome(last).winners == (GAME.to_move(state),)


@pytest.mark.parametrize("moves", BLUNDERS, ids=["beside it", "twelve cells off"])
def test_such_a_win_is_not_allowed_even_if_time_runs_out_just_after_it_is_seen(moves):
    state = after(GAME, moves.rpartition(" ")[0])
    state = GAME.play(state, choose_move(GAME, state, LEVELS["robot"], "seed", budget=3000))
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(state)
    assert not Proofs(strategy, rules).forced_win(sketch, 6, Allowance(0, 10**6))


MANY_THREATS = """
    a7 b4 a8 a5 b2 b13 a16 b6 a3 b15 b22 b10 b13 a17 b6 b18 a16 a15 a5 b11 a14 b32 b26 b31 a31
    b36 b34 a1 a18 b38 a11 a19 a20 b4 b2 a38 a42 b13 a6 b26 b30 b40 b8 b32 b43 b44 a30 a2"""


@pytest.mark.parametrize("budget", [300, 600, 1200])
def test_a_short_loss_is_seen_before_a_long_win_is_sought(budget):
    state = after(GAME, MANY_THREATS)
    state = GAME.play(state, choose_move(GAME, state, LEVELS["robot"], "seed", budget=budget))
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(state)
    assert not Proofs(strategy, rules).forced_win(sketch, 1, Allowance(0, 10**6))


def strip(length):
    """Eastward, with no threat."""
    state, strategy = start(GAME), GAME.strategy()
    while state.layout.box.right < length:
        moves = sorted(GAME.legal_moves(state), key=lambda move: -move.x)
        states = (GAME.play(state, move) for move in moves)
        state = next(each for each in states if strategy.quick_estimate(each, 0) == 0)
    return state


def test_a_strip_is_not_lengthened_late_in_the_game_either():
    state = strip(100)
    for number in range(10):
        move = choose_move(GAME, state, LEVELS["robot"], str(number), budget=2000)
        state = GAME.play(state, move)
    assert state.layout.box.width <= strip(100).layout.box.width + 4


def test_a_strip_puts_nobody_behind():
    state, strategy = strip(100), GAME.strategy()
    _, sketch = strategy.cheaper(state)
    for seat in (0, 1):
        assert strategy.estimate_from(sketch)(sketch, seat) == strategy.estimate(sketch, seat)
        assert not accepts_draw(GAME, state, seat, LEVELS["robot"], "seed", budget=5000)
    assert strategy.estimate(sketch, 0) == -strategy.estimate(sketch, 1)


def test_near_the_limit_on_size_a_threat_has_few_answers_and_none_is_left_out():
    strategy, counts = GAME.strategy(), []
    rules, sketch = strategy.cheaper(strip(194))
    assert sketch.nears_limit
    attacks = sorted(strategy.attacks(sketch, following_up=False))
    for attack in (attacks[len(attacks) // 2], attacks[-1]):
        threatened = rules.play(sketch, attack)
        answers = strategy.candidates(threatened)
        counts.append(len(answers))
        others = {*rules.legal_moves(threatened)} - {*answers}
        assert all(loses_in_one(rules, threatened, move) for move in others)
    assert min(counts) < 20
