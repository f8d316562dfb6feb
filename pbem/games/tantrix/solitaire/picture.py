"""A puzzle's picture."""

from collections.abc import Iterable

from pbem.drawing import Ink, Scene, Shape, Target
from pbem.games.grids.hexagons import centre, neighbours
from pbem.games.grids.paths import Cell
from pbem.games.tantrix.layout import clashes
from pbem.games.tantrix.picture import (
    Legend,
    draw_clash,
    draw_number,
    draw_rim,
    draw_space,
    draw_tiles,
    space_type,
)
from pbem.games.tantrix.puzzles import unlaid
from pbem.games.tantrix.solitaire.moves import Lay, State, Step, steps_with
from pbem.games.tantrix.solitaire.notation import names_on, write_move
from pbem.games.tantrix.tiles import Tile

_NUMBER_TYPE = 0.28


def draw_picture(state: State) -> Scene:
    layout, puzzle = state.layout, state.puzzle
    shapes, legend = draw_layout(state), Legend()
    legend.colours()
    aim = f"{state.name}: {puzzle.aim}"
    legend.say(f"{aim}, solved" if state.solved else aim)
    if state.over:
        return Scene(legend.under(shapes))
    size = space_type(layout)
    for cell, name in names_on(layout).items():
        shapes += draw_space(cell, name, size=size)
    size = space_type(layout, _NUMBER_TYPE)
    for cell, tile in layout.items():  # a step names a laid tile by its number
        shapes += draw_number(cell, tile, size)
    if layout:
        legend.say("Purple rim: just changed. ! is a clash.")
    in_hand, laid = unlaid(puzzle, layout), sorted(tile.number for tile in layout.values())
    for caption, numbers in (("In hand", in_hand), ("On the table", laid)):
        if numbers:
            legend.say(caption)
            legend.rotations(numbers)
    return Scene(legend.under(shapes), _targets(state))


def draw_layout(state: State) -> list[Shape]:
    layout = state.layout
    shapes = draw_tiles(layout)
    for cell in sorted(() if state.solved else state.changed):
        shapes += draw_rim(cell, Ink.PURPLE)
    for cell, edge in clashes(layout):
        shapes += draw_clash(cell, neighbours(cell)[edge])
    return shapes


def _targets(state: State) -> list[Target]:
    def target(cell: Cell, name: str, steps: Iterable[Step]) -> Target:
        return Target(centre(cell), 0.5, name, [write_move(state, (step,)) for step in steps])

    tiles = [Tile(number, turn) for number in state.puzzle.numbers for turn in range(6)]
    spaces = [
        target(cell, name, (Lay(cell, tile) for tile in tiles))
        for cell, name in names_on(state.layout).items()
    ]
    return spaces + [
        target(cell, str(tile.number), steps_with(state.puzzle, cell, tile))
        for cell, tile in state.layout.items()
    ]
