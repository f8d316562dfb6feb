"""The three kinds of Trax on paper. They have the same tiles, and no board."""

from collections.abc import Iterator

from pbem.drawing import Ink, Line, Shape
from pbem.drawing.page import Page
from pbem.games import Options
from pbem.games.grids import squares
from pbem.games.grids.paths import links
from pbem.games.grids.printed_tiles import laid, square_pages
from pbem.games.sheets import Example, Sheet
from pbem.games.trax.picture import TRACK_WIDTH, draw_tile
from pbem.games.trax.state import State
from pbem.games.trax.tile import BLUE, OPENINGS, Tile

_SIZE = 28  # millimetres
_COUNTS = {"+": 64, "/": 80}  # either kind can fill 8 by 8, and they come to three full pages
_CONTENTS = f"{sum(_COUNTS.values())} tiles"
_PLAYING = """
Trax was invented by David Smith in 1980. It is for two players, and needs no board. One is red,
and the other is blue, which has a white stripe. Red goes first.

HOW TO PLAY

1. Take turns to lay one tile of either kind, any way round. After the first, each must share an
edge with a tile on the table. Colours must match wherever tiles touch.

2. If two tracks of one colour now lead into the same empty space, lay the tile that joins them,
as part of your turn. Keep on until no such space is left.

3. If three tracks of one colour ever lead into one space, the move is not allowed. Take back the
whole turn and play something else.
"""
_LOOP = (
    "\nWINNING\n\nA loop is a track that closes on itself. It wins for its colour, whoever made it."
)
_LINE = """ So does a line: one track that joins the outermost left and right edges of the layout,
or its top and bottom, across at least 8 tiles."""
_BOTH = " If one turn wins for both colours, the player who made it wins."
_LIMIT = (
    "\n4. The layout may not grow past 8 rows or 8 columns. If nobody can move, it is a draw.\n"
)


def _draw_tracks(tile: Tile) -> list[Shape]:
    """Blue has a white stripe, so that a black-and-white printer will do."""
    [blue] = [link for link in links(squares.TILES[tile.sign]) if tile.colours[link[0]] == BLUE]
    blue_track, *above = (shape for shape in draw_tile(tile, Ink.WHITE) if isinstance(shape, Line))
    return [blue_track, Line(squares.track((0, 0), *blue), Ink.WHITE, TRACK_WIDTH / 4), *above]


def _draw_layout(state: State) -> list[Shape]:
    return laid(squares, {cell: _draw_tracks(tile) for cell, tile in state.layout.tiles.items()})


_EXAMPLES = (
    Example("@0/ @1b", "Blue has left two ends of a red track side by side.", _draw_layout),
    Example("@0/ @1b a0/", "Red lays one tile, which forces the other, and wins.", _draw_layout),
)


def _pages(_: Options) -> Iterator[Page]:
    tiles = [_draw_tracks(OPENINGS[sign]) for sign, count in _COUNTS.items() for _ in range(count)]
    note = f"Each is {_SIZE} mm. Cut along the thin lines. Blue has a white stripe."
    return square_pages("Trax tiles", note, tiles, _SIZE)


SHEET = Sheet(_CONTENTS, _PLAYING + _LOOP + _LINE + _BOTH, _pages, _EXAMPLES)
LOOP_SHEET = SHEET._replace(rules=_PLAYING + _LOOP + _BOTH)
EIGHT_SHEET = SHEET._replace(rules=_PLAYING + _LIMIT + _LOOP + _LINE + _BOTH)
