"""The one shortcut on which proofs rest, against the rules alone."""

import random

import pytest

from pbem.games import Setup, load_game


def wins_in_one(game, state, move):
    mover, after = game.to_move(state), game.play(state, move)
    if outcome := game.outcome(after):
        return outcome.winners == (mover,)
    endings = (game.outcome(game.play(after, reply)) for reply in game.legal_moves(after))
    return all(ending and ending.winners == (mover,) for ending in endings)


def longest_track(state):
    gates = state.layout.far_ends.items()
    return max(abs(one[0][n] - other[0][n]) for one, other in gates for n in (0, 1))


def check(name, games, longest, liking=None, seed=1):
    """Gives the reasons for the wins that were met. The players pass them by, to meet more."""
    game, chance, reasons = load_game(name), random.Random(seed), []
    for _ in range(games):
        strategy, state = game.strategy(), game.start(Setup(2, {}, "", game.rules_version))
        for _ in range(longest):
            onward = [game.play(state, move) for move in game.legal_moves(state)]
            going_on = [each for each in onward if not game.outcome(each)]
            if not going_on:
                break
            state = max(chance.choices(going_on, k=12 if liking else 1), key=liking or id)
            named = strategy.finishing_moves(state)
            if named is not None and chance.random() < 0.4:
                wins = {move for move in game.legal_moves(state) if wins_in_one(game, state, move)}
                assert set(named) == wins
                reasons += [game.outcome(game.play(state, move)).reason for move in wins]
    return reasons


@pytest.mark.parametrize(
    ("name", "games", "longest", "liking", "ending"),
    [
        ("trilbert", 2, 20, None, "loop"),
        ("looptrax", 1, 20, None, "loop"),
        ("8x8trax", 3, 22, longest_track, "line"),
        ("kites", 1, 25, None, "trapped"),
    ],
)
def test_finishing_moves_are_those_that_win_at_once(name, games, longest, liking, ending):
    assert any(ending in reason for reason in check(name, games, longest, liking))
