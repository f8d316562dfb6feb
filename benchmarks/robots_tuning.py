"""Fits Trax's weights again, to quick games. It needs NumPy, and rewrites weights.txt.

    python benchmarks/robots_tuning.py [ROUNDS] [GAMES]

In each round the newest weights play the first ones, and are then fitted to all the games so far
by logistic regression. One round is not enough: a search steers into whatever its weights overrate,
and only games in which it did so can correct them. Check the result with robots_earlier.py.
"""

import multiprocessing
import random
import sys
from collections import Counter

import numpy as np

from pbem.games import Setup, load_game
from pbem.games.trax import shapes
from pbem.robots import LEVELS, choose_move

GAME = load_game("trax")
LEVEL = LEVELS["robot"]._replace(seconds=0.015)
MOST_MOVES = 100
DISCOUNT = 0.93  # for each move to the end, since an early position says less about it
# How firmly the weights are held: to their first values, and to being the same for both sides.
STIFFNESS, SYMMETRY = 40, 100
HEADING = (
    "# A shape, and what it adds to the mover's log odds if it is theirs, and if it is the other's."
)


def counts(state):
    """Of a quiet position's shapes, by name and side. None if a threat stands."""
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(state)
    if strategy.estimate(sketch, 0) in (None, -1, 1):
        return None
    found = Counter({("turn", 0): 1})
    for colour in (0, 1):
        side = int(colour != sketch.mover)
        found.update((name, side) for name in shapes.shapes(rules, sketch, colour))
    return found


def play(number, seed, newest, first):
    """The newest weights' score, and each quiet position with its mover's discounted result."""
    chance, seat = random.Random(f"{seed}/{number // 2}"), number % 2
    state, seen, opening = GAME.start(Setup(2, {})), [], chance.randint(4, 7)
    for ply in range(MOST_MOVES):
        if GAME.outcome(state):
            break
        if ply < opening:
            state = GAME.play(state, chance.choice(GAME.legal_moves(state)))
            continue
        mover = GAME.to_move(state)
        shapes._fitted = lambda mover=mover: newest if mover == seat else first
        if found := counts(state):
            seen.append((found, mover, ply))
        state = GAME.play(state, choose_move(GAME, state, LEVEL, f"{seed}/{number}/{ply}"))
    outcome = GAME.outcome(state)
    if not (outcome and outcome.winners):
        return 0.5, []
    [winner] = outcome.winners
    results = [
        (found, 0.5 + ((mover == winner) - 0.5) * DISCOUNT ** (ply - at))
        for found, mover, at in seen
    ]
    return float(winner == seat), results


def fit(positions, first):
    """By Newton's method."""
    names = sorted({*first, *(name for found, _ in positions for name, _ in found)})
    columns = [(name, side) for name in names for side in (0, 1)]
    inputs = np.array([[found[column] for column in columns] for found, _ in positions], float)
    results = np.array([result for _, result in positions])
    start = np.array([first.get(name, (0, 0))[side] for name, side in columns], float)
    penalty = np.kron(np.eye(len(names)), STIFFNESS * np.eye(2) + SYMMETRY * np.ones((2, 2)))
    weights = start
    for _ in range(6):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (chances - results) + penalty @ (weights - start)
        curve = (inputs.T * chances * (1 - chances)) @ inputs + penalty
        weights = weights - np.linalg.solve(curve, slope)
    return dict(zip(names, map(tuple, weights.reshape(-1, 2).tolist()), strict=True))


def main(rounds=8, games=500):
    first = newest = shapes.read_weights(shapes.WEIGHTS_FILE.read_text())
    positions = []
    with multiprocessing.Pool() as players:
        for seed in range(rounds):
            played = players.starmap(play, [(n, seed, newest, first) for n in range(games)])
            print(f"Round {seed + 1}: {sum(score for score, _ in played) / games:.0%}", flush=True)
            positions += [position for _, results in played for position in results]
            newest = fit(positions, first)
    rows = [f"{name:32}{own:6.2f}{others:6.2f}" for name, (own, others) in newest.items()]
    shapes.WEIGHTS_FILE.write_text("\n".join([HEADING, *rows, ""]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
