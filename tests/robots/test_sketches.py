"""The quicker rules that robots search with, against the games' own."""

import random
from collections import Counter

import pytest

from benchmarks.robots_players import loses_in_one, wins_in_one
from pbem.games import load_game
from pbem.games.tantrix.sketch import Sketch, SketchRules
from tests.games.playing import start


def result(rules, state):
    outcome = rules.outcome(state)
    return outcome and outcome.winners


def side_by_side(game, options, seed, most_moves):
    """Each state of a random game that ends only when it must, with the same as a sketch."""
    chance, state, strategy = random.Random(seed), start(game, options), game.strategy()
    rules, sketch = strategy.cheaper(state)
    for _ in range(most_moves):
        yield strategy, rules, state, sketch
        moves = [m for m in game.legal_moves(state) if not game.outcome(game.play(state, m))]
        if not moves:
            return
        move = chance.choice(moves)
        state, sketch = game.play(state, move), rules.play(sketch, move)


@pytest.mark.parametrize(
    ("name", "options", "games", "most_moves"),
    [
        ("trax", "", 6, 30),
        ("looptrax", "", 2, 30),
        ("8x8trax", "", 8, 64),
        ("trilbert", "", 3, 45),
        ("trilbert", "-num_tiles=7", 5, 9),
    ],
)
def test_a_sketch_has_the_same_moves_and_results(name, options, games, most_moves):
    game, results = load_game(name), Counter()
    for seed in range(games):
        for _, rules, state, sketch in side_by_side(game, options, seed, most_moves):
            assert rules.to_move(sketch) == game.to_move(state)
            assert sorted(rules.legal_moves(sketch)) == sorted(game.legal_moves(state))
            for move in game.legal_moves(state):
                results[expected := result(game, game.play(state, move))] += 1
                assert result(rules, rules.play(sketch, move)) == expected
    assert min(results[0,], results[1,]) >= 10


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_trilbert_sketch_keeps_to_the_limit_on_size(dx, dy):
    game, chance, seen = load_game("trilbert"), random.Random(0), Counter()
    state = start(game)
    rules, sketch = game.strategy().cheaper(state)
    for _ in range(110):
        moves = game.legal_moves(state)
        assert sorted(rules.legal_moves(sketch)) == sorted(moves)
        moves = sorted(moves, key=lambda move: -move.x * dx - move.y * dy)
        if state.layout.nears_limit:
            seen["barred"] += state.layout.allowed_centres() != state.layout.open_centres
            chance.shuffle(moves)
        move = next(move for move in moves if not game.outcome(game.play(state, move)))
        state, sketch = game.play(state, move), rules.play(sketch, move)
    assert seen["barred"] >= 20


@pytest.mark.parametrize("name", ["trilbert", "trax", "8x8trax"])
def test_threats_are_real_and_no_answer_is_left_out(name):
    game, seen = load_game(name), Counter()
    for seed in range(8):
        for strategy, rules, state, sketch in side_by_side(game, "", seed, 14):
            estimate = strategy.estimate(sketch, game.to_move(state))
            assert estimate == pytest.approx(strategy.estimate(state, game.to_move(state)))
            seen[estimate] += 1
            candidates = strategy.candidates(sketch)
            if estimate == 1:
                assert wins_in_one(game, state, candidates[0])
                continue
            kept = {*candidates, *strategy.reserves(sketch, candidates)}
            assert kept <= set(game.legal_moves(state))
            assert all(loses_in_one(rules, sketch, m) for m in {*game.legal_moves(state)} - kept)
            for attack in strategy.attacks(sketch, following_up=False):
                seen["attacks"] += 1
                assert strategy.is_attack(sketch, attack)
                assert not strategy.is_attack(rules.play(sketch, attack), attack)
                assert strategy.estimate(rules.play(sketch, attack), 0) is None
    assert min(seen[1], seen[None], seen["attacks"]) >= 2


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_tantrix_sketch_that_draws_tiles_plays_the_same_game(players):
    game, rules = load_game("tantrix"), SketchRules()
    for seed in map(str, range(10)):
        state = game.redeal(start(game, "", players), None, seed)
        chance, sketch = random.Random(seed), Sketch(state, draws=True)
        while not game.outcome(state):
            for each in (sketch, Sketch(state, draws=False)):
                assert not rules.outcome(each)
                assert rules.to_move(each) == game.to_move(state)
                assert sorted(rules.legal_moves(each)) == sorted(game.legal_moves(state))
                assert [*map(each.score, range(players))] == game.scores(state)
            move = chance.choice(game.legal_moves(state))
            state, sketch = game.play(state, move), rules.play(sketch, move)
        assert rules.outcome(sketch) == game.outcome(state)._replace(reason="")


def test_a_trax_position_is_judged_as_its_mirror_image_is():
    game, judged = load_game("trax"), set()
    for seed in range(10):
        chance, strategy = random.Random(seed), game.strategy()
        state = start(game, "")
        state = mirror = game.play(state, game.read_move(state, "@0+"))
        while not game.outcome(state) and len(state.layout.tiles) < 40:
            own, mirrored = (strategy.estimate(each, 0) for each in (state, mirror))
            assert own == pytest.approx(mirrored)
            judged.add(own)
            move = chance.choice(game.legal_moves(state))
            (x, y), sign = move
            turned = move._replace(cell=(-x, y), sign={"/": "\\", "\\": "/"}.get(sign, sign))
            state, mirror = game.play(state, move), game.play(mirror, turned)
    assert len(judged) > 30
