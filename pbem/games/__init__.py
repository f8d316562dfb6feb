"""The game interface, and the games that come with pbem."""

from pbem.games.chance import pick, shuffled
from pbem.games.help_pages import help_cover, help_paragraphs
from pbem.games.interface import (
    AmbiguousMove,
    Data,
    Diagram,
    Effect,
    EffectKind,
    Game,
    Goal,
    IllegalMove,
    Key,
    Move,
    Outcome,
    Setup,
    State,
    UnreadableMove,
    View,
)
from pbem.games.options import BadOption, Option, Options, one_of, whole_number
from pbem.games.partial_moves import Choice, Display, PartialMove, Spot, Stage, Steps, Tray
from pbem.games.registry import game_names, load_game
from pbem.games.sheets import Example, Sheet
from pbem.games.strategy import Advice, Playout, Rules, Strategy
from pbem.games.verbs import BadQuestion, Progress, Question, Report, Search, Verb

__all__ = [
    "Advice",
    "AmbiguousMove",
    "BadOption",
    "BadQuestion",
    "Choice",
    "Data",
    "Diagram",
    "Display",
    "Effect",
    "EffectKind",
    "Example",
    "Game",
    "Goal",
    "IllegalMove",
    "Key",
    "Move",
    "Option",
    "Options",
    "Outcome",
    "PartialMove",
    "Playout",
    "Progress",
    "Question",
    "Report",
    "Rules",
    "Search",
    "Setup",
    "Sheet",
    "Spot",
    "Stage",
    "State",
    "Steps",
    "Strategy",
    "Tray",
    "UnreadableMove",
    "Verb",
    "View",
    "game_names",
    "help_cover",
    "help_paragraphs",
    "load_game",
    "one_of",
    "pick",
    "shuffled",
    "whole_number",
]
