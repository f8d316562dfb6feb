"""The web's own words for what commands return."""

from typing import NamedTuple

from pbem.dispatch.reply import Reply
from pbem.drawing import Prose
from pbem.errors import Refusal, Remedy
from pbem.games import BadOption
from pbem.games.registry import is_game, load_game
from pbem.settings import DAY, HOUR, MINUTE
from pbem.web.option_fields import label_of


class Button(NamedTuple):
    label: str
    address: str


CONFIRM = Button("Confirm your address", "/confirm")


def reason(problem: Refusal) -> str:
    if isinstance(problem, BadOption):
        return problem.worded(lambda name: f"“{label_of(name)}”")
    return problem.on_page


def prose_of(reply: Reply) -> str:
    return " ".join(block.text for block in reply.blocks if isinstance(block, Prose))


def button_for(remedy: Remedy, is_classroom: bool = False) -> Button | None:
    """None if no page does what the command does."""
    match remedy.command.split():
        case ["help", name] | [name, "help"] if is_game(name):
            return Button(f"How to play {load_game(name).title}", f"/help/{name}")
        case ["help", topic] | [topic, "help"]:
            return Button(f"Help on {topic}", f"/help/{topic}")
        case ["forgot", _] if is_classroom:  # it has no mail
            return None
        case ["forgot", "ADDRESS"]:
            return Button("Log in by mail", "/forgot")
        case ["forgot", userid]:
            return Button("Log in by mail", f"/forgot?userid={userid}")
        case ["verify"]:
            return CONFIRM
        case ["seeks" | "players" | "tournaments" as page]:
            return Button(f"See the {page}", f"/{page}")
        case ["join", name, *_]:
            return Button(f"Go to {name}", f"/tournaments/{name}")
        case [game, "lesson", *_]:
            return Button("Go to the lessons", f"/games/{game}/lessons")
        case [game, "games"]:
            return Button("See the boards", f"/games/{game}#boards")
    return None


def time_left(seconds: int) -> str:
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds >= 2 * unit:
            return f"{seconds // unit} {name}s left"
    return "under 2 minutes left" if seconds > 0 else "time is up"
