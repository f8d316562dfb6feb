"""Each game's strategy, checked against plain searches of the rules."""

import itertools
import random
from collections import Counter

import pytest

from benchmarks.robots_brick import every_line, winning_seat
from benchmarks.robots_players import (
    careful_player,
    play_game,
    player,
    sampling_player,
    wins_in_one,
)
from benchmarks.robots_trax import wins_in_three
from pbem.games import load_game
from pbem.games.brick.dominoes import can_cover
from pbem.robots import LEVELS, choose_move
from tests.games.playing import after, start


def states_of(game, options, games, chooser=careful_player, last=12):
    for number in range(games):
        history, _ = play_game(game, start(game, options), (chooser, chooser), str(number))
        yield from (state for state, _ in history[-last:])


def mover_wins(game, state):
    moves = game.legal_moves(state)
    nexts = (game.play(state, move) for move in moves)
    return any(wins_in_one(game, state, move) for move in moves) or any(
        not game.outcome(later) and not mover_wins(game, later) for later in nexts
    )


@pytest.mark.parametrize(
    ("name", "options", "games", "last"),
    [
        ("brick", "-size=4", 20, 12),
        ("brick", "-size=5x3", 20, 12),
        ("brick", "-target -size=4", 20, 12),
        ("brick", "-hex -size=2", 10, 5),
        ("kites", "-size=2", 10, 4),
    ],
)
def test_a_certain_estimate_agrees_with_a_search_to_the_end(name, options, games, last):
    game, verdicts = load_game(name), Counter()
    for state in states_of(game, options, games, last=last):
        estimate = game.strategy().estimate(state, game.to_move(state))
        if abs(estimate) == 1:
            assert mover_wins(game, state) == (estimate == 1)
            verdicts[estimate] += 1
    assert min(verdicts[1], verdicts[-1]) >= 5


def test_dominoes_cover_exactly_when_some_pairing_does():
    def pairs_off(cells, links):
        return not cells or any(
            pairs_off(cells - {min(cells), other}, links) for other in links[min(cells)] & cells
        )

    chance, answers = random.Random(0), Counter()
    for _ in range(500):
        links = {(x, 0): set() for x in range(12)}
        for one, other in chance.sample(list(itertools.combinations(links, 2)), 17):
            links[one].add(other)
            links[other].add(one)
        answers[expected := pairs_off(set(links), links)] += 1
        assert can_cover(links) == expected
    assert min(answers[True], answers[False]) > 100


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 4), (5, 3), (5, 4)])
def test_wins_brick_from_the_winning_side_against_every_line(width, height):
    first = start(load_game("brick"), f"-size={width}x{height}")
    won, lost = every_line(first, player("robot-hard", 100), winning_seat(width, height))
    assert won > 100
    assert lost == 0


@pytest.mark.parametrize("moves", ["@0+ A0+ B1/ A3/ A4/ A0/", "@0+ B1/ @1/ B2/ B3/ A3b"])
def test_finds_a_win_in_three_that_few_moves_give(moves):
    game = load_game("looptrax")
    state = after(game, moves)
    legal = game.legal_moves(state)
    assert not any(wins_in_one(game, state, move) for move in legal)
    winning = [move for move in legal if wins_in_three(game, state, move)]
    assert len(winning) < len(legal) / 4
    assert choose_move(game, state, LEVELS["robot-hard"], "seed", budget=500) in winning


def test_beats_a_careful_player_at_trilbert():
    game, robot = load_game("trilbert"), player("robot", 200)
    for seat, players in enumerate([(robot, careful_player), (careful_player, robot)]):
        _, last = play_game(game, start(game), players, "seed")
        assert game.outcome(last).winners == (seat,)


def test_opens_kaliko_though_no_single_tile_can_be_played():
    game = load_game("kaliko")
    state = start(game)
    assert len(game.legal_moves(state)) == 1
    for level in LEVELS.values():
        assert len(choose_move(game, state, level, "seed", budget=100).play) >= 2


def test_hints_clear_rows_in_knotris():
    game = load_game("knotris")
    _, last = play_game(game, start(game, "-tiles=30"), [player("robot", 100)], "seed")
    assert last.drops == 30
    assert last.total.rows >= 2


@pytest.mark.parametrize("moves", ["", "3a5,1/3se1,2/3s1"])
def test_hints_solve_a_tantrix_puzzle(moves):
    game = load_game("tantrixpuzzle")
    _, last = play_game(game, after(game, moves), [player("robot", 100)], "seed")
    assert last.solved


def test_kalikos_long_plays_are_legal_and_outscore_the_short_ones():
    game, sizes, gains = load_game("kaliko"), Counter(), Counter()
    history, _ = play_game(game, start(game), [sampling_player] * 2, "seed", 24)
    for state, _ in history[2::3]:
        found = [*filter(None, game.strategy().discoveries(state, 3))]
        for move in found:
            assert game.read_move(state, game.write_move(state, move)) == move
            sizes[len(move.play)] += 1
        for kind, moves in (("long", found), ("short", state.short_plays(2))):
            scores = (game.play(state, move).scores[state.mover] for move in moves)
            gains[kind] += (
                max(scores, default=state.scores[state.mover]) - state.scores[state.mover]
            )
    assert min(sizes[size] for size in range(1, 7)) >= 1
    assert gains["long"] > 1.25 * gains["short"]


@pytest.mark.parametrize(("seed", "budget"), [("a", 300), ("b", 600), ("b", 1200)])
def test_trilbert_is_not_opened_with_one_long_strip(seed, budget):
    game = load_game("trilbert")
    state = start(game)
    for number in range(12):
        move = choose_move(game, state, LEVELS["robot"], f"{seed}{number}", budget=budget)
        state = game.play(state, move)
    left, top, right, bottom = state.layout.box
    narrow, wide = sorted([right - left, bottom - top])
    assert wide < 2 * narrow
