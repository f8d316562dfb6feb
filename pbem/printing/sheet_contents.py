"""What is on a game's sheet, whichever kind of file it is drawn in."""

from collections.abc import Sequence
from typing import Any

from pbem.drawing import Shape
from pbem.drawing.page import Page, centred, largest_scale
from pbem.games import Example, Options, Setup, Sheet, View, help_paragraphs
from pbem.games.registry import AnyGame


def sheet_of(game: AnyGame) -> Sheet:
    return game.sheet or _default(game)


def _default(game: AnyGame) -> Sheet:
    """The prose of its help page, and the picture of its opening."""

    def pages(_: Options) -> list[Page]:
        shapes = example_picture(game, Example("", ""))
        fitting = centred(shapes, largest_scale(shapes)) if shapes else []
        return [Page(f"{game.title}: the start", "", fitting, to_scale=False)]

    prose = (p for p in help_paragraphs(game.help_page()) if not p.startswith("@"))
    return Sheet("", "\n\n".join(prose), pages)


def example_picture(game: AnyGame, example: Example) -> Sequence[Shape]:
    words, options = example.moves.split(), dict[str, Any]()
    for name, _, value in (word[1:].partition("=") for word in words if word[0] == "-"):
        read = next(option.read for option in game.options if option.name == name)
        options[name] = read(value) if read else True
    seats = game.players[0]
    state = game.start(Setup(seats, options, "help", game.rules_version))
    for word in words[len(options) :]:
        state = game.play(state, game.read_typed(state, word))
    if example.draw:
        return example.draw(state)
    return game.scene(state, View([f"Player {seat + 1}" for seat in range(seats)])).shapes
