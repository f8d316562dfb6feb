"""What a key may do: play and look, as a player with no rights over others."""

from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.language.table import Command

_GRANTED = {
    # Playing
    *("move", "resign", "swap", "decline", "moretime", "chat", "send", "note"),
    *("queue", "if", "plans", "submit", "confirm"),
    # Finding a game
    *("challenge", "rematch", "play", "seek", "seeks", "takeup", "join", "leave", "climb"),
    # Looking
    *("show", "showas", "all show", "all showas", "look", "talk", "preview"),
    *("list", "games", "all games", "players", "profile", "standings", "history"),
    *("tournaments", "crosstable", "export", "import", "audit", "sheet"),
    # Learning
    *("help", "lesson", "puzzle", "hint", "review"),
}


def is_granted_to_keys(command: Command) -> bool:
    """A game's own verbs can only look."""
    verbs = command.game.verbs if command.game else ()
    return command.form.name in _GRANTED or any(verb.name == command.form.name for verb in verbs)


def check_key_may(club: Club, command: Command) -> None:
    """For every command that comes with a key."""
    revokes_itself = command.form.name == "key revoke" and command.values["KEY-NAME"] == club.key
    if not (is_granted_to_keys(command) or revokes_itself):
        raise Refusal(
            Code.NOT_ALLOWED,
            "A key can only play and look. Send that with your userid and password, and no key.",
        )
