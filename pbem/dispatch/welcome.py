"""The answer to a stranger who has sent no command."""

from textwrap import shorten

from pbem.club.context import Club
from pbem.dispatch.reply import Reply, say
from pbem.drawing import Prose, Verbatim
from pbem.games.registry import all_games

_WIDTH = 76
_WAYS_IN = {
    "open": "Reply with a game's name to play a robot. You need no password.",
    "invite": "To join, ask one of its players for an invitation.",
    "closed": "To join, ask its operator for an account.",
}


def welcome(club: Club) -> Reply:
    games = all_games()
    column = max(len(game.name) for game in games) + 2
    lines = [shorten(game.summary, _WIDTH - column, placeholder="...") for game in games]
    listing = "\n".join(
        game.name.ljust(column) + line for game, line in zip(games, lines, strict=True)
    )
    return say(
        "welcome",
        Prose(f"This is a club for playing games by email. {_WAYS_IN[club.settings.signup]}"),
        Verbatim(listing),
        Prose("For a game's rules, reply with rules and its name. For more, reply with help."),
    )
