"""Every move that wins at once. It is slower than `threats`, but misses none."""

from collections.abc import Iterator
from functools import cache, lru_cache

from pbem.games.trax.layout import Move
from pbem.games.trax.sketch import AROUND, ROW, Sketch, SketchRules, cell_at, exits
from pbem.games.trax.tile import Ends, fitting, forced_by
from pbem.games.trax.wins import SHORTEST_LINE

_SMALLEST_LOOP = 4  # tiles
_place = lru_cache(maxsize=5000)(cell_at)


def leaves_harmless_reply(rules: SketchRules, state: Sketch) -> bool:
    """Whether, after any move, the other side surely has one that does not lose at once.

    It is enough that a row or column can still be added. Above the top row's first tile, there
    is always a tile that forces none and does not finish the other side's line.
    """
    return min(state.box.width, state.box.height) + 1 < rules.limit


def winning_moves(rules: SketchRules, state: Sketch) -> Iterator[Move]:
    """Only the moves whose tiles lie where they could finish a track are played out."""
    ends, far = state.ends, state.far[state.mover]
    may_line = rules.lines_win and state.box.longer_side + 1 >= SHORTEST_LINE
    at = ends.get
    for cell, entering in ends.items():
        around = at(cell - ROW, 0), at(cell + 1, 0), at(cell + ROW, 0), at(cell - 1, 0)
        if may_line and cell in far and _may_span(far, [cell]):
            signs = list(fitting(entering))
        else:
            signs = []
            for sign in _forcing_signs(entering, around):
                laid = _cells_laid(ends, cell, sign)
                if _may_loop(far, laid) or (may_line and _may_span(far, laid)):
                    signs.append(sign)
        for sign in signs:
            move = Move(cell_at(cell), sign)
            if (after := rules.attempt(state, move)) and after.winner == state.mover:
                yield move


def _may_loop(far: dict[int, int], laid: list[int]) -> bool:
    """A loop takes in both ends of some track, or is made of new tiles alone."""
    without_an_end = 0
    for cell in laid:
        if cell not in far:
            without_an_end += 1
        elif far[cell] in laid:
            return True
    return without_an_end >= _SMALLEST_LOOP


def _may_span(far: dict[int, int], laid: list[int]) -> bool:
    """Each end of a line is beside a new tile, or is the far end of a track that one takes in."""
    places = [_place(cell) for cell in (*laid, *(far[each] for each in laid if each in far))]
    columns, rows = [x for x, _ in places], [y for _, y in places]
    return max(max(columns) - min(columns), max(rows) - min(rows)) + 1 >= SHORTEST_LINE


@cache
def _forcing_signs(entering: Ends, around: tuple[Ends, ...]) -> list[str]:
    beside = dict(zip(AROUND, around, strict=True))
    return [
        sign
        for sign in fitting(entering)
        if any(forced_by(beside[step] | end) for _, step, end, _ in exits(entering, sign)[1])
    ]


def _cells_laid(ends: dict[int, Ends], first: int, sign: str) -> list[int]:
    """By a move and the tiles that it forces. It stops short if the move is illegal."""
    ends, laid = ends.copy(), [first]
    for cell in laid:  # which grows as tiles are forced
        for _, step, end, _ in exits(ends[cell], sign)[1]:
            reached = cell + step
            ends[reached] = entering = ends.get(reached, 0) | end
            if entering != end:
                if not fitting(entering):
                    return laid
                if forced_by(entering) and reached not in laid:
                    laid.append(reached)
        sign = ""
    return laid
