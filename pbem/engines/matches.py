"""Games between contestants, and what their results show."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pbem.engines.contestants import Contestant, Turn
from pbem.engines.outside_engine import EngineFault
from pbem.games import Options, Setup
from pbem.games.registry import AnyGame
from pbem.robots import LEVELS, analyse

MOST_MOVES = 300  # some games need never end
_OPENING_MOVES = 4
_OPENING_TRIES = 20
_OPENING_NODES = 100
_Z = 1.96  # standard deviations for 95%


class Played(NamedTuple):
    """One game."""

    points: Sequence[float]  # by seat; they add up to 1
    moves: Sequence[str]
    choices: Sequence[int]  # how many legal moves there were at each turn
    is_finished: bool = True
    fault: str = ""  # of the engine that lost by it


class Share(NamedTuple):
    """Of the points, with its 95% interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


def share_of(points: Sequence[float]) -> Share:
    """Wilson's interval, which holds at 0% and 100% too. With draws it errs on the wide side."""
    count, mean = len(points), sum(points) / len(points)
    spread = _Z * math.sqrt(mean * (1 - mean) / count + _Z**2 / (4 * count**2))
    middle, scale = mean + _Z**2 / (2 * count), 1 + _Z**2 / count
    return Share(mean, max(0, (middle - spread) / scale), min(1, (middle + spread) / scale))


def match(
    game: AnyGame,
    options: Options,
    pair: tuple[Contestant, Contestant],
    games: int,
    seed: str,
    most_moves: int = MOST_MOVES,
) -> Iterator[tuple[int, Played]]:
    """Each game, with the seat of the first of the pair. Each opening is played from both sides."""
    for number in range(games):
        seat, setup = number % 2, Setup(2, options, f"{seed}/{number // 2}", game.rules_version)
        seated = pair[::-1] if seat else pair
        yield seat, play_game(game, setup, seated, _opening(game, setup), most_moves)


def play_game(
    game: AnyGame,
    setup: Setup,
    seated: Sequence[Contestant],
    opening: Sequence[Any] = (),
    most_moves: int = MOST_MOVES,
) -> Played:
    state, moves, choices, seats = game.start(setup), list[str](), list[int](), range(len(seated))
    while not (outcome := game.outcome(state)) and len(moves) < most_moves:
        mover = game.to_move(state)
        try:
            if len(moves) < len(opening):
                move = opening[len(moves)]
            else:
                move = seated[mover](Turn(state, moves, f"{setup.seed}/{len(moves)}"))
        except EngineFault as fault:
            others = [seat for seat in seats if seat != mover]
            return Played(_shared(others, seats), moves, choices, fault=str(fault))
        choices.append(len(game.listed_moves(state)))
        moves.append(game.write_move(state, move))
        state = game.play(state, move)
    best = outcome and (outcome.winners or outcome.drawn)
    return Played(_shared(best or seats, seats), moves, choices, outcome is not None)


def _shared(best: Sequence[int], seats: range) -> list[float]:
    return [1 / len(best) if seat in best else 0.0 for seat in seats]


def _opening(game: AnyGame, setup: Setup) -> list[Any]:
    """Random moves, after which a short search finds no win. A deal is variety enough."""
    chance = random.Random(setup.seed)
    for _ in range(0 if game.has_chance else _OPENING_TRIES):
        state, moves = game.start(setup), list[Any]()
        while len(moves) < _OPENING_MOVES and not game.outcome(state):
            moves.append(chance.choice(game.legal_moves(state)))
            state = game.play(state, moves[-1])
        if game.outcome(state):
            continue
        if not analyse(game, state, LEVELS["robot-hard"], setup.seed, budget=_OPENING_NODES).proved:
            return moves
    return []  # a small game may be settled by every opening
