"""tantrix shapes."""

import re
from collections import Counter
from collections.abc import Iterator

from pbem.drawing import Block, Prose, table
from pbem.games.tantrix.analysis.figures import KEY, Loop, census, draw_loops
from pbem.games.tantrix.solver.effort import Effort
from pbem.games.tantrix.solver.reasons import described, why_no_loop
from pbem.games.tantrix.solver.shape import Links, cells_enclosed, censuses, symmetry, trace
from pbem.games.tantrix.solver.skeletons import tree_loops
from pbem.games.tantrix.tiles import NUMBERS
from pbem.games.verbs import BadQuestion, Progress, Question, Report
from pbem.plurals import counted

_MOST_DRAWN = 12


def answer(links: Links, progress: Progress) -> Report:
    if reason := why_no_loop(links, may_enclose=False):
        text = f"No loop without a hole has {described(links)}. {reason}"
        return Report([Prose(text)], {"count": 0, "with_holes": 0, "table": []})
    progress("Finding shapes")
    found: Counter[tuple[int, ...]] = Counter()
    drawn: list[Loop] = []
    with_holes = 0
    effort = Effort(lambda: progress(f"{counted(found.total(), 'shape')} so far"))
    for loop in _each_once(links, effort):
        if cells_enclosed(loop):
            with_holes += 1
        else:
            found[census(loop)] += 1
            if len(drawn) < _MOST_DRAWN:
                drawn.append(loop)

    total, rows = found.total(), [(*row, found[row]) for row in censuses(links)]
    text = f"{described(links)} make {counted(total, 'shape')} of loop. Mirror images differ."
    if with_holes:
        text += f" Not counted: {with_holes:,} with a tree skeleton but a hole on the outer side."
    heading = ("P = T0", "T1", "T2", "T3", "T4", "Shapes")
    blocks: list[Block] = [Prose(text), table([heading, *rows])]
    if drawn:
        some = f"These are the first {len(drawn)}. " if total > len(drawn) else ""
        blocks += [draw_loops(drawn), Prose(some + KEY)]
    listed = [{"tiles": list(row[:5]), "count": row[5]} for row in rows]
    return Report(blocks, {"count": total, "with_holes": with_holes, "table": listed})


def _each_once(links: Links, effort: Effort) -> Iterator[Loop]:
    for turns in tree_loops(links, effort):
        if symmetry(turns, closed=True):
            effort.step(2 * len(turns))
            yield trace(turns)


def read_links(question: Question) -> Links:
    if not re.fullmatch(r"[0-9]{1,2} [0-9]{1,2} [0-9]{1,2}", " ".join(question.words)):
        raise BadQuestion("Give the numbers of corners, bends and straights, such as: 2 4 1.")
    corners, bends, straights = map(int, question.words)
    if corners + bends + straights > len(NUMBERS):
        raise BadQuestion("A loop may have at most 56 links, as many as there are tiles.")
    return Links(straights, bends, corners)
