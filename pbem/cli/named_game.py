"""A game and its options, as a tool's arguments name them."""

from collections.abc import Sequence

from pbem.errors import Code, Refusal
from pbem.games import Options, Setup, game_names, load_game
from pbem.games.registry import AnyGame
from pbem.language.options import read_options

# For a click command whose arguments may be a game's options, such as -hex.
WITH_GAME_OPTIONS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def named_game(name: str) -> AnyGame:
    if name.lower() not in game_names():
        raise Refusal(Code.UNKNOWN_GAME, f"The games are {', '.join(game_names())}.")
    return load_game(name.lower())


def named_options(game: AnyGame, words: Sequence[str], players: int) -> Options:
    options = read_options([word.lower() for word in words], game.options)
    game.start(Setup(players, options, "", game.rules_version))  # refuses those that clash
    return options
