"""Knotris in ASCII. A tile is 7 by 3, and the gaps between tiles show whether edges match."""

from functools import cache

from pbem.drawing import Canvas, Ink, beside, stacked
from pbem.games import Diagram, Key
from pbem.games.grids.paths import Cell
from pbem.games.grids.squares import BOTTOM, LEFT, RIGHT, STEPS, TOP
from pbem.games.knotris.state import State
from pbem.games.knotris.tiles import BLANK, CROSSING, DOUBLE_ELBOW, ELBOW, LINE, ROTATIONS, Tile
from pbem.games.knotris.well import (
    COLUMNS,
    HEIGHT,
    WIDTH,
    Well,
    height,
    mismatches,
    ports_on_loops,
    stuck_rows,
)

ACROSS, DOWN = 8, 4  # from the centre of one cell to the next
OPEN_INK, LOOP_INK = Ink.BLUE, Ink.ORANGE

# A strand's characters, each with its column and row from the tile's centre.
_STROKES = {
    (TOP, RIGHT): ((0, -1, "|"), (1, 0, "\\--")),
    (RIGHT, BOTTOM): ((1, 0, "/--"), (0, 1, "|")),
    (BOTTOM, LEFT): ((-3, 0, "--\\"), (0, 1, "|")),
    (TOP, LEFT): ((0, -1, "|"), (-3, 0, "--/")),
    (RIGHT, LEFT): ((-3, 0, "-------"),),
    (TOP, BOTTOM): ((0, -1, "|"), (-1, 0, " | "), (0, 1, "|")),
}


def draw_diagram(state: State) -> Diagram:
    well = _draw_well(state)
    if state.ending:
        return Diagram(well, _notes(state))
    held = (state.held or "nothing") + ("" if state.may_hold else " (no hold until you drop)")
    tiles = Canvas(f"Drop: {state.current}\nNext: {', '.join(state.bag.shown[1:])}\nHeld: {held}")
    return Diagram(stacked(well, tiles, legend()), _notes(state))


def edge_middle(cell: Cell, side: int) -> tuple[int, int]:
    (x, y), (dx, dy) = cell, STEPS[side]
    return ACROSS * x + dx * ACROSS // 2, DOWN * y + dy * DOWN // 2


def put_corners(canvas: Canvas, cell: Cell) -> None:
    column, row = edge_middle(cell, TOP)
    for dx in (-ACROSS // 2, ACROSS // 2):
        canvas.put(column + dx, row, "+", Ink.GREY)
        canvas.put(column + dx, row + DOWN, "+", Ink.GREY)


def _put_tile(canvas: Canvas, cell: Cell, tile: Tile, looped: set[int]) -> None:
    """`looped` holds the sides whose strands are closed."""
    column, row = ACROSS * cell[0], DOWN * cell[1]
    if not tile.strands:
        canvas.put(column, row, "o", Ink.GREY)
    for strand in tile.strands:
        ink = LOOP_INK if strand[0] in looped else OPEN_INK
        for dx, dy, text in _STROKES[min(strand), max(strand)]:
            canvas.put(column + dx, row + dy, text, ink)


def _put_tiles(canvas: Canvas, well: Well) -> None:
    on_loops = ports_on_loops(well)
    for cell, placed in well.items():
        looped = {side for side in range(4) if (cell, side) in on_loops}
        put_corners(canvas, cell)
        _put_tile(canvas, cell, placed.tile, looped)
        for side in filter(placed.tile.has_point, range(4)):
            ink = LOOP_INK if side in looped else OPEN_INK
            canvas.put(*edge_middle(cell, side), "|" if side in (TOP, BOTTOM) else "-", ink)
    for cell, side in mismatches(well):
        canvas.put(*edge_middle(cell, side), "#", Ink.RED)


def _draw_well(state: State) -> Canvas:
    """Only as high as its tiles, to keep the mail short."""
    canvas, well = Canvas(), state.well
    _put_tiles(canvas, well)
    for (x, y), placed in well.items():
        if state.is_fresh(placed):
            canvas.put(ACROSS * x - 2, DOWN * y - 1, "*")
        if placed.multiplier > 1:
            canvas.put(ACROSS * x + 1, DOWN * y + 1, f"x{placed.multiplier}".rjust(3))
    rows = max(height(well, x) for x in range(WIDTH))
    for row in range(1, rows + 1):
        canvas.put(-8, -DOWN * row, f"{row:2}")
    for row in stuck_rows(well):
        canvas.put(ACROSS * WIDTH - 2, -DOWN * row, "stuck", Ink.RED)
    for x, letter in enumerate(COLUMNS):
        canvas.put(ACROSS * x, -1, letter)
        canvas.put(ACROSS * x, -DOWN * rows - 3, letter)
    return canvas


@cache
def legend() -> Canvas:
    def sample(tile: Tile) -> Canvas:
        canvas = Canvas()
        for row in (-1, 0, 1):
            canvas.put(-3, row, " " * 7)
        _put_tile(canvas, (0, 0), tile, set())
        canvas.put(-3, -1, str(tile.rotation))
        return canvas

    def strip(*kinds: str) -> Canvas:
        groups = (
            stacked(Canvas(f"{kind}:"), beside(*map(sample, ROTATIONS[kind]), gap=2), gap=0)
            for kind in kinds
        )
        return beside(*groups, gap=4)

    return stacked(strip(ELBOW, LINE), strip(DOUBLE_ELBOW, CROSSING, BLANK))


def _notes(state: State) -> list[str]:
    well, notes = state.well, []
    limit = f" of {state.most_drops}" if state.most_drops else ""
    notes.append(
        f"Tiles dropped: {state.drops}{limit}. Rows cleared: {state.total.rows}."
        f" The well is {HEIGHT} rows high."
    )
    full = [letter for x, letter in enumerate(COLUMNS) if (x, -HEIGHT) in well]
    if full and not state.ending:
        notes.append(f"A drop in a full column ({', '.join(full)}) ends the game.")
    tiles = well.values()
    marks = {
        "* marks a tile of the last move.": any(map(state.is_fresh, tiles)),
        "# marks edges that do not match.": bool(mismatches(well)),
        "A stuck row can never clear.": bool(stuck_rows(well)),
        "x and a number is a multiplier.": any(placed.multiplier > 1 for placed in tiles),
        "At a crossing the unbroken strand is on top.": True,
    }
    notes.append(Key(" ".join(text for text, needed in marks.items() if needed)))
    if not state.ending:
        notes.append("A move is a column and a rotation, or hold, or several: a1,hold,c2.")
    return notes
