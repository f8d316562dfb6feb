"""Tsuro's board, with each marker's trail in its colour, and the hand below."""

from collections.abc import Sequence
from functools import cache, lru_cache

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
    stencilled,
)
from pbem.games import View
from pbem.games.grids.curves import curve
from pbem.games.grids.paths import Cell, Pairing, links
from pbem.games.grids.squares import STEPS, corners
from pbem.games.tsuro.board import CELLS, MARKERS, SIZE, Place, cell_name, start_marks, trail
from pbem.games.tsuro.captions import INKS, forecast, shown_hand, shown_markers, standing
from pbem.games.tsuro.state import State
from pbem.games.tsuro.tiles import Tile, rotations

_MIDDLE = (SIZE - 1) / 2
_PORT_OFFSET = 0.2
_TYPE = 0.255
_LINE = 0.28
_ORIGIN = (0, 0)


def draw_picture(state: State, view: View) -> Scene:
    shapes, targets = draw_board(state), list[Target]()
    if state.choosing_marks and not state.over:
        marks, targets = draw_marks(state)
        shapes += marks
    shapes += _draw_legend(state, view.names)
    seat = view.seat
    for number in shown_hand(state, seat):
        assert seat is not None
        _, top, _, height = Scene(shapes).frame()
        for tile in rotations(number):
            centre = _MIDDLE + 1.55 * (tile.rotation - 1.5), top + height + 0.55
            shapes += moved(_draw_choice(state, seat, tile), centre)
            if seat == state.mover and seat in state.places and tile in state.allowed_tiles(seat):
                targets.append(Target(centre, 0.5, tile.name, [tile.name]))
    return Scene(shapes, targets)


def draw_marks(state: State) -> tuple[list[Shape], list[Target]]:
    shapes, targets = list[Shape](), []
    for mark in state.free_marks():
        place = start_marks()[mark]
        (x, y), (dx, dy) = port_point(place), STEPS[place.port // 2]
        shapes.append(Disc((x, y), 0.045, Ink.BLACK))
        height = 0.2 if mark % 2 else 0.46  # side by side, two names would run together
        shapes.append(Coordinate((x + 0.34 * dx, y + height * dy), f"m{mark}", 0.275))
        targets.append(Target((x, y), _PORT_OFFSET, f"m{mark}", [f"m{mark}"]))
    return shapes, targets


def draw_board(state: State) -> list[Shape]:
    shapes: list[Shape] = []
    for cell in CELLS:
        if cell not in state.tiles:
            shapes.append(Polygon(corners(cell), Ink.WHITE, Ink.GREY, 0.012))
            shapes.append(Coordinate(cell, cell_name(cell), 0.28, Ink.GREY))
    shown = shown_markers(state)
    inks = {
        (cell, min(ports)): INKS[seat]
        for seat in shown
        for cell, *ports in trail(state.tiles, state.marks[seat], state.places[seat])
    }
    for cell, pairing in state.tiles.items():
        colours = [inks.get((cell, port)) for port, _ in links(pairing)]
        shapes += _laid(cell, pairing, *colours)
    if last := state.last_cell:
        shapes.append(Polygon(corners(last), None, Ink.BLACK, 0.04))
    for seat in shown:
        shapes += _draw_marker(port_point(state.places[seat]), seat, seat in state.exits)
    return shapes


def _draw_legend(state: State, names: Sequence[str]) -> list[Shape]:
    shapes: list[Shape] = []
    y = SIZE + (0.4 if state.choosing_marks else -0.05)
    for seat, name in enumerate(names):
        text = f"{name}: {standing(state, seat)}"
        shapes += _draw_marker((-0.3, y), seat, seat in state.exits)
        shapes.append(Label((_MIDDLE, y), text, _TYPE))
        y += 0.38
    facts = [] if state.over else [f"Tiles in the pile: {len(state.pile)}."]
    facts += ["The last tile is framed."] if state.tiles else []
    return [*shapes, Label((_MIDDLE, y), " ".join(facts), _TYPE)]


def draw_sample(tile: Tile) -> Sequence[Shape]:
    """With a marker's trail along one of its paths."""
    return _draw_tile(tile.pairing, INKS[0], None, None, None)


def draw_facing(state: State, seat: int, tile: Tile) -> list[Shape]:
    """With the markers that it would move."""
    facing = state.facing(state.places[seat].cell) if seat in state.places else []
    seats = {state.places[other].port: other for other in facing}
    inks = {port: INKS[other] for port, other in seats.items()}
    colours = [inks.get(port) or inks.get(other) for port, other in links(tile.pairing)]
    shapes = list(_draw_tile(tile.pairing, *colours))
    for port, other in seats.items():
        shapes += _draw_marker(port_point(Place(_ORIGIN, port)), other, False)
    return shapes


def _draw_choice(state: State, seat: int, tile: Tile) -> list[Shape]:
    shapes = draw_facing(state, seat, tile)
    shapes.append(Label((0, 0.74), tile.name, 0.28))
    for row, line in enumerate(forecast(state, seat, tile), 1):
        shapes.append(Label((0, 0.76 + _LINE * row), line, _TYPE))
    return shapes


@lru_cache(maxsize=256)  # a board is drawn again at each move and tap, with few tiles changed
def _laid(cell: Cell, pairing: Pairing, *colours: Ink | None) -> Sequence[Shape]:
    return moved(_draw_tile(pairing, *colours), cell)


@lru_cache(maxsize=512)
def _draw_tile(pairing: Pairing, *colours: Ink | None) -> Sequence[Shape]:
    shapes: list[Shape] = [Polygon(corners(_ORIGIN), Ink.FAINT, Ink.WHITE, 0.012)]
    tracks = zip(links(pairing), colours, strict=True)
    for link, ink in sorted(tracks, key=lambda each: each[1] is not None):  # trails on top
        points = track(*link)
        shapes.append(Line(points[1:-1], Ink.FAINT, 0.11))  # a gap in the paths that it crosses
        if ink:
            shapes += [Line(points, Ink.BLACK, 0.08), Line(points, ink, 0.06)]
        else:
            shapes.append(Line(points, Ink.GREY, 0.04))
    return stencilled(shapes)


def _draw_marker(centre: Point, seat: int, out: bool) -> list[Shape]:
    ink, (x, y) = INKS[seat], centre
    cross = [Line([(x - 0.16, y - d), (x + 0.16, y + d)], Ink.BLACK, 0.04) for d in (-0.16, 0.16)]
    letter = Ink.WHITE if ink in (Ink.RED, Ink.BLUE, Ink.GREEN, Ink.BLACK) else Ink.BLACK
    disc = Disc(centre, 0.14, ink, Ink.BLACK, 0.015)
    return [*(cross if out else []), disc, Coordinate(centre, MARKERS[seat], _TYPE, letter)]


def port_point(place: Place, beyond: float = 0) -> Point:
    (x, y), (dx, dy) = place.cell, STEPS[place.port // 2]
    along = _PORT_OFFSET if place.port % 2 else -_PORT_OFFSET
    return x + dx * (0.5 + beyond) - along * dy, y + dy * (0.5 + beyond) + along * dx


@cache
def track(port: int, other: int) -> list[Point]:
    start, end = port_point(Place(_ORIGIN, port)), port_point(Place(_ORIGIN, other))
    return curve(start, STEPS[port // 2 ^ 2], end, STEPS[other // 2 ^ 2])
