"""The game in ASCII."""

from collections.abc import Sequence

from pbem.drawing import Canvas, beside, stacked
from pbem.games.grids.hexagons import put_label
from pbem.games.interface import Diagram, Key
from pbem.games.tantrix.diagram import (
    KEY,
    SMALL_TILES,
    captioned,
    draw_layout,
    draw_rotations,
    small_tile,
)
from pbem.games.tantrix.layout import space_names
from pbem.games.tantrix.notation import write_moves
from pbem.games.tantrix.puzzles import spelt
from pbem.games.tantrix.tiles import COLOURS, Tile
from pbem.games.tantrix.turns import SEAT_COLOURS, State
from pbem.plurals import counted


def draw_diagram(state: State, names: Sequence[str]) -> Diagram:
    signs = {cell: "+" for _, cell in state.filled} | ({state.chosen: "*"} if state.chosen else {})
    board = draw_layout(state.table.layout, signs)
    if state.over:
        return Diagram(board, [Key(KEY), *_last_tiles(state, names), *_best_paths(state)])
    forced, barred = state.table.forced(), state.barred()
    for cell, name in space_names(state.table.spaces).items():
        text = f"[{name}]" if cell in forced else name
        put_label(board, cell, text)
        put_label(board, cell, "---" if cell in barred else "", line=1)
    if not state.table.layout:
        board = Canvas("The table is empty. Its one space is a.")
    key = f"{KEY} {SMALL_TILES}"
    if forced:
        key += " A space in [ ] is forced."
    if barred:
        key += " You may not play in a space with --- under it."
    notes = [*_last_tiles(state, names), _task(state, names), Key(key)]
    return Diagram(stacked(board, *_hands(state, names)), notes)


def seat_name(seat: int, names: Sequence[str]) -> str:
    return f"{names[seat]} ({COLOURS[SEAT_COLOURS[seat]]})"


def _hands(state: State, names: Sequence[str]) -> list[Canvas]:
    caption = f"The hand of {seat_name(state.mover, names)}, in rotations 1 to 6:"
    hands = [captioned(caption, draw_rotations(state.hands[state.mover]))]
    for seat in state.playing:
        if seat != state.mover and state.hands[seat]:
            tiles = (small_tile(Tile(number), str(number)) for number in state.hands[seat])
            hands.append(captioned(f"The hand of {seat_name(seat, names)}:", beside(*tiles)))
    return hands


def _last_tiles(state: State, names: Sequence[str]) -> list[str]:
    if not state.chosen:
        return []
    layout = state.table.layout
    note = f"The last move laid tile {layout[state.chosen].number}, marked *."
    if fills := [f"{layout[cell].number} for {names[seat]}" for seat, cell in state.filled]:
        note += f" Then the server laid the forced tiles, marked +: {', '.join(fills)}."
    return [Key(note)]


def _task(state: State, names: Sequence[str]) -> str:
    if state.bag:
        bag = f"The bag holds {counted(len(state.bag), 'tile')}."
    else:
        bag = "The bag is empty, so the three restrictions are lifted."
    mover = names[state.mover]
    if fills := write_moves(state, state.fills()):
        when = "to finish the turn" if state.free_tile_laid else "before the free tile"
        return f"{bag} {mover} must fill a forced space {when}, with one of: {fills}"
    return f"{bag} {mover} lays a free tile: give its number, a space and a rotation."


def _best_paths(state: State) -> list[str]:
    notes = []
    for seat in state.playing:
        path, colour = state.best_path(seat), COLOURS[SEAT_COLOURS[seat]]
        if numbers := spelt([state.table.layout[cell].number for cell in path.cells]):
            kind = "loop" if path.closed else "line"
            notes.append(f"The best {colour} path scores {path.score}: the {kind} {numbers}.")
    return notes
