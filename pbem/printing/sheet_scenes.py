"""A game's pages as Scenes, for those who want an SVG or a PNG in place of the PDF."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbem.drawing import Ink, Label, Polygon, Scene, Shape, moved
from pbem.drawing.page import AREA, HEADING, PAPERS, Page
from pbem.games import load_game
from pbem.printing.sheet_contents import sheet_of


def page_scenes(recipe: Mapping[str, Any]) -> list[Scene]:
    """The pages that follow the rules, each on its paper at its true size."""
    pages = sheet_of(load_game(recipe["game"])).pages(recipe["options"])
    return [_on_paper(page, *PAPERS[recipe["paper"]]) for page in pages]


def in_a_column(pages: Sequence[Scene]) -> Scene:
    _, _, width, height = pages[0].frame()
    shapes: list[Shape] = []
    for index, page in enumerate(pages):
        shapes += moved(page.shapes, (0, index * height))
    return Scene(shapes, millimetres=1, paper=(width, len(pages) * height))


def _on_paper(page: Page, width: float, height: float) -> Scene:
    left, top = (width - AREA[0]) / 2, (height - AREA[1]) / 2 + HEADING / 3
    shapes: list[Shape] = [
        Polygon([(0, 0), (width, 0), (width, height), (0, height)], Ink.WHITE),
        Label((width / 2, top - HEADING + 2), page.heading, 5),
        Label((width / 2, top - HEADING + 8), page.note, 3.2),
        *moved(page.shapes, (left, top)),
    ]
    return Scene(shapes, millimetres=1, paper=(width, height))
