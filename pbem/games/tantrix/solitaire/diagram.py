"""A puzzle in ASCII."""

from pbem.drawing import Canvas, stacked
from pbem.games.grids.hexagons import put_label
from pbem.games.interface import Diagram, Key
from pbem.games.tantrix.diagram import KEY, SMALL_TILES, captioned, draw_layout, draw_rotations
from pbem.games.tantrix.puzzles import faults, unlaid
from pbem.games.tantrix.solitaire.moves import State
from pbem.games.tantrix.solitaire.notation import names_on

_STEPS = (
    "Steps: 5c2 puts tile 5 in space c in rotation 2, and 5/7ne2 puts it north-east of tile 7. 5t2"
    " turns it, 5x7 swaps two tiles, and 5x lifts one. Join steps with commas."
)


def draw_diagram(state: State) -> Diagram:
    layout, puzzle = state.layout, state.puzzle
    board = draw_layout(layout, dict.fromkeys(state.changed, "*"))
    key = f"{KEY} * marks what the last move changed." if state.changed else KEY
    aim = f"The aim of {state.name} is {puzzle.aim}, with all edges matching and no holes."
    report = " ".join([aim, *faults(puzzle, layout)])
    if state.over:
        return Diagram(board, [report, Key(key)])
    for cell, name in names_on(layout).items():
        put_label(board, cell, name)
    parts = [board if layout else Canvas("The table is empty. Its one space is a.")]
    in_hand, laid = unlaid(puzzle, layout), sorted(tile.number for tile in layout.values())
    for caption, numbers in (("In hand", in_hand), ("On the table", laid)):
        if numbers:
            parts.append(captioned(f"{caption}, in rotations 1 to 6:", draw_rotations(numbers)))
    return Diagram(stacked(*parts), [report, _STEPS, Key(f"{key} {SMALL_TILES}")])
