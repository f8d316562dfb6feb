"""What a robot must do in any game."""

import itertools

import pytest

from pbem.games import load_game
from pbem.games.options import spell_options
from pbem.games.registry import all_games
from pbem.robots import LEVELS, accepts_draw, choose_move
from pbem.testing import tables_of
from tests.games.playing import random_game, start

BUDGET = 30
SETUPS = [
    (game.name, players, " ".join(spell_options(options)))
    for game in all_games()
    for players, options in tables_of(game)
]
HIDING = [(game.name, count) for game in all_games() if game.has_chance for count in game.players]


def some_states(game, players, options=""):
    """The first, a middle and the last unfinished state of the start of a random game."""
    history = itertools.islice(random_game(game, start(game, options, players), "robots"), 24)
    states = [state for state, move in history if move is not None]
    return states[0], states[len(states) // 2], states[-1]


@pytest.mark.parametrize(("name", "players", "options"), SETUPS)
def test_moves_are_legal_even_with_no_time_to_think(name, players, options):
    game = load_game(name)
    thinkers = [("robot", 0), ("robot-easy", BUDGET), ("robot-hard", BUDGET)]
    for state, (level, budget) in itertools.product(some_states(game, players, options), thinkers):
        move = choose_move(game, state, LEVELS[level], "seed", budget=budget)
        assert game.read_move(state, game.write_move(state, move).lower()) == move


@pytest.mark.parametrize("name", [game.name for game in all_games()])
def test_a_budget_makes_the_move_repeatable(name):
    game = load_game(name)
    state = some_states(game, game.players[0])[1]
    first, second = (choose_move(game, state, LEVELS["robot"], "s", budget=100) for _ in "12")
    assert first == second


@pytest.mark.parametrize(("name", "players"), HIDING)
def test_what_is_hidden_never_reaches_the_search(name, players, monkeypatch):
    game, level = load_game(name), LEVELS["robot"]
    state = some_states(game, players)[1]
    seat = game.to_move(state)
    other = game.redeal(state, seat, "another deal")
    assert other != state
    looked_at = []
    ways_in = [(type(game), method) for method in ("play", "legal_moves", "outcome")]
    for kind, method in [*ways_in, (type(game.strategy()), "cheaper")]:
        real = getattr(kind, method)
        spy = lambda self, at, *rest, real=real: looked_at.append(at) or real(self, at, *rest)  # noqa: E731
        monkeypatch.setattr(kind, method, spy)

    def thoughts(position):
        looked_at.clear()
        move = choose_move(game, position, level, "seed", budget=60)
        answer = accepts_draw(game, position, seat, level, "seed", budget=20)
        return move, answer, list(looked_at)

    assert thoughts(state) == thoughts(other)
    assert looked_at
