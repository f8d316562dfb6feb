"""Kaliko in ASCII. Each edge bears the name of its path, so no path has to be traced."""

from collections.abc import Mapping, Sequence
from string import ascii_letters

from pbem.drawing import Canvas, Ink, stacked
from pbem.games import Diagram, Key, View
from pbem.games.grids.hexagons import put_label, put_outline, reading_order, text_centre
from pbem.games.grids.paths import Cell, links
from pbem.games.kaliko.layout import Layout, Path
from pbem.games.kaliko.state import State
from pbem.games.kaliko.tiles import COLOURS, EDGES, rotations
from pbem.plurals import counted

_INKS = {"R": Ink.RED, "W": None, "B": Ink.BLUE}
# Where each edge's two characters start, from the cell's middle.
_NAME_SPOTS = ((-1, -1), (2, 0), (2, 1), (-1, 2), (-3, 1), (-3, 0))
_COLUMNS_ON_PAGE = 10
_OVERLAP = 3
_HAND_SPACING = 13
_KEY = Key(
    "R is red, W white and B blue. On the table, edges with the same two letters are on the same"
    " path."
)
_HOW_TO_WRITE = (
    "34b1,56a1ne would lay 34b on space 1, and 56a on the cell to its north-east. x34,56 would"
    " exchange those tiles. Put no spaces after the commas."
)


def draw_diagram(state: State, view: View) -> Diagram:
    paths = _named_paths(state.layout)
    parts = _draw_strips(state, paths)
    if view.seat is not None and not state.over and (hand := state.hands[view.seat]):
        parts.append(Canvas("Your tiles, in each rotation. Edges with the same digit are joined."))
        parts.append(stacked(*map(_draw_rotations, hand), gap=0))
    notes: list[str] = [_KEY]
    if state.last_play:
        notes.append(_last_play(state, view.names))
    if not state.over:
        notes += [Key(_open_paths(paths)), _supply(state, view.names), _HOW_TO_WRITE]
    return Diagram(stacked(*parts), list(filter(None, notes)))


def _named_paths(layout: Layout) -> dict[str, Path]:
    paths = list(layout.paths_through(sorted(layout.pairings, key=reading_order)))
    named: dict[str, Path] = {}
    for colour in COLOURS:
        # There are more names than a colour has segments.
        names = (first + second for first in (colour, colour.lower()) for second in ascii_letters)
        named.update(zip(names, (path for path in paths if path.colour == colour), strict=False))
    return named


def _draw_strips(state: State, paths: Mapping[str, Path]) -> list[Canvas]:
    """The table; if it is wider than the page, in strips that overlap."""
    names = {
        (cell, edge): name
        for name, path in paths.items()
        for cell, *edges in path.segments
        for edge in edges
    }
    spaces = [] if state.over else state.layout.spaces()
    columns = [q for q, _ in (*state.layout.pairings, *spaces)]
    last_start = max(min(columns), max(columns) - _OVERLAP)
    starts = range(min(columns), last_start + 1, _COLUMNS_ON_PAGE - _OVERLAP)
    strips = []
    for count, start in enumerate(starts, 1):
        if len(starts) > 1:
            heading = f"Part {count} of {len(starts)} of the table, from the left. Parts overlap."
            strips.append(Canvas(heading))
        strips.append(_draw_table(state, spaces, names, range(start, start + _COLUMNS_ON_PAGE)))
    return strips


def _draw_table(
    state: State, spaces: Sequence[Cell], names: Mapping[tuple[Cell, int], str], columns: range
) -> Canvas:
    canvas = Canvas()
    tiles = [cell for cell in state.layout.pairings if cell[0] in columns]
    for number, cell in enumerate(spaces, 1):
        if cell[0] in columns:
            put_outline(canvas, cell)
            put_label(canvas, cell, str(number))
    for cell in tiles:
        put_outline(canvas, cell)
    for cell in tiles:
        _put_names(canvas, cell, [names[cell, edge] for edge in range(EDGES)])
    for cell, _ in state.last_play:
        if cell[0] in columns:
            put_label(canvas, cell, "*")
    return canvas


def _draw_rotations(number: int) -> Canvas:
    row = Canvas()
    first = rotations(number)[0].face
    digits = {edge: n for n, link in enumerate(links(first.pairing), 1) for edge in link}
    names = [f"{colour}{digits[edge]}" for edge, colour in enumerate(first.colours)]
    for tile in rotations(number):
        canvas = Canvas()
        put_outline(canvas, (0, 0))
        _put_names(canvas, (0, 0), names[-tile.rotation :] + names[: -tile.rotation])
        canvas.put(-7, -1, tile.name.rjust(3))
        row.paste(canvas, _HAND_SPACING * tile.rotation, 0)
    return row


def _put_names(canvas: Canvas, cell: Cell, names: Sequence[str]) -> None:
    column, row = text_centre(cell)
    for (dx, dy), name in zip(_NAME_SPOTS, names, strict=True):
        canvas.put(column + dx, row + dy, name, _INKS[name[0].upper()])


def _last_play(state: State, names: Sequence[str]) -> str:
    paths = state.layout.scoring_paths(state.last_play)
    total = sum(path.points for path in paths)
    return (
        f"The last play, marked *, scored {total} for {names[state.last_player]}:"
        f" {'; '.join(map(_reckoning, paths))}."
    )


def _reckoning(path: Path) -> str:
    kind = "loop" if path.closed else "path"
    text = f"{path.points} for a {COLOURS[path.colour]} {kind} of {len(path.segments)} segments"
    if crossings := path.crossings:
        text += f" with {counted(crossings, 'crossing')}"
    return text


def _open_paths(paths: Mapping[str, Path]) -> str:
    worth = [f"{name}={p.points}" for name, p in paths.items() if p.points > 1 and not p.closed]
    return f"Open paths worth more than 1 so far: {' '.join(worth)}" if worth else ""


def _supply(state: State, names: Sequence[str]) -> str:
    hands = ", ".join(f"{names[seat]} {len(state.hands[seat])}" for seat in state.seats)
    text = f"Tiles in the bag: {len(state.bag)}. In hand: {hands}."
    if state.passes:
        text += f" Passes in a row: {state.passes}; {len(state.seats)} end the game."
    return text
