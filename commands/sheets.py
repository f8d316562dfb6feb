"""Games to print."""

from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose
from pbem.drawing.blocks import Printout
from pbem.drawing.page import PAPERS
from pbem.games import Option, Report, one_of
from pbem.games.registry import AnyGame

_PAPER = Option("paper", "The size of the pages; default a4.", "a4|letter", one_of(*PAPERS))


def _options(game: AnyGame) -> list[Option]:
    return [_PAPER, *(game.sheet.options if game.sheet else ())]


@command(
    "GAME sheet",
    "Gives a PDF to print, with the rules and all that is needed to play on paper.",
    "trilbert sheet -paper=letter",
    options=_options,
)
def sheet(call: Call) -> Reply:
    game, options = call.game, dict(call.command.options)
    paper = options.pop("paper", "a4")
    more = (game.sheet and game.sheet.accept(options)) or Report([])
    contents = game.sheet.contents if game.sheet else "a picture of the start"
    text = (
        f"The PDF is for {paper.title()} paper. It has a page of rules, and then {contents}."
        " Print it at its actual size. A black-and-white printer will do."
    )
    printout = Printout(f"{game.name}.pdf", {"game": game.name, "paper": paper, "options": options})
    data = {**(more.data or {}), "pdf": printout.name, "paper": paper}
    return say(f"{game.title} sheet", Prose(text), printout, *more.blocks, data=data)
