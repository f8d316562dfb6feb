"""Brick as a picture. Neighbouring cells are 1 apart."""

import math
from collections.abc import Collection
from string import ascii_lowercase

from pbem.drawing import (
    Annotation,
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
    legible_size,
    moved,
    place_under,
)
from pbem.games.brick.board import Board, Gate, HexBoard, SquareBoard, entrances, grid_of
from pbem.games.brick.diagram import HEAD_INK, PATH_INK
from pbem.games.brick.notation import write_move
from pbem.games.brick.state import Move, State
from pbem.games.grids import hexagons
from pbem.games.grids.paths import Cell, Pairing, links

_LEGEND_WIDTH = 6.6
_ORIGIN = (0, 0)


def draw_picture(state: State) -> Scene:
    shapes = draw_board(state)
    legend = place_under(shapes, _LEGEND_WIDTH, 0.6, tallest=16).put(_draw_legend(state))
    return Scene(shapes + legend, targets_of(state))


def draw_board(state: State) -> list[Shape]:
    board, on_path = state.board, state.path_gates()
    shapes: list[Shape] = []
    for cell in board.cells():
        if tile := state.tiles.get(cell):
            used = [side for side in range(len(tile)) if (cell, side) in on_path]
            fill = Ink.YELLOW if state.last and cell == state.last.cell else Ink.FAINT
            shapes += _draw_tile(board, cell, tile, used, fill)
        else:
            shapes.append(Polygon(grid_of(board).corners(cell), Ink.WHITE, Ink.GREY, 0.02))
    shapes += _draw_border(board)
    shapes += draw_coordinates(board) if isinstance(board, SquareBoard) else _draw_names(state)
    if state.target:
        shapes.append(_draw_star(state.target, 0.3))
    if state.entrance:
        shapes.append(Disc(_inside(board, state.entrance, 0), 0.14, PATH_INK))
    if state.head and state.hit_border:
        shapes += _draw_crash(_inside(board, state.head, 0))
    elif state.head:
        shapes.append(_draw_arrow(_inside(board, state.head, 0), _inside(board, state.head, 0.3)))
    return shapes


def draw_last_place(state: State) -> list[Polygon]:
    """As it was before the last tile was laid."""
    return [Polygon(grid_of(state.board).corners(state.last.cell), Ink.WHITE)] if state.last else []


def draw_sample(board: Board, tile: Pairing, used: Collection[int]) -> list[Shape]:
    return _draw_tile(board, _ORIGIN, tile, used, Ink.FAINT)


def draw_coordinates(board: SquareBoard) -> list[Shape]:
    usual = min(0.6, 0.3 + 0.015 * max(board))
    size = legible_size(board.width + 3, 1.4 * max(board) + 3, usual, 1.05)
    gap = -0.7 - 0.6 * size
    columns = [Coordinate((x, gap), ascii_lowercase[x], size) for x in range(board.width)]
    return [*columns, *(Coordinate((gap, y), str(y + 1), size) for y in range(board.height))]


def _inside(board: Board, gate: Gate, depth: float) -> Point:
    """The point at a depth within the middle of a side."""
    grid = grid_of(board)
    (x, y), (far_x, far_y) = grid.centre(gate[0]), grid.centre(board.across(*gate)[0])
    return x + (far_x - x) * (0.5 - depth), y + (far_y - y) * (0.5 - depth)


def targets_of(state: State) -> list[Target]:
    if state.over:
        return []
    board, targets = state.board, []
    for gate in [state.head] if state.head else entrances(board):
        moves = [write_move(state, Move(*gate, tile)) for tile in board.tiles.values()]
        name = board.name(gate[0])
        if state.head:
            targets.append(Target(grid_of(board).centre(gate[0]), 0.5, name, moves))
        else:
            name += f" {board.side_names[gate[1]]}"
            targets.append(Target(_inside(board, gate, 0), 0.25, name, moves))
    return targets


def _draw_tile(
    board: Board, cell: Cell, tile: Pairing, used: Collection[int], fill: Ink
) -> list[Shape]:
    grid = grid_of(board)
    shapes: list[Shape] = [Polygon(grid.corners(cell), fill, Ink.GREY, 0.02)]
    for side, other in sorted(links(tile), key=lambda link: link[0] in used):
        points = grid.track(cell, side, other)
        ink, width = (PATH_INK, 0.14) if side in used else (Ink.GREY, 0.05)
        # The casing makes a crossing read as a bridge, not a junction.
        shapes += [Line(points[2:-2], fill, width + 0.09), Line(points, ink, width)]
    return shapes


