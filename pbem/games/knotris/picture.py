"""The well, with the tiles in sight beside it in each of their rotations."""

from collections.abc import Container

from pbem.drawing import (
    Coordinate,
    Disc,
    Ink,
    Label,
    Line,
    Point,
    Polygon,
    Scene,
    Shape,
    Target,
    moved,
)
from pbem.games.grids.paths import Cell
from pbem.games.grids.squares import BOTTOM, RIGHT, STEPS, corners, track
from pbem.games.knotris.diagram import LOOP_INK, OPEN_INK
from pbem.games.knotris.state import State
from pbem.games.knotris.tiles import CROSSING, ROTATIONS, Tile
from pbem.games.knotris.well import (
    COLUMNS,
    HEIGHT,
    WIDTH,
    Port,
    height,
    mismatches,
    ports_on_loops,
    stuck_rows,
)

_STRAND, _LOOP = 0.12, 0.19  # a closed strand differs in width as well as in hue
_PANEL = 7.1  # the left edge of all that is beside the well
_TYPE = 0.45


def draw_picture(state: State) -> Scene:
    shapes = draw_well(state)
    shapes += _caption(-HEIGHT - 0.9, f"Score {state.total.points}", 0.5)
    shapes += _draw_key(-HEIGHT + 0.2 if state.ending else -2.6)
    if state.ending:
        return Scene(shapes)
    rotations = ROTATIONS[state.current]
    targets = [
        Target(
            (x, -min(height(state.well, x) + 1, HEIGHT)),
            0.45,
            letter,
            [f"{letter}{tile.rotation}" for tile in rotations],
        )
        for x, letter in enumerate(COLUMNS)
    ]
    offers = zip(("Drop", "Next", "Then", "Then"), state.bag.shown, strict=True)
    for place, (word, kind) in enumerate([*offers, ("Held", state.held)]):
        shapes += _draw_offer(-HEIGHT + 2 * place, word, kind)
    if state.may_hold:
        targets.append(Target((_PANEL + 0.45, -HEIGHT + 8.75), 0.45, "hold", ["hold"]))
    return Scene(shapes, targets)


def draw_tile(cell: Cell, tile: Tile, ground: Ink, on_loops: Container[Port] = ()) -> list[Shape]:
    shapes: list[Shape] = [Polygon(corners(cell), ground, Ink.GREY, 0.02)]
    for index, strand in enumerate(tile.strands):
        if tile.kind == CROSSING and index:  # a gap in the strand that passes under
            shapes += moved([Polygon(corners((0, 0)), ground)], cell, 0.44)
        ink, width = (LOOP_INK, _LOOP) if (cell, strand[0]) in on_loops else (OPEN_INK, _STRAND)
        points = track(cell, *strand)
        is_straight = strand[0] == strand[1] ^ 2
        shapes.append(Line([points[0], points[-1]] if is_straight else points, ink, width))
    return shapes


def draw_well(state: State, rows: int = HEIGHT) -> list[Shape]:
    """Its lowest rows, which must hold all the tiles."""
    well = state.well
    stuck, on_loops = stuck_rows(well), ports_on_loops(well)
    left, right, top = -0.5, WIDTH - 0.5, -rows - 0.5
    walls = [(left, top), (left, -0.5), (right, -0.5), (right, top)]
    shapes: list[Shape] = [Polygon(walls, Ink.PAPER)]
    for x, letter in enumerate(COLUMNS):
        shapes.append(Line([(x + 0.5, top), (x + 0.5, -0.5)], Ink.FAINT, 0.03))
        shapes += [Coordinate((x, y), letter, 0.55) for y in (top - 0.4, -0.1)]
    shapes += [Coordinate((-0.95, -row), str(row), _TYPE) for row in range(1, rows + 1)]
    shapes += [Label((right + 0.7, -row), "stuck", _TYPE, Ink.RED) for row in stuck]
    for cell, placed in sorted(well.items()):
        ground = Ink.FAINT if -cell[1] in stuck else Ink.WHITE
        shapes += draw_tile(cell, placed.tile, ground, on_loops)
    shapes.append(Line(walls, Ink.BLACK, 0.05))
    for (x, y), placed in sorted(well.items()):
        if state.is_fresh(placed):
            shapes += _draw_frame((x, y), 0.94)
        if placed.multiplier > 1:
            corner = -0.29 if placed.tile.exits[BOTTOM] == RIGHT else 0.29  # clear of the strand
            shapes += _draw_multiplier((x + corner, y + 0.29), placed.multiplier)
    for (x, y), side in mismatches(well):
        shapes += _draw_mismatch((x + STEPS[side][0] / 2, y + STEPS[side][1] / 2))
    return shapes


def _draw_frame(centre: Point, size: float) -> list[Shape]:
    return moved([Polygon(corners((0, 0)), None, Ink.BLACK, 0.07 / size)], centre, size)


def _draw_multiplier(centre: Point, multiplier: int) -> list[Shape]:
    return [Disc(centre, 0.23, Ink.YELLOW), Label(centre, str(multiplier), _TYPE)]


def _draw_mismatch(centre: Point) -> list[Shape]:
    cross = [Line([(-0.08, -dy), (0.08, dy)], Ink.WHITE, 0.045) for dy in (-0.08, 0.08)]
    return moved([Disc((0, 0), 0.16, Ink.RED), *cross], centre)


def _caption(y: float, text: str, size: float = _TYPE, indent: float = 0) -> list[Shape]:
    """Labels are centred, so this starts only roughly at the panel's edge."""
    return [Label((_PANEL + indent + 0.24 * size * len(text), y), text, size)]


def _draw_offer(y: float, word: str, kind: str | None) -> list[Shape]:
    shapes = _caption(y, f"{word}: {kind or 'nothing'}")
    for place, tile in enumerate(ROTATIONS[kind] if kind else ()):
        x = _PANEL + 0.45 + 1.05 * place
        shapes += moved(draw_tile((0, 0), tile, Ink.WHITE), (x, y + 0.72), 0.8)
        shapes.append(Label((x, y + 1.38), str(tile.rotation), _TYPE))
    return shapes


def _draw_key(top: float) -> list[Shape]:
    marks: dict[str, list[Shape]] = {
        "last move": _draw_frame((0, 0), 0.36),
        "mismatch": _draw_mismatch((0, 0)),
        "closed loop": [Line([(-0.22, 0), (0.22, 0)], LOOP_INK, _LOOP)],
        "multiplier": _draw_multiplier((0, 0), 2),
    }
    shapes = []
    for place, (text, mark) in enumerate(marks.items()):
        y = top + 0.6 * place
        shapes += moved(mark, (_PANEL + 0.3, y)) + _caption(y, text, indent=0.75)
    return shapes
