"""tantrix solve."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pbem.drawing import Block, Figure, Prose, Scene, Verbatim
from pbem.games.tantrix.diagram import KEY, draw_layout
from pbem.games.tantrix.layout import Layout
from pbem.games.tantrix.picture import Legend, draw_tiles
from pbem.games.tantrix.puzzles import PUZZLE_NAMES, PUZZLES, Goal, Puzzle, spelt
from pbem.games.tantrix.solitaire.notation import write_layout
from pbem.games.tantrix.solver.reasons import reason_after, reason_at_once
from pbem.games.tantrix.solver.search import Search
from pbem.games.tantrix.tiles import NUMBERS
from pbem.games.verbs import BadQuestion, Progress, Question, Report
from pbem.plurals import counted

_FORMS = f"Give a puzzle's name ({PUZZLE_NAMES}), or a goal and tiles, such as: -loop=red 1-7 9 12."


class Asked(NamedTuple):
    puzzle: Puzzle
    counting: bool
    by_name: bool  # so it can be played in tantrixpuzzle


def read_question(question: Question) -> Asked:
    return Asked(_read_puzzle(question), "count" in question.options, question.words[0] in PUZZLES)


def answer(asked: Asked, progress: Progress) -> Report:
    puzzle, counting, by_name = asked
    rule = "holes allowed" if puzzle.holes_allowed else "no holes"
    blocks: list[Block] = [Prose(f"Tiles {spelt(puzzle.numbers)}: {puzzle.aim}, {rule}.")]
    count, layout = 0, None
    if not (reason := reason_at_once(puzzle)):
        progress("Finding shapes")
        search = Search(puzzle, progress)
        count, layout = search.count() if counting else (0, search.first())
        reason = None if layout else reason_after(search)
    data: dict[str, Any] = {"count": count} if counting else {}
    if not layout:
        blocks.append(Prose(f"There is no solution. {reason}"))
        return Report(blocks, data | {"solution": None, "move": None, "reason": reason})
    if counting:
        total = counted(count, "solution")
        blocks.append(Prose(f"{total}, if a shifted or turned one is the same and a mirrored not."))
    move = write_layout(layout)
    blocks += [Figure(draw_layout(layout, {}), lambda: _scene(layout)), Prose(KEY)]
    if by_name:
        blocks += [Prose("As one move of tantrixpuzzle:"), Verbatim(f"    {move}")]
    solution = [
        {"tile": tile.number, "q": q, "r": r, "edges": tile.edges}
        for (q, r), tile in sorted(layout.items(), key=lambda item: item[1])
    ]
    return Report(blocks, data | {"solution": solution, "move": move, "reason": None})


def _scene(layout: Layout) -> Scene:
    legend = Legend()
    legend.colours()
    return Scene(legend.under(draw_tiles(layout)))


def _read_puzzle(question: Question) -> Puzzle:
    words, options = question.words, question.options
    goals = tuple(
        Goal(name[0].upper(), closed=kind == "loop")
        for kind in ("loop", "line")
        if kind in options
        for name in options[kind].split(",")
    )
    if len({goal.colour for goal in goals}) < len(goals):
        raise BadQuestion("One colour cannot be both a loop and a line.")
    if len(words) == 1 and words[0] in PUZZLES:
        named = PUZZLES[words[0]]
        return Puzzle(named.numbers, goals or named.goals, "holes" in options)
    numbers = _read_tiles(words)
    if not goals:
        raise BadQuestion(f"Those tiles need a goal, with -loop= or -line=. {_FORMS}")
    return Puzzle(numbers, goals, "holes" in options)


def _read_tiles(words: Sequence[str]) -> tuple[int, ...]:
    numbers: list[int] = []
    for word in " ".join(words).replace(",", " ").split() or [""]:
        match = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", word)
        if not match:
            raise BadQuestion(_FORMS)
        first, last = int(match[1]), int(match[2] or match[1])
        if first not in NUMBERS or last not in NUMBERS or first > last:
            raise BadQuestion("Tiles are numbered from 1 to 56, and a range runs upwards: 1-10.")
        numbers += range(first, last + 1)
    if len(set(numbers)) < len(numbers):
        raise BadQuestion("A tile is named twice, and a set has only one of each.")
    return tuple(sorted(numbers))
