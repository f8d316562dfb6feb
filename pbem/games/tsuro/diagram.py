"""Tsuro in ASCII: the paths as lines, and the hand in every rotation."""

from functools import cache

from pbem.drawing import Canvas, Ink, stacked, table
from pbem.games import Diagram, Key, View
from pbem.games.grids.paths import Cell, Pairing
from pbem.games.grids.squares import STEPS
from pbem.games.tsuro.board import (
    CELLS,
    MARKERS,
    SIZE,
    Place,
    across,
    cell_name,
    start_marks,
    trail,
)
from pbem.games.tsuro.captions import INKS, forecast, shown_hand, shown_markers, standing
from pbem.games.tsuro.state import State
from pbem.games.tsuro.tiles import Tile, rotations
from pbem.games.tsuro.tracks import HEIGHT, WIDTH, port_spot, track_letters

_HAND_SPACING = 19


def draw_diagram(state: State, view: View) -> Diagram:
    rows = [(MARKERS[seat], name, standing(state, seat)) for seat, name in enumerate(view.names)]
    parts = [_draw_board(state), Canvas(table(rows, 0).text)]
    if view.seat is not None and (hand := shown_hand(state, view.seat)):
        parts.append(Canvas(_hand_heading(state, view.seat)))
        parts += [_draw_rotations(state, view.seat, number) for number in hand]
    return Diagram(stacked(*parts), _notes(state))


def _notes(state: State) -> list[str]:
    notes = ["Cells have # at their corners. Paths bend at . and ' and cross at +."]
    if last := state.last_cell:
        notes.append(f"The last tile is on {cell_name(last)}, with @ corners.")
    if state.just_out:
        notes.append(f"It put out {' and '.join(MARKERS[seat] for seat in state.just_out)}.")
    if not state.over:
        notes.append(f"Tiles in the pile: {len(state.pile)}.")
        if state.choosing_marks:
            notes.append("Each player first takes one of the start marks, m1 to m48.")
    return [Key(" ".join(notes))]


def _hand_heading(state: State, seat: int) -> str:
    if seat not in state.places:
        return "Your tiles, in each rotation:"
    cell = cell_name(state.places[seat].cell)
    return f"Your tiles, in each rotation, and what each would do on {cell} as things stand:"


def _draw_board(state: State) -> Canvas:
    canvas = Canvas()
    _put_rim(canvas)
    for cell in CELLS:
        _put_corners(canvas, cell, "#", Ink.GREY)
        if cell in state.tiles:
            _put_tracks(canvas, cell, state.tiles[cell])
        else:
            _put(canvas, cell, (WIDTH // 2, HEIGHT // 2), cell_name(cell), Ink.GREY)
    if last := state.last_cell:
        _put_corners(canvas, last, "@", None)
    for seat in shown_markers(state):
        for cell, way_in, way_out in trail(state.tiles, state.marks[seat], state.places[seat]):
            link = min(way_in, way_out), max(way_in, way_out)
            for spot, letter in track_letters(state.tiles[cell])[link].items():
                _put(canvas, cell, spot, letter, INKS[seat])
    for seat in shown_markers(state):
        _put_marker(canvas, state.places[seat], seat, _marker_text(state, seat))
    if state.choosing_marks:
        for mark in state.free_marks():
            cell, port = start_marks()[mark]
            (column, row), (dx, dy) = port_spot(port), STEPS[port // 2]
            _put(canvas, cell, (column, row), "o")
            _put(canvas, cell, (column - 3 * dx, row + dy), f"m{mark}")
    return canvas


def _draw_rotations(state: State, seat: int, number: int) -> Canvas:
    canvas = Canvas()
    for tile in rotations(number):
        canvas.paste(_draw_choice(state, seat, tile), _HAND_SPACING * tile.rotation, 0)
    return canvas


def _draw_choice(state: State, seat: int, tile: Tile) -> Canvas:
    canvas, origin = Canvas(), (0, 0)
    _put_corners(canvas, origin, "#", Ink.GREY)
    _put_tracks(canvas, origin, tile.pairing)
    for other in state.facing(state.places[seat].cell) if seat in state.places else []:
        outside = Place(*across(origin, state.places[other].port))
        _put_marker(canvas, outside, other, _marker_text(state, other))
    first, *others = forecast(state, seat, tile) or [""]
    for row, line in enumerate([f"{tile.name}: {first}" if first else tile.name, *others], 1):
        canvas.put(-2, HEIGHT + row, f"  {line}")  # the margin is that of a marker on the left
    return canvas


def _put(
    canvas: Canvas, cell: Cell, spot: tuple[int, int], text: str, ink: Ink | None = None
) -> None:
    """Centred on a spot of the cell."""
    canvas.put(WIDTH * cell[0] + spot[0] - len(text) // 2, HEIGHT * cell[1] + spot[1], text, ink)


def _put_rim(canvas: Canvas) -> None:
    for row in range(SIZE * HEIGHT + 1):
        if row in (0, SIZE * HEIGHT):
            canvas.put(0, row, "=" * SIZE * WIDTH, Ink.GREY)
        for column in (0, SIZE * WIDTH):
            canvas.put(column, row, ":", Ink.GREY)


def _put_corners(canvas: Canvas, cell: Cell, letter: str, ink: Ink | None) -> None:
    for spot in ((0, 0), (WIDTH, 0), (0, HEIGHT), (WIDTH, HEIGHT)):
        _put(canvas, cell, spot, letter, ink)


def _put_tracks(canvas: Canvas, cell: Cell, pairing: Pairing) -> None:
    canvas.stamp(_tracks(pairing), WIDTH * cell[0], HEIGHT * cell[1])


@cache
def _tracks(pairing: Pairing) -> Canvas:
    canvas = Canvas()
    for line in track_letters(pairing).values():
        for spot, letter in line.items():
            _put(canvas, (0, 0), spot, letter)
    return canvas


def _put_marker(canvas: Canvas, place: Place, seat: int, text: str) -> None:
    """At a side, it reaches into the cell that it faces, so as to hide no bend of a path."""
    (column, row), (dx, _) = port_spot(place.port), STEPS[place.port // 2]
    _put(canvas, place.cell, (column - dx * (len(text) // 2), row), text, INKS[seat])


def _marker_text(state: State, seat: int) -> str:
    if seat not in state.exits:
        return f"({MARKERS[seat]})"
    # Markers that have met stand between tiles, where there is room for one letter.
    return MARKERS[seat] if state.places[seat].on_board else f"[{MARKERS[seat]}]"
