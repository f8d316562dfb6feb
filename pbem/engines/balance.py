"""What robots' games say about a game, for its designer."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from pbem.engines.contestants import robot
from pbem.engines.matches import Played, Share, match, play_game, share_of
from pbem.games import Options, Setup
from pbem.games.registry import AnyGame

MORE_TIME = 4  # what makes the stronger robot


class Balance(NamedTuple):
    first_player: Share  # of the points, between equal robots
    draws: float  # their share of the games, with those that were left unfinished
    moves: float  # in a game
    choices: float  # at a move
    stronger: Share | None  # of the points. None unless two can play


def games_needed(game: AnyGame, games: int) -> int:
    return games * 2 if 2 in game.players else games


def measure(
    game: AnyGame, options: Options, games: int, seconds: float, count_one: Callable[[], None]
) -> Balance:
    """The equal robots begin at the very start, since that is where a first player's edge lies."""
    usual, seats, played = robot(game, "robot", seconds), max(2, game.players[0]), list[Played]()
    for number in range(games):
        setup = Setup(seats, options, f"balance{number}", game.rules_version)
        played.append(play_game(game, setup, [usual] * seats))
        count_one()
    stronger = []
    if 2 in game.players:
        pair = robot(game, "robot", MORE_TIME * seconds), usual
        for seat, each in match(game, options, pair, games, "balance"):
            stronger.append(each.points[seat])
            count_one()
    return Balance(
        share_of([each.points[0] for each in played]),
        fmean(max(each.points) < 1 for each in played),
        fmean(len(each.moves) for each in played),
        fmean([count for each in played for count in each.choices] or [0]),
        share_of(stronger) if stronger else None,
    )
