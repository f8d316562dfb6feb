"""Keeps a game's fault to its own board or page."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbem.club import problems
from pbem.club.context import Club
from pbem.errors import HomeError, Refusal, TryLater
from pbem.games.registry import AnyGame, game_names, load_game


class GameFault(Exception):
    """It has been logged and noted for `doctor`."""


@contextmanager
def noting(club: Club, where: int | str, doing: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, TryLater, HomeError, GameFault, sqlite3.Error):
        raise
    except Exception as error:
        problems.game_fault(club, where, doing, error)
        raise GameFault from None


def working_games(club: Club) -> list[AnyGame]:
    games = {}
    for name in game_names():
        with suppress(GameFault), noting(club, name, "loading it"):
            game = load_game(name)
            games[game.name] = game
    return sorted(games.values(), key=lambda game: (game.rank, game.name))
