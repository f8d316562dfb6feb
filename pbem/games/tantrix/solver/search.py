"""Counts a puzzle's solutions, or finds one.

A count takes each shape once, and divides its fittings by its rotational symmetry. From 13 tiles,
a search for one solution alternates with short scrambled ones. Both count steps, and not time.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from pbem.games.tantrix.layout import Layout
from pbem.games.tantrix.puzzles import Goal, Puzzle, unlaid
from pbem.games.tantrix.solver import walks
from pbem.games.tantrix.solver.effort import Effort, Exhausted, Probe
from pbem.games.tantrix.solver.fitting import Leaks, fittings
from pbem.games.tantrix.solver.pins import loops_through, pins_of
from pbem.games.tantrix.solver.shape import (
    Crossing,
    Turns,
    cells_enclosed,
    censuses,
    has_tree_skeleton,
    links_of,
    symmetry,
    trace,
)
from pbem.games.tantrix.solver.skeletons import tree_loops
from pbem.games.tantrix.solver.spares import completions
from pbem.games.tantrix.tiles import Tile, any_rotation
from pbem.games.verbs import Progress
from pbem.plurals import counted

_PROBE_STEPS = 2000
_FEWEST_TILES_TO_PROBE = 13  # with fewer, the whole search is short


class _Found(Exception):
    """Carries a probe's solution out through the full search, which it has interrupted."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout


class Search:
    """Tiles may be `laid` already only in a puzzle that `is_one_plain_loop`."""

    def __init__(self, puzzle: Puzzle, progress: Progress, laid: Layout | None = None) -> None:
        self.puzzle, self._progress, self._laid = puzzle, progress, laid or {}
        self.shapes_tried = 0
        # The shapes are those of the goal that is likely to have the fewest.
        self.goal = min(puzzle.goals, key=lambda goal: (not goal.closed, len(self._with(goal))))
        self.links = links_of(puzzle.numbers, self.goal.colour)
        self._spares = len(puzzle.numbers) - sum(self.links)
        self._pool = any_rotation(unlaid(puzzle, self._laid))
        self._pins = pins_of(puzzle, laid) if laid else None

        # Another goal's edge may point out of the shape only at a spare tile, or as a line's end.
        others = [goal for goal in puzzle.goals if goal != self.goal]
        on_shape = sum(len(self._with(goal) & self._with(self.goal)) for goal in others)
        leaks = sum(len(self._with(goal)) + (not goal.closed) for goal in others) - on_shape
        self._leaks = Leaks("".join(goal.colour for goal in others), 2 * leaks)
        self._least_contacts = on_shape - leaks

    def _with(self, goal: Goal) -> set[int]:
        return {number for number in self.puzzle.numbers if goal.colour in Tile(number).edges}

    def _report(self) -> None:
        self._progress(f"{counted(self.shapes_tried, 'shape')} tried")

    def count(self) -> tuple[int, Layout | None]:
        """The number of solutions that differ by more than a shift or a turn, and the first."""
        effort, total, first = Effort(self._report), 0, None
        for shape, symmetries in self._every_shape(effort):
            found = 0
            for layout in self._solutions_on(shape, effort):
                first, found = first or layout, found + 1
            total += found // symmetries
        return total, first

    def every_solution(self, effort: Effort | None = None) -> Iterator[Layout]:
        """On a symmetrical shape each comes more than once, turned."""
        effort = effort or Effort(self._report)
        for shape, _ in self._every_shape(effort):
            yield from self._solutions_on(shape, effort)

    def first(self) -> Layout | None:
        """The full search is slow to leave a bad start, so it takes turns with short probes.

        The probes find a large puzzle's solution, and only the full search can say there is none.
        """
        if len(self.puzzle.numbers) - len(self._laid) < _FEWEST_TILES_TO_PROBE:
            return next(self.every_solution(), None)
        seeds, reporting = count(), Effort(self._report)

        def probe() -> None:
            reporting.step(2 * _PROBE_STEPS)
            with suppress(Exhausted):
                self._probe(Probe(next(seeds), _PROBE_STEPS))

        try:
            return next(self.every_solution(Effort(probe, _PROBE_STEPS)), None)
        except _Found as found:
            return found.layout

    def _probe(self, probe: Probe) -> None:
        if self._pins:
            shapes = loops_through(self.puzzle, self._laid, self._pins, probe)
        else:
            shapes = (trace(turns) for turns in self._spellings(probe))
        for shape in shapes:
            for layout in self._solutions_on(shape, probe):
                raise _Found(layout)

    def _every_shape(self, effort: Effort) -> Iterator[tuple[list[Crossing], int]]:
        if self._pins:
            for shape in loops_through(self.puzzle, self._laid, self._pins, effort):
                yield shape, 1
        else:
            for turns in self._spellings(effort):
                if symmetries := symmetry(turns, self.goal.closed):
                    yield trace(turns), symmetries

    def _spellings(self, effort: Effort) -> Iterator[Turns]:
        if not self.goal.closed:
            yield from walks.lines(self.links, self._least_contacts, effort)
            return
        if censuses(self.links):
            yield from tree_loops(self.links, effort)
        if self._spares or self.puzzle.holes_allowed:
            for turns in walks.loops(self.links, effort):
                effort.step(len(turns))
                if not has_tree_skeleton(trace(turns)):
                    yield turns

    def _solutions_on(self, shape: list[Crossing], effort: Effort) -> Iterator[Layout]:
        if not self.puzzle.holes_allowed:
            effort.step(len(shape))
            if cells_enclosed(shape) > self._spares:
                return
        self.shapes_tried += 1
        for path in fittings(shape, self.goal.colour, self._pool, self._laid, self._leaks, effort):
            if self._spares or self._leaks.colours:
                yield from completions(self.puzzle, path, effort)
            else:
                yield path


def is_one_plain_loop(puzzle: Puzzle) -> bool:
    """Whether one loop with a tree skeleton must take in every tile."""
    goal, *others = puzzle.goals
    takes_all = sum(links_of(puzzle.numbers, goal.colour)) == len(puzzle.numbers)
    return goal.closed and takes_all and not others and not puzzle.holes_allowed
