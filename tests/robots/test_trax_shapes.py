"""What Trax's robots see in a quiet position."""

import random
from collections import Counter

import pytest

from pbem.games import load_game
from pbem.games.trax import shapes
from pbem.games.trax.layout import Move
from tests.games.playing import after, start

TURNED_OVER = {"+": "+", "/": "\\", "\\": "/"}


def shapes_of(game, state):
    return Counter(shapes.shapes(*game.strategy().cheaper(state)))


def random_games(game, count, length):
    """Each state from a straight first tile on, with the moves that led to it."""
    for seed in range(count):
        chance, state, moves = random.Random(seed), after(game, "@0+"), []
        while len(moves) < length and not game.outcome(state):
            yield state, moves
            moves.append(chance.choice(game.legal_moves(state)))
            state = game.play(state, moves[-1])


@pytest.mark.parametrize("name", ["trax", "looptrax", "8x8trax"])
def test_a_mirror_image_has_the_same_shapes_and_every_end_is_read(name):
    game = load_game(name)
    for state, moves in random_games(game, 12, 24):
        mirrored = after(game, "@0+")
        for (x, y), sign in moves:
            mirrored = game.play(mirrored, Move((-x, y), TURNED_OVER[sign]))
        found = shapes_of(game, state)
        assert shapes_of(game, mirrored) == found
        stretches = sum(count for (name, _), count in found.items() if name.startswith("rim"))
        assert stretches == 2 * len(state.layout.far_ends)


def test_the_weights_are_for_shapes_that_occur():
    game, weights = load_game("trax"), shapes.read_weights(shapes.WEIGHTS_FILE.read_text())
    names = [name for state, _ in random_games(game, 20, 24) for name, _ in shapes_of(game, state)]
    for kind in ("line", "pair", "rim"):
        known = [name in weights for name in names if name.startswith(kind)]
        assert sum(known) > len(known) / 2


def test_an_empty_table_can_be_judged():
    game = load_game("trax")
    assert shapes_of(game, start(game)) == {("turn", False): 1}
