"""Those who can play in a match."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from pbem.engines.outside_engine import EngineFault, OutsideEngine
from pbem.engines.ugi import check_suits_ugi
from pbem.errors import Code, Refusal
from pbem.games import Options
from pbem.games.registry import AnyGame
from pbem.language.words import listed
from pbem.robots import LEVELS, Level, choose_move

# Robots of other kinds than ours, so that tuning does not rest on self-play.
_SPARRING = (
    Level("monte-carlo", 1.0, 1, judges_positions=False, attacks=0, plays_out=True),
    Level("threats", 1.0, 2, judges_positions=False),
)
_LEVELS = {**LEVELS, **{level.name: level for level in _SPARRING}}
NAMES = (*_LEVELS, "random")


class Turn(NamedTuple):
    state: Any
    moves: Sequence[str]  # so far, as they were spelt
    seed: str


Contestant = Callable[[Turn], Any]  # gives a legal move, or raises EngineFault


def robot(game: AnyGame, name: str, seconds: float) -> Contestant:
    """`seconds` is what `robot` gets. The other levels get time in proportion."""
    if name == "random":
        return lambda turn: random.Random(turn.seed).choice(game.listed_moves(turn.state))
    level = _LEVELS[name]._replace(seconds=_LEVELS[name].seconds * seconds)
    return lambda turn: choose_move(game, turn.state, level, turn.seed)


@contextmanager
def contestant(game: AnyGame, options: Options, name: str, seconds: float) -> Iterator[Contestant]:
    """One of NAMES, or else the command that starts an engine."""
    if name in NAMES:
        yield robot(game, name, seconds)
        return

    def ask(turn: Turn) -> Any:
        text = engine.best_move(turn.moves, seconds)
        try:
            return game.read_typed(turn.state, text)
        except Refusal as error:
            raise EngineFault(f"gave the move {text[:40]!r}. {error}".removesuffix(".")) from None

    check_suits_ugi(game)
    with closing(OutsideEngine(name, options)) as engine:
        try:
            engine.start()
        except EngineFault as fault:
            raise Refusal(
                Code.BAD_ARGUMENT,
                f"The engine {name!r} {fault}. A player is a command, or {listed(NAMES, 'or')}.",
            ) from None
        yield ask
