"""Loops drawn bare, with the skeleton in bold and each tile labelled T0 to T4."""

from collections.abc import Sequence
from functools import partial

from pbem.drawing import Canvas, Figure, Ink, Label, Line, Polygon, Scene, Shape, beside, moved
from pbem.drawing.canvas import PAGE_WIDTH, stacked
from pbem.games.grids import hexagons
from pbem.games.tantrix.solver.shape import Crossing

Loop = Sequence[Crossing]

KEY = (
    "The loop crosses the edges marked o. The skeleton, drawn with #, is the edges inside the loop,"
    " and a tile Tk has k of them."
)
# The characters of edges 0 to 2, from a cell's middle. Each other edge is one of a neighbour's.
_EDGE_STROKES = (
    [(-2, -2, "#####")],
    [(3, -1, "#"), (4, 0, "#")],
    [(4, 1, "#"), (3, 2, "#")],
)
_PICTURES_IN_A_ROW = 3


def census(loop: Loop) -> tuple[int, ...]:
    kinds = [len(crossing.inner_edges) for crossing in loop]
    return tuple(map(kinds.count, range(5)))


def draw_loops(loops: Sequence[Loop]) -> Figure:
    rows: list[Canvas] = []
    for canvas in map(_canvas, loops):
        if rows and beside(rows[-1], canvas).width <= PAGE_WIDTH:
            rows[-1] = beside(rows[-1], canvas)
        else:
            rows.append(canvas)
    return Figure(stacked(*rows), partial(_scene, loops))


def _canvas(loop: Loop) -> Canvas:
    canvas = Canvas()
    for crossing in loop:
        hexagons.put_outline(canvas, crossing.cell)
    for crossing in loop:
        cell, inner = crossing.cell, crossing.inner_edges
        marks = ["o" if edge in (crossing.entry, crossing.exit) else "" for edge in range(6)]
        hexagons.put_marks(canvas, cell, [(mark, Ink.RED) for mark in marks])
        hexagons.put_label(canvas, cell, f"T{len(inner)}")
        column, row = hexagons.text_centre(cell)
        for dx, dy, text in (stroke for e in inner if e < 3 for stroke in _EDGE_STROKES[e]):
            canvas.put(column + dx, row + dy, text)
    return canvas


def _shapes(loop: Loop) -> list[Shape]:
    tiles: list[Shape] = []
    lines: list[Shape] = []
    for crossing in loop:
        cell, inner = crossing.cell, crossing.inner_edges
        corners, (x, y) = hexagons.corners(cell), hexagons.centre(cell)
        tiles.append(Polygon(corners, Ink.WHITE, Ink.GREY, 0.02))
        points = hexagons.track(cell, crossing.entry, crossing.exit)
        lines.append(Line(points, Ink.ORANGE, 0.12))
        if inner:  # edge e runs from corner e - 2 to corner e - 1
            bones = [corners[inner[0] - 2], *(corners[edge - 1] for edge in inner)]
            lines.append(Line(bones, Ink.BLACK, 0.1))
        # The label keeps clear of the link, on the side with more room.
        turn = 2 - len(inner)
        ax, ay = hexagons.centre(hexagons.STEPS[crossing.entry])
        bx, by = hexagons.centre(hexagons.STEPS[crossing.exit])
        dx, dy = (-0.12 * (ax + bx), -0.12 * (ay + by)) if turn else (0.27 * by, -0.27 * bx)
        lines.append(Label((x + dx, y + dy), f"T{len(inner)}", 0.27))
    return tiles + lines


def _scene(loops: Sequence[Loop]) -> Scene:
    drawn = [_shapes(loop) for loop in loops]
    frames = [Scene(shapes).frame() for shapes in drawn]
    across, down = max(frame[2] for frame in frames), max(frame[3] for frame in frames)
    placed: list[Shape] = []
    for place, (shapes, (left, top, width, height)) in enumerate(zip(drawn, frames, strict=True)):
        row, column = divmod(place, _PICTURES_IN_A_ROW)
        placed += moved(shapes, (column * across - left - width / 2, row * down - top - height / 2))
    return Scene(placed)
