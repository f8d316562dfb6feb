"""The search, on toy games whose answers are known."""

import itertools
from typing import NamedTuple

import pytest

from pbem.games import Game, Outcome, Strategy, pick
from pbem.robots import LEVELS, accepts_draw, allowance, choose_move

EASY, ROBOT = LEVELS["robot-easy"], LEVELS["robot"]


class Toy(Game):
    """With only what a robot calls."""

    title = summary = "Toy"
    start = looks_like_move = read_move = write_move = decode_move = None
    encode_move = staticmethod(str)
    diagram = scene = None


class Heap(NamedTuple):
    left: int
    mover: int = 0


class TakeAway(Toy):
    """Take one to three. Taking the last wins, so a multiple of four is lost."""

    def to_move(self, state):
        return state.mover

    def legal_moves(self, state):
        return range(1, min(3, state.left) + 1)

    def play(self, state, move):
        return Heap(state.left - move, 1 - state.mover)

    def outcome(self, state):
        return None if state.left else Outcome((1 - state.mover,), "")


class Tree(Toy):
    """A state is a seat and its options by name, or a tuple of the winners."""

    players = range(2, 4)

    def to_move(self, state):
        return state[0]

    def legal_moves(self, state):
        return [] if isinstance(state, tuple) else list(state[1])

    def play(self, state, move):
        return state[1][move]

    def outcome(self, state):
        return Outcome(state, "") if isinstance(state, tuple) else None


class Bet(Toy):
    """A state is a hidden throw of a die, and the bet once it is made."""

    has_chance = True

    def to_move(self, state):
        return 0

    def legal_moves(self, state):
        return ["six", "lower"]

    def play(self, state, move):
        return state[0], move

    def outcome(self, state):
        throw, bet = state
        return bet and Outcome((0 if (throw == 6) == (bet == "six") else 1,), "")

    def redeal(self, state, seat, seed):
        return 1 + pick(6, seed, "die"), None


def choices(game, state, level=ROBOT, budget=5000, seeds=8):
    return [choose_move(game, state, level, str(seed), budget=budget) for seed in range(seeds)]


@pytest.mark.parametrize("left", [5, 6, 7, 9, 10, 11, 13])
def test_finds_the_winning_move(left):
    assert set(choices(TakeAway(), Heap(left))) == {left % 4}


def test_easy_sees_only_two_moves_ahead():
    assert set(choices(TakeAway(), Heap(5), EASY)) == {1}
    assert len(set(choices(TakeAway(), Heap(13), EASY))) > 1


def test_takes_a_win_and_avoids_a_loss_with_no_budget():
    assert set(choices(TakeAway(), Heap(3), budget=0)) == {3}
    assert set(choices(TakeAway(), Heap(5), budget=0)) == {1}


def test_a_misleading_strategy_cannot_cause_a_loss_in_one():
    class Greedy(Strategy):
        def candidates(self, state):
            return [min(3, state.left)]

    class Misled(TakeAway):
        def strategy(self):
            return Greedy(self)

    assert set(choices(Misled(), Heap(5))) == {1}


def test_an_extra_turn_is_the_movers_own():
    options = {"win": (0,), "lose": (1,)}
    tree = [0, {"again": [0, options], "hand over": [1, options], "draw": ()}]
    assert set(choices(Tree(), tree)) == {"again"}


def test_fears_the_third_player_too():
    risky = [1, {"on": [2, {"gift": (0,), "take": (2,)}]}]
    assert set(choices(Tree(), [0, {"risk": risky, "draw": ()}])) == {"draw"}


def test_a_draw_between_the_others_is_a_loss():
    class DrawsOnly(Tree):
        def outcome(self, state):
            return Outcome((), "", drawn=state) if isinstance(state, tuple) else None

    assert set(choices(DrawsOnly(), [0, {"in": (0, 1), "out": (1, 2)}])) == {"in"}


def test_when_lost_leaves_the_most_ways_to_go_wrong():
    right, wrong = [0, {"on": [1, {"win": (1,)}]}], [0, {"win": (0,)}]
    plain = [1, {"a": right, "b": right, "c": wrong}]
    tricky = [1, {"a": right, "b": wrong, "c": wrong}]
    assert set(choices(Tree(), [0, {"plain": plain, "tricky": tricky}])) == {"tricky"}


def test_bets_on_the_odds_and_not_on_the_hidden_throw():
    assert choices(Bet(), (6, None), seeds=40).count("lower") >= 36


def test_stops_when_the_clock_says(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(allowance.time, "monotonic", lambda: next(ticks) / 100)
    choose_move(TakeAway(), Heap(1000), ROBOT, "seed")
    assert next(ticks) == 101


@pytest.mark.parametrize(
    ("left", "seat", "accepts"),
    [(8, 0, True), (8, 1, False), (9, 0, False), (9, 1, True), (1000, 0, False)],
)
def test_accepts_a_draw_only_when_it_sees_that_it_is_behind(left, seat, accepts):
    assert accepts_draw(TakeAway(), Heap(left), seat, ROBOT, "seed", budget=3000) == accepts


def test_accepts_a_draw_that_best_play_would_reach():
    assert accepts_draw(Tree(), [0, {"draw": (), "lose": (1,)}], 0, ROBOT, "seed", budget=100)
