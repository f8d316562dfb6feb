"""Tsuro on paper: the board, the 35 tiles, the dragon and the markers."""

from collections.abc import Iterator

from pbem.drawing import Disc, Ink, Label, Line, Point, Polygon, Shape, moved
from pbem.drawing.page import AREA, CUT, Page, centred
from pbem.games import Options
from pbem.games.grids import squares
from pbem.games.grids.paths import Pairing, links
from pbem.games.grids.printed_tiles import ORIGIN, laid, plain_track, square_pages
from pbem.games.grids.squares import corners
from pbem.games.sheets import Example, Sheet
from pbem.games.tsuro.board import CELLS, MARKERS, cell_name, start_marks
from pbem.games.tsuro.captions import INKS
from pbem.games.tsuro.picture import port_point, track
from pbem.games.tsuro.state import State
from pbem.games.tsuro.tiles import tile_set

_SIZE = 29  # millimetres
_TRACK = 0.05
_RULES = """
Tsuro was invented by Tom McMurchie. It is for two to eight players.

STARTING

Shuffle the 35 tiles face down, and deal three to each player. Keep yours secret. In turn, put your
marker on a free mark at the edge of the board.

HOW TO PLAY

1. On your turn, lay one of your tiles, any way round, on the empty square in front of your marker.

2. Every marker beside that square follows its path as far as it goes.

3. A marker that reaches the edge is out, and so are two markers that meet. Their tiles are shuffled
into the pile. You may not put yourself out if any of your tiles would save you.

4. Then draw back up to three tiles. The first player to find the pile empty takes the dragon. When
there are tiles again, that player gives it back and draws first, and everyone who is short draws
one at a time, in turn.

WINNING

The last marker on the board wins. If the last ones go out together, or every tile has been laid,
those players share the win.
"""


def _draw_board() -> list[Shape]:
    shapes: list[Shape] = [Polygon(corners(cell), None, Ink.BLACK, CUT / _SIZE) for cell in CELLS]
    shapes += [Label(cell, cell_name(cell), 0.15, Ink.GREY) for cell in CELLS]
    for place in start_marks().values():
        shapes.append(Line([port_point(place), port_point(place, 0.16)], Ink.BLACK, _TRACK))
    return shapes


def _draw_tracks(pairing: Pairing) -> list[Shape]:
    return [shape for link in links(pairing) for shape in plain_track(track(*link), _TRACK)]


def _draw_tile(number: int) -> list[Shape]:
    return [*_draw_tracks(tile_set()[number][0]), Label((-0.39, -0.4), str(number), 0.11, Ink.GREY)]


def _draw_marker(seat: int, centre: Point, radius: float) -> list[Shape]:
    discs = Disc(ORIGIN, 1, INKS[seat], Ink.BLACK, 0.03), Disc(ORIGIN, 0.6, Ink.WHITE)
    return moved([*discs, Label(ORIGIN, MARKERS[seat], 0.85)], centre, radius)


def _draw_markers() -> list[Shape]:
    centres = [(AREA[0] / 2 + 20 * (seat - 3.5), 6 * _SIZE + 20) for seat in range(len(MARKERS))]
    return [shape for seat, centre in enumerate(centres) for shape in _draw_marker(seat, centre, 6)]


def _draw_corner(state: State) -> list[Shape]:
    tiles = {cell: _draw_tracks(tile) for cell, tile in state.tiles.items()}
    shapes = laid(squares, {cell: tiles.get(cell, []) for cell in sorted(CELLS, key=max)[:4]})
    for seat, place in state.places.items():
        shapes += _draw_marker(seat, port_point(place), 0.15)
    return shapes


def _pages(_: Options) -> Iterator[Page]:
    note = f"For tiles of {_SIZE} mm. Each marker starts on one of the marks at the edge."
    yield Page("Tsuro board", note, centred(_draw_board(), _SIZE))
    dragon: list[Shape] = [Label(ORIGIN, "Dragon", 0.22)]
    tiles = [*map(_draw_tile, tile_set()), dragon]
    [page] = square_pages("Tsuro tiles and markers", "Cut along the thin lines.", tiles, _SIZE)
    yield page._replace(shapes=[*page.shapes, *_draw_markers()])


SHEET = Sheet(
    "a board, all 35 tiles, the dragon and eight markers",
    _RULES,
    _pages,
    [
        Example("m1 m3", "The top left corner of the board, at the start.", _draw_corner),
        Example("m1 m3 6c", "A has laid a tile. The next will move both markers.", _draw_corner),
    ],
)
