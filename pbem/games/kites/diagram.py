"""Kites in ASCII: the tiling near the play, and a table of the playable tiles."""

from collections.abc import Sequence
from itertools import zip_longest

from pbem.drawing import Canvas, Ink, stacked
from pbem.drawing.canvas import PAGE_WIDTH
from pbem.games import Diagram
from pbem.games.kites.colouring import COLOUR_NAMES, SIDES, State
from pbem.games.kites.stencil import Cell, cell, stencil
from pbem.games.kites.window import tiles_in_view

INKS = {"r": Ink.RED, "y": Ink.YELLOW, "g": Ink.GREEN}

_TRAPPED = "#"
_FORK = ":"  # where two shallow edges, one marked ' and one marked ., part from a corner
_WINDOW = (PAGE_WIDTH - 1, 56)


def draw_diagram(state: State, names: Sequence[str]) -> Diagram:
    shown = tiles_in_view(state, cell, _WINDOW)
    parts = [draw_tiling(state, shown), _legend(state)]
    if state.colours and not state.over:
        parts.append(_playable_table(state, set(shown)))
    return Diagram(stacked(*parts), _notes(state, names, shown))


def draw_tiling(state: State, shown: Sequence[int]) -> Canvas:
    edges: dict[Cell, str] = {}
    marks = []
    for number in shown:
        tip, heading, is_kite = state.board.tiles[number]
        x, y = cell(tip)
        outline, label, filling = stencil(heading, is_kite, len(str(number)))
        for column, row, mark in outline:
            at = x + column, y + row
            edges[at] = mark if edges.get(at, mark) == mark else _FORK
        fill, ink = _filling(state, number)
        marks += [(x + column, y + row, fill, ink) for column, row in filling]
        marks.append((x + label[0], y + label[1], str(number), ink))
    canvas = Canvas()
    for (column, row), mark in edges.items():
        canvas.put(column, row, mark)
    for column, row, text, ink in marks:
        canvas.put(column, row, text, ink)
    return canvas


def name_tiles(numbers: Sequence[int]) -> str:
    *most, last = map(str, numbers)
    return f"tiles {', '.join(most)} and {last}" if most else f"tile {last}"


def _filling(state: State, number: int) -> tuple[str, Ink | None]:
    if colour := state.colours.get(number):
        return colour.upper() if number == state.last else colour, INKS[colour]
    return (_TRAPPED, Ink.BLUE) if number in state.trapped else ("", None)


def _legend(state: State) -> Canvas:
    keys = [(colour, name, INKS[colour]) for colour, name in COLOUR_NAMES.items()]
    if state.capture or state.trapped:
        keys.append((_TRAPPED, "captured" if state.capture else "trapped", Ink.BLUE))
    legend = Canvas()
    for mark, name, ink in keys:
        legend.put(legend.width and legend.width + 3, 0, f"{mark * 3} {name}", ink)
    legend.put(legend.width + 3, 0, "+ corner")
    return legend


def _playable_table(state: State, shown: set[int]) -> Canvas:
    """Two tables side by side, if there are many rows and they fit."""
    rows = [["Tile", "May be", "Neighbours"]]
    for number, allowed in sorted(state.playable.items()):
        around = [
            f"{_TRAPPED if other in state.trapped else state.colours.get(other, '')}{other}"
            for other in state.board.neighbours[number]
        ]
        label = str(number) if number in shown else f"{number}*"
        rows.append([label, " ".join(allowed), " ".join(around)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    heading, *lines = ["  ".join(map(str.ljust, row, widths)) for row in rows]
    if len(lines) > 8 and 2 * len(heading) + 3 <= PAGE_WIDTH:
        half = (len(lines) + 1) // 2
        pairs = zip_longest([heading, *lines[:half]], [heading, *lines[half:]], fillvalue="")
        heading, *lines = [f"{left} | {right}" for left, right in pairs]
    if not shown.issuperset(state.playable):
        lines.append("* outside the part drawn")
    return Canvas("\n".join(["Playable tiles:", heading, *lines]))


def _notes(state: State, names: Sequence[str], shown: Sequence[int]) -> list[str]:
    count = len(state.board.tiles)
    if last := state.last:
        where = "in capitals" if last in shown else "outside the part drawn"
        facts = [
            f"The last tile coloured is {last} ({COLOUR_NAMES[state.colours[last]]}, {where})."
        ]
    else:
        facts = [f"Every tile, from 1 to {count}, is playable in any colour."]
    if len(shown) < count:
        part = "near the play" if last else "in the middle"
        facts.append(f"Of the {count} tiles, the {len(shown)} {part} are drawn.")
    if state.board.expands and not state.over:
        facts.append("The tiling grows as play nears its rim.")
    notes = [" ".join(facts)]
    if state.capture:
        notes += _captures(state, names)
    elif state.over:
        notes += [_explain_trap(state, number) for number in state.just_trapped]
    return notes


def _captures(state: State, names: Sequence[str]) -> list[str]:
    notes = []
    for seat, side in enumerate(SIDES):
        if taken := sorted(number for number, captor in state.trapped.items() if captor == seat):
            notes.append(f"{names[seat]} ({side}) has captured {name_tiles(taken)}.")
    if state.goal and not state.over:
        notes.append(f"The first to capture {state.goal} wins.")
    paragraphs = [" ".join(notes)] if notes else []
    if state.just_trapped and not state.over:
        paragraphs.append(
            f"Having just captured {name_tiles(state.just_trapped)}, {names[state.mover]} may"
            " move again, or send pass as the move."
        )
    return paragraphs


def _explain_trap(state: State, number: int) -> str:
    around = {state.colours.get(other): other for other in state.board.neighbours[number]}
    red, yellow, green = (f"{name} {around[colour]}" for colour, name in COLOUR_NAMES.items())
    return f"Tile {number} is trapped between {red}, {yellow} and {green}."
