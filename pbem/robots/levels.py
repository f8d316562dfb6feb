"""The three robots."""

from collections.abc import Mapping
from typing import NamedTuple


class Level(NamedTuple):
    name: str
    seconds: float  # for one decision
    depth: int  # the most moves that it looks ahead
    judges_positions: bool  # by the game's strategy, or else by the score alone
    attacks: int = 12  # the most threats in a row that it follows beyond that depth
    effort: int = 7  # the most rounds of looking for moves that are hard to find
    deals: int = 200  # the most guesses at what is hidden
    strength: float = 0  # at which it asks any outside engine that the game has; 1 is full
    plays_out: bool = False  # by Monte Carlo tree search, even where the game can judge positions


LEVELS: Mapping[str, Level] = {
    level.name: level
    for level in (
        Level("robot-easy", 0.2, 2, judges_positions=False, attacks=0, effort=0, deals=4),
        Level("robot", 1.0, 40, judges_positions=True, effort=3, strength=0.5),
        Level("robot-hard", 5.0, 40, judges_positions=True, strength=1),
    )
}
