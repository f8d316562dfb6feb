import itertools
import re

import pytest

from pbem.drawing import Ink, Polygon
from pbem.drawing.page import AREA
from pbem.games import load_game
from pbem.games.brick.tile_set import TileSet


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("-sides=4", 2),
        ("-sides=6", 5),
        ("-sides=3 -ports=2", 7),
        ("-sides=4 -ports=2", 35),
        ("-sides=6 -colours=3", 85),
        ("-colours=2", 6),  # each of the two squares in 11, 12 and 22
        ("-sides=3", 0),
    ],
)
def test_known_counts(empty_club, options, count):
    reply = empty_club.do(f"brick tiles {options}")
    assert reply["data"]["count"] == reply["data"]["drawn"] == count
    assert "cut short" not in reply["text"]
    assert max(map(len, reply["text"].splitlines())) <= 78


@pytest.mark.parametrize("kind", [(3, 2, 4), (4, 1, 6), (4, 2, 3), (6, 1, 5), (6, 2, 1)])
def test_counting_agrees_with_listing(kind):
    assert TileSet(*kind).size() == len(set(TileSet(*kind).tiles()))


def test_tiles_are_drawn(empty_club):
    assert (
        "+--a--+   +--a--+\nb     a   b     b\n+--b--+   +--a--+"
        in empty_club.do("brick tiles")["text"]
    )


def test_a_huge_set_is_counted_and_its_drawing_cut(club):
    [mail] = club.mail("alice", "brick tiles -sides=6 -ports=2 -colours=2")
    assert "The drawing is cut short: it shows the first 120." in mail.prose
    assert len(re.findall(r"\b[12]{6}\b", mail.text)) == 120  # the colours under each tile
    assert mail.parts("image/png")


@pytest.mark.parametrize("words", ["-colours=0", "-colours=7", "-sides=5", "-ports=3"])
def test_bounds(empty_club, words):
    assert empty_club.refusal(f"brick tiles {words}") == "bad_option"


@pytest.mark.parametrize(("width", "height"), list(itertools.product((2, 5, 6, 7, 26), repeat=2)))
def test_every_sheet_stays_on_the_page_and_its_tiles_fit_its_board(width, height):
    board, *tiles, _ = load_game("brick").sheet.pages({"size": f"{width}x{height}"})

    def sides(page):
        squares = [s for s in page.shapes if isinstance(s, Polygon) and s.outline == Ink.GREY]
        return [round(s.points[1][0] - s.points[0][0], 6) for s in squares]

    for page in board, *tiles:
        corners = [xy for s in page.shapes if isinstance(s, Polygon) for xy in s.points]
        assert all(-0.01 < x < AREA[0] + 0.01 and -0.01 < y < AREA[1] + 0.01 for x, y in corners)
    tile_sides = [side for page in tiles for side in sides(page)]
    assert len(sides(board)) == width * height
    assert len(tile_sides) >= 2 * width * height
    assert len({*sides(board), *tile_sides}) == 1