def _draw_border(board: Board) -> list[Shape]:
    shapes: list[Shape] = []
    for gate in entrances(board):
        middle = _inside(board, gate, 0)
        ends = sorted(grid_of(board).corners(gate[0]), key=lambda end: math.dist(end, middle))[:2]
        shapes += [Line(ends, Ink.BLACK, 0.07), *(Disc(end, 0.035, Ink.BLACK) for end in ends)]
    return shapes


def _draw_names(state: State) -> list[Shape]:
    """Each empty hexagon's name, and before the first move the sides by which to enter."""
    board, shapes = state.board, list[Shape]()
    for cell in board.cells():
        if state.head and cell == state.head[0]:
            shapes.append(Coordinate(_inside(board, state.head, 0.62), board.name(cell), 0.3))
        elif cell not in state.tiles:
            kind = Annotation if state.head else Coordinate  # only the first move names a cell
            shapes.append(kind(hexagons.centre(cell), board.name(cell), 0.3, Ink.GREY))
    for gate in [] if state.head else entrances(board):
        shapes.append(Coordinate(_inside(board, gate, -0.22), board.side_names[gate[1]], 0.27))
    return shapes


def _draw_arrow(base: Point, tip: Point) -> Shape:
    x, y = base
    dx, dy = 0.7 * (tip[1] - y), 0.7 * (x - tip[0])
    return Polygon([(x + dx, y + dy), tip, (x - dx, y - dy)], HEAD_INK)


def _draw_crash(centre: Point) -> list[Shape]:
    strokes = [Line([(-0.1, y), (0.1, -y)], Ink.WHITE, 0.05) for y in (-0.1, 0.1)]
    return moved([Disc(_ORIGIN, 0.2, HEAD_INK), *strokes], centre)


def _draw_star(centre: Point, radius: float) -> Shape:
    spokes = [(radius * (0.42 if step % 2 else 1), step * math.pi / 5) for step in range(10)]
    points = [(centre[0] + r * math.sin(a), centre[1] - r * math.cos(a)) for r, a in spokes]
    return Polygon(points, Ink.ORANGE, Ink.BLACK, 0.02)


def _draw_legend(state: State) -> list[Shape]:
    """Centred on x = 0, from y = 0 down."""
    entries: list[tuple[list[Shape], str]] = []
    if state.entrance:
        entries.append(([Disc(_ORIGIN, 0.14, PATH_INK)], "start"))
    if state.hit_border:
        entries.append((_draw_crash(_ORIGIN), "border hit"))
    elif state.head:
        entries.append(([_draw_arrow((-0.12, 0), (0.15, 0))], "head"))
    if state.last:
        swatch = Polygon(grid_of(state.board).corners(_ORIGIN), Ink.YELLOW, Ink.GREY, 0.05)
        entries.append((moved([swatch], _ORIGIN, 0.34), "last tile"))
    if state.target:
        entries.append(([_draw_star(_ORIGIN, 0.2)], "target"))
    shapes: list[Shape] = []
    for place, (symbol, text) in enumerate(entries):
        x = 1.5 * (place - (len(entries) - 1) / 2)
        shapes += [*moved(symbol, (x, 0.25)), Label((x, 0.65), text, 0.27)]
    if not state.over:
        shapes += moved(_draw_choices(state), (0, 1.55 if entries else 0.6))
    return shapes


def _draw_choices(state: State) -> list[Shape]:
    """Every tile, with the track that the path would take through it."""
    board, shapes = state.board, list[Shape]()
    across, pitch = (5, 1.3) if isinstance(board, HexBoard) else (3, 1.7)
    for place, (name, tile) in enumerate(board.tiles.items()):
        x, y = pitch * (place % across - (across - 1) / 2), 1.4 * (place // across)
        sample = draw_sample(board, tile, state.track_through(tile))
        shapes += [*moved(sample, (x, y), 0.9), Label((x, y + 0.68), name, 0.36)]
    return shapes
