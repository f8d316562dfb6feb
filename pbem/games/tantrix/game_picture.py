"""The game's picture."""

from collections.abc import Sequence

from pbem.drawing import Ink, Scene, Shape, Target
from pbem.games.grids.hexagons import centre
from pbem.games.tantrix.game_diagram import seat_name
from pbem.games.tantrix.layout import space_names
from pbem.games.tantrix.notation import write_move
from pbem.games.tantrix.picture import (
    SPACE_TYPE,
    Legend,
    draw_rim,
    draw_space,
    draw_tile,
    draw_tiles,
    space_type,
)
from pbem.games.tantrix.turns import SEAT_COLOURS, State
from pbem.plurals import counted


def draw_picture(state: State, names: Sequence[str]) -> Scene:
    legend = Legend()
    legend.colours()
    if state.over:
        legend.say("The best path of each player is drawn wide.")
        for seat in state.playing:
            legend.say(f"{seat_name(seat, names)}: {state.best_path(seat).score}")
        return Scene(legend.under(draw_table(state)))
    size = space_type(state.table.layout)
    shapes, moves = draw_table(state) + draw_spaces(state, size), state.moves()
    targets = [
        Target(centre(cell), 0.5, name, here)
        for cell, name in space_names(state.table.spaces).items()
        if (here := [write_move(state, move) for move in moves if move.cell == cell])
    ]
    if state.chosen:
        legend.say("Purple: new. Orange: forced. Grey: barred.")
    legend.say(f"{seat_name(state.mover, names)} to move; {counted(len(state.bag), 'tile')} in bag")
    legend.rotations(state.hands[state.mover])
    for seat in state.playing:
        if seat != state.mover and state.hands[seat]:
            legend.hand(seat_name(seat, names), state.hands[seat])
    return Scene(legend.under(shapes), targets)


def draw_table(state: State) -> list[Shape]:
    tiles = _final_tiles(state) if state.over else draw_tiles(state.table.layout)
    return tiles + _last_tiles(state)


def draw_spaces(state: State, size: float = SPACE_TYPE) -> list[Shape]:
    forced, barred, shapes = state.table.forced(), state.barred(), []
    for cell, name in space_names(() if state.over else state.table.spaces).items():
        if cell in barred:
            shapes += draw_space(cell, name, Ink.FAINT, Ink.GREY, size)
        else:
            shapes += draw_space(cell, name, Ink.ORANGE if cell in forced else Ink.WHITE, size=size)
    return shapes


def _last_tiles(state: State) -> list[Shape]:
    cells = [*state.earlier, state.chosen, *(cell for _, cell in state.filled)]
    return [shape for cell in cells if cell for shape in draw_rim(cell, Ink.PURPLE)]


def _final_tiles(state: State) -> list[Shape]:
    best = {SEAT_COLOURS[seat]: state.best_path(seat).cells for seat in state.playing}
    shapes: list[Shape] = []
    for cell, tile in state.table.layout.items():
        thin = "".join(colour for colour in SEAT_COLOURS if cell not in best.get(colour, ()))
        shapes += draw_tile(cell, tile, thin)
    return shapes
