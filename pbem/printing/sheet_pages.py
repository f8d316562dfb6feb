"""Draws a game's sheet: its rules, and then its own pages."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pbem.drawing import moved
from pbem.drawing.page import AREA, fitted, size_of
from pbem.drawing.pdf import Document, printable
from pbem.games import Example, load_game
from pbem.games.registry import AnyGame
from pbem.printing.sheet_contents import example_picture, sheet_of

_TYPE, _LEADING = 4.3, 5.7  # millimetres
_LEAST_PICTURE, _MOST_PICTURE = 50, 85
_GAP, _CAPTION = 12, 20


@lru_cache(maxsize=32)
def draw_sheet(name: str, paper: str, given: tuple[tuple[str, Any], ...]) -> bytes:
    game, options = load_game(name), dict(given)
    sheet = sheet_of(game)
    document = Document(f"{game.title} on paper", paper)
    document.begin(game.title, printable(game.summary))
    _write_rules(document, sheet.rules)
    if sheet.examples:
        _draw_examples(document, game, sheet.examples)
    for page in sheet.pages(options):
        document.begin(printable(page.heading), printable(page.note))
        document.draw(page.shapes)
        if page.to_scale:
            document.add_ruler()
    return bytes(document.output())


def _write_rules(document: Document, rules: str) -> None:
    """Indented paragraphs are kept as they are."""
    document.set_y(document.origin[1] + 2)
    for paragraph in map(printable, rules.strip("\n").split("\n\n")):
        if paragraph.startswith(" "):
            document.use_type(3.4, family="Courier")
        elif paragraph.isupper():
            document.ln(1.5)
            document.use_type(_TYPE, "B")
            paragraph = paragraph.capitalize()
        else:
            document.use_type(_TYPE)
            paragraph = " ".join(paragraph.split())
        document.multi_cell(AREA[0], _LEADING, paragraph, align="L", new_x="LMARGIN")
        document.ln(1.5)


def _draw_examples(document: Document, game: AnyGame, examples: Sequence[Example]) -> None:
    """Side by side, in the room that the rules have left."""
    if AREA[1] - (document.y - document.origin[1]) < _LEAST_PICTURE + _CAPTION:
        document.add_page()
    top, width = document.y - document.origin[1] + _GAP / 2, AREA[0] / len(examples)
    room = width - _GAP, min(AREA[1] - top - _CAPTION, _MOST_PICTURE)
    pictures = [fitted(example_picture(game, example), room, (0, 0)) for example in examples]
    height = max(size_of(picture)[3] for picture in pictures)
    for place, example in enumerate(examples):
        document.draw(moved(pictures[place], ((place + 0.5) * width, top + height / 2)))
        document.use_type(_TYPE, "I")
        left = document.origin[0] + place * width + _GAP / 2
        document.set_xy(left, document.origin[1] + top + height + 4)
        document.multi_cell(width - _GAP, _LEADING, printable(example.caption), align="C")
