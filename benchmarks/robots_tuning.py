"""Trains Trax's weights further, by TD(lambda) on the robot's games against itself.

    python benchmarks/robots_tuning.py [ROUNDS] [GAMES]

It rewrites weights.txt after each round. Check the result with robots_earlier.py.

The present weights come from 23,000 such games, which would take this script days. They were
played by a copy of the search in C++, which is not kept, and the weights were then fitted to all
of them at once, with a ridge penalty. Shapes seen under 40 times were left out.
"""

import math
import multiprocessing
import random
import sys
from collections import Counter

from pbem.games import Setup, load_game
from pbem.games.trax import shapes
from pbem.games.trax.strategy import BIG_LEAD
from pbem.robots import LEVELS, analyse

GAME = load_game("trax")
NODES, MOST_MOVES = 1200, 70
DISCOUNT, LAMBDA = 0.98, 0.7
RATE = 0.002
SMALLEST_WEIGHT = 0.025
HEADING = (
    "# A shape, and what it adds to the mover's log odds if it is theirs, and if it is the other's."
)


def counts(state):
    """Of a quiet position's shapes. None if a threat stands."""
    strategy = GAME.strategy()
    rules, sketch = strategy.cheaper(state)
    if strategy.estimate(sketch, 0) in (None, -1, 1):
        return None
    return Counter(shapes.shapes(rules, sketch))


def expected_result(value):
    """From -1 to 1, given a search's value."""
    return value if abs(value) == 1 else math.tanh(BIG_LEAD * value / (1 - abs(value)) / 2)


def play(seed):
    """Each quiet position's shapes, with what the rest of the game says it was worth."""
    chance, state, seen = random.Random(seed), GAME.start(Setup(2, {})), []
    opening = chance.randint(4, 8)
    for ply in range(MOST_MOVES):
        if GAME.outcome(state):
            break
        if ply < opening:
            state = GAME.play(state, chance.choice(GAME.legal_moves(state)))
            continue
        analysis = analyse(GAME, state, LEVELS["robot"], f"{seed}/{ply}", budget=NODES)
        seen.append((counts(state), expected_result(analysis.value)))
        if analysis.proved:
            break
        state = GAME.play(state, analysis.move)
    samples, worth = [], seen[-1][1] if seen else 0
    for found, value in reversed(seen[:-1]):
        worth = LAMBDA * DISCOUNT * -worth + (1 - LAMBDA) * value
        if found:
            samples.append((found, worth))
    return samples


def learn(weights, found, worth):
    """What is good for the mover is about as bad if it is the other's, so both weights move."""
    odds = sum(
        weights.setdefault(name, [0.0, 0.0])[side] * count for (name, side), count in found.items()
    )
    step = RATE * (worth - math.tanh(odds / 2))
    for (name, side), count in found.items():
        weights[name][side] += step * count
        weights[name][not side] -= step * count / 2


def save(weights):
    rows = [
        f"{name} {own:z.2f} {others:z.2f}"
        for name, (own, others) in sorted(weights.items())
        if name == "turn" or max(abs(own), abs(others)) >= SMALLEST_WEIGHT
    ]
    shapes.WEIGHTS_FILE.write_text("\n".join([HEADING, *rows, ""]))


def main(rounds=10, games=100):
    stored = shapes.read_weights(shapes.WEIGHTS_FILE.read_text())
    weights = {name: list(pair) for name, pair in stored.items()}
    for number in range(1, rounds + 1):
        with multiprocessing.Pool() as players:  # afresh, so that they read the newest weights
            played = players.map(play, [random.random() for _ in range(games)])
        samples = [sample for game in played for sample in game]
        random.shuffle(samples)
        for found, worth in samples:
            learn(weights, found, worth)
        save(weights)
        print(f"Round {number}: {len(samples)} positions", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
