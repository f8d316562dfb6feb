"""What a puzzle asks for, the 33 that have names, and what is wrong with an attempt."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.games.grids.hexagons import neighbours
from pbem.games.tantrix.layout import Layout, clashes, holes, is_joined, paths
from pbem.games.tantrix.tiles import COLOURS, NUMBER_COLOURS
from pbem.plurals import counted


class Goal(NamedTuple):
    colour: str
    closed: bool = True

    def __str__(self) -> str:
        return f"{COLOURS[self.colour]} {'loop' if self.closed else 'line'}"


class Puzzle(NamedTuple):
    numbers: tuple[int, ...]
    goals: tuple[Goal, ...]
    holes_allowed: bool = False

    @property
    def aim(self) -> str:
        return " and ".join(f"one {goal}" for goal in self.goals)


PUZZLES = {
    **{
        f"discovery{last}": Puzzle(tuple(range(1, last + 1)), (Goal(NUMBER_COLOURS[last - 1]),))
        for last in range(3, 31)
    },
    "junior": Puzzle((3, 5, 8, 12, 14, 43, 46, 50, 52, 54), (Goal("B"),)),
    "student": Puzzle((19, 21, 24, 25, 29, 31, 32, 40, 41, 42), (Goal("G"),)),
    "professor": Puzzle((2, 11, 15, 17, 20, 30, 38, 39, 44, 45, 51, 56), (Goal("Y"), Goal("B"))),
    "master": Puzzle((18, 22, 23, 26, 27, 33, 34, 35, 36, 47, 53, 55), (Goal("G"),)),
    "genius": Puzzle(
        (1, 4, 6, 7, 9, 10, 13, 16, 28, 37, 48, 49), (Goal("R", False), Goal("B", False))
    ),
}
PUZZLE_NAMES = "discovery3 to discovery30, junior, student, professor, master or genius"


def spelt(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def unlaid(puzzle: Puzzle, layout: Layout) -> list[int]:
    laid = {tile.number for tile in layout.values()}
    return [number for number in puzzle.numbers if number not in laid]


def faults(puzzle: Puzzle, layout: Layout) -> Iterator[str]:
    """A sentence for each thing that keeps the layout from being a solution."""
    if len(layout) < len(puzzle.numbers):
        yield f"Still to lay: {spelt(unlaid(puzzle, layout))}."
    yield from clash_report(layout)
    for goal in puzzle.goals:
        found, colour = paths(layout, goal.colour), COLOURS[goal.colour]
        if len(found) > 1:
            yield f"The {colour} links are in {len(found)} pieces."
        elif found and found[0].closed != goal.closed:
            yield f"The {colour} path is {'not closed' if goal.closed else 'a loop, not a line'}."
    if not is_joined(layout):
        yield "The tiles are not all joined."
    if not puzzle.holes_allowed and (enclosed := holes(layout)):
        yield f"The tiles enclose {counted(len(enclosed), 'empty cell')}."


def clash_report(layout: Layout) -> list[str]:
    pairs = sorted(
        sorted((layout[cell].number, layout[neighbours(cell)[edge]].number))
        for cell, edge in clashes(layout)
    )
    named = ", ".join(f"{first} and {second}" for first, second in pairs)
    return [f"Edges clash between tiles {named}."] if pairs else []


def is_solution(puzzle: Puzzle, layout: Layout) -> bool:
    return next(faults(puzzle, layout), None) is None
