"""The answer to a stranger who has sent no command."""

from pbem.club.context import Club
from pbem.dispatch.reply import Reply, say
from pbem.drawing import Prose, table
from pbem.games.registry import all_games

_WAYS_IN = {
    "open": "Reply with a game's name to play a robot. You need no password.",
    "invite": "To join, ask one of its players for an invitation.",
    "closed": "To join, ask its operator for an account.",
}


def welcome(club: Club) -> Reply:
    return say(
        "welcome",
        Prose(f"This is a club for playing games by email. {_WAYS_IN[club.settings.signup]}"),
        table(((game.name, game.summary) for game in all_games()), 0),
        Prose(
            "To learn a game, reply with its name and the word lesson. For its rules, reply with"
            " rules and its name. For more, reply with help."
        ),
    )
