import math
from itertools import combinations, product

import pytest

from pbem.drawing import Coordinate, Ink, Plate
from pbem.drawing.render import to_svg
from pbem.drawing.stencil import bounds_of
from pbem.games.trilbert import GAME
from pbem.games.trilbert.diagram import INKS, draw_board
from pbem.games.trilbert.piece import Piece
from tests.games.playing import after, random_game, start, view

DIAGRAMS = {
    "": """
    1       2
    o       o
3   |       |   4
    o---o---o
        |
    x---x---x
5   |       |   6
    x       x
    7       8""",
    "b4": """
            1       2

    3     x---x   o---o 4
    o       o |   |
5   |       | x---o
    o---o---o |   |
        | x---x   o---o 6
    x---x---x
7   |       |       8
    x       x
    9      10""",
    "a7 a8 b7": """
      o       o
      |       |
      o---o---o
          |
      x---x---x
o---o | x---x | x---x   o---o
    | x | o   x   o |   |
    o---x |       | x---o
    |   | o---o---o |   |
o---o   x---x | x---x   o---o
          x---x---x
          |       |
          x       x""",
}


def text(state):
    return GAME.diagram(state, view()).canvas.text()


@pytest.mark.parametrize("moves", DIAGRAMS)
def test_known_diagrams(moves):
    state, expected = after(GAME, moves), DIAGRAMS[moves].lstrip("\n")
    assert draw_board(state.layout, numbered=not state.over).text() == expected
    for line, shown in zip(expected.split("\n"), text(state).split("\n"), strict=False):
        assert shown.startswith(line)


def test_legend_and_notes():
    canvas, notes = GAME.diagram(after(GAME, "b4"), view())
    assert all(f"{r} {way}" in canvas.text() for r in "ab" for way in ("upright", "lying"))
    assert "lying, in rotation b" in notes[0]
    assert notes[1:] == ["Upright positions: 1 2 4 6 8", "Lying positions: 3 5 7 9 10"]


def test_every_number_is_in_the_diagram_and_covers_nothing():
    for seed in range(10):
        for state, _ in random_game(GAME, start(GAME), seed):
            bare, numbered = (draw_board(state.layout, n).text() for n in (False, True))
            assert sorted(c for c in numbered if c in "ox-|") == sorted("".join(bare.split()))
            numbers = "".join(c if c.isdigit() else " " for c in numbered).split()
            assert numbers == [str(n + 1) for n in range(len(state.layout.open_centres))]


def test_a_one_cell_loop_is_pointed_out():
    ends = (list(random_game(GAME, start(GAME), seed))[-1][0] for seed in range(300))
    state = next(s for s in ends if [len(s.layout.enclosed(c)) for c in s.layout.loops] == [1])
    assert text(state).partition("inside it:")[2].count("*") == 1


def test_picture_offers_every_move():
    state = after(GAME, "b4")
    offered = [move for target in GAME.scene(state, view()).targets for move in target.moves]
    assert offered == [GAME.write_move(state, move) for move in GAME.legal_moves(state)]


def digits(name):
    (x, y), across, down = name.centre, 0.28 * name.size * len(name.text), 0.38 * name.size
    return x - across, y - down, x + across, y + down


def test_numbers_cover_no_other_number_and_hide_no_knob():
    """At the size for a phone, one may cover the edge of a knob."""
    for seed in range(12):
        *_, (state, _), _ = random_game(GAME, start(GAME), seed)
        knobs = [
            cell for p in state.layout.pieces() for colour in (0, 1) for cell in p.knobs(colour)
        ]
        on_a_page, in_a_mail = GAME.display(state, view()).scene, GAME.scene(state, view())
        for scene, clear in ((on_a_page, math.sqrt(0.5)), (in_a_mail, 0)):
            boxes = [digits(shape) for shape in scene.shapes if isinstance(shape, Coordinate)]
            assert len(boxes) == len(state.layout.open_centres)
            for (left, top, right, bottom), (x, y) in product(boxes, knobs):
                gap = math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
                assert gap > clear
            for a, b in combinations(boxes, 2):
                assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_the_bars_of_a_number_lie_as_the_colours_of_rotation_a_would():
    state = after(GAME, "a1 b4")
    scene = GAME.scene(state, view())
    bars = [shape for shape in scene.shapes if isinstance(shape, Plate) and shape.fill in INKS]
    positions = zip(state.layout.positions(), scene.targets, bars[::2], strict=True)
    for centre, target, bar in positions:
        left, top, right, bottom = bounds_of(bar.points)
        way = (left + right) / 2 - target.centre[0], (top + bottom) / 2 - target.centre[1]
        middle_knob = Piece(*centre, 0).knobs(0)[3]
        assert bar.fill == Ink.ORANGE
        assert (centre[0] + round(way[0]), centre[1] + round(way[1])) == middle_knob


def test_the_svg_grows_by_under_a_kilobyte_for_each_piece():
    few, many = (len(to_svg(GAME.scene(after(GAME, "a1 " * n), view()))) for n in (5, 45))
    assert many - few < 40 * 1024
