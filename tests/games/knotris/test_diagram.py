import io

import pytest
from PIL import Image

from pbem.drawing import Label
from pbem.drawing.render import to_png
from pbem.games.knotris import GAME
from tests.games.knotris.wells import STUCK, played, position
from tests.games.playing import view

MARKED = r"""
        a       b       c       d       e       f
    +       +       +   |   +
              *         |
 2       /-----\    #--------                         stuck
        | x2    | x2    |
    +   |   +   |   +   |   +       +       +   |   +
        |       |       |                       |
 1       \-----/        |       o        /----- | ---
          x2      x2    |               |       |
    +       +       +   |   +       +   |   +   |   +
        a       b       c       d       e       f
"""


def test_diagram_marks_loops_crossings_mismatches_and_the_last_move():
    state = played(position("e2 . c1", "e1 e4 l2 o e2 c2", shown="eldc"), "b3")
    canvas, _ = GAME.diagram(state, view(1))
    assert canvas.text().startswith(MARKED[1:])
    assert "Drop: line\nNext: double elbow, crossing, blank\nHeld: nothing" in canvas.text()


def test_tallest_diagram_fits_the_page_and_warns_of_full_columns():
    canvas, notes = GAME.diagram(position("o . o", *[STUCK] * 12), view(1))
    assert canvas.width <= 78
    assert "A drop in a full column (a, c) ends the game." in notes


@pytest.mark.parametrize(("tile", "level_is_whole"), [("c1", True), ("c2", False)])
def test_picture_breaks_the_strand_that_passes_under(tile, level_is_whole):
    scene = GAME.scene(position(tile), view(1))
    image = Image.open(io.BytesIO(to_png(scene))).convert("RGB")
    left, top, width, _ = scene.frame()
    scale = image.width / width

    def inked(x, y):
        red, _, blue = image.getpixel((int((x - left) * scale), int((y - top) * scale)))
        return blue - red > 100

    assert [inked(x, -1) for x in (-0.14, 0.14)] == [level_is_whole] * 2
    assert [inked(0, y) for y in (-1.14, -0.86)] == [not level_is_whole] * 2


def test_picture_names_stuck_rows_and_offers_every_move():
    state = position(STUCK, STUCK, shown="eooo")
    scene = GAME.scene(state, view(1))
    labels = [shape for shape in scene.shapes if isinstance(shape, Label)]
    assert [label.centre[1] for label in labels if label.text == "stuck"] == [-1, -2]
    offered = [move for target in scene.targets for move in target.moves]
    assert offered == [GAME.write_move(state, move) for move in GAME.legal_moves(state)]
