"""tantrix skeleton. The tree starts as one edge, and the letters grow it from that edge's tip."""

import re
from collections.abc import Sequence

from pbem.drawing import Block, Prose, table
from pbem.games.tantrix.analysis.figures import KEY, census, draw_loops
from pbem.games.tantrix.layout import holes
from pbem.games.tantrix.solver.reasons import described
from pbem.games.tantrix.solver.shape import Links, Turns, trace
from pbem.games.verbs import BadQuestion, Question, Report
from pbem.plurals import counted

_MOST_LETTERS = 300
_FORM = (
    "A skeleton starts as one edge. Then l adds an edge to the left and r one to the right, y adds"
    " both and follows the left, and a comma ends a branch and goes back to the last right edge"
    " left waiting. A number repeats the word that it starts. For example: 2lr yl,r"
)


def answer(question: Question) -> Report:
    loop = trace(_turns_round(_read_letters(question.words)))
    cells = {crossing.cell for crossing in loop}
    if len(cells) < len(loop):
        raise BadQuestion(
            "That skeleton comes too close to itself: its loop would cross one tile twice."
            " Four turns in a row to the same side are enough for that."
        )
    tiles, enclosed = census(loop), len(holes(cells))
    links = Links(straights=tiles[2], bends=tiles[1] + tiles[3], corners=tiles[0] + tiles[4])
    text = (
        f"The skeleton has {counted(len(loop) - 3, 'edge')}. Its loop has {len(loop)} tiles:"
        f" {described(links)}. It leaves {counted(enclosed, 'hole') if enclosed else 'no hole'}."
    )
    kinds = table([[f"T{kind}" for kind in range(5)], tiles])
    blocks: list[Block] = [Prose(text), kinds, draw_loops([loop]), Prose(KEY)]
    return Report(blocks, {**links._asdict(), "tiles": list(tiles), "holes": enclosed})


def _read_letters(words: Sequence[str]) -> str:
    letters = ""
    for word in words or [""]:
        match = re.fullmatch(r"([0-9]{0,3})([lry,]+)", word)
        if not match:
            raise BadQuestion(_FORM)
        if len(letters) + len(match[2]) * (times := int(match[1] or 1)) > _MOST_LETTERS:
            raise BadQuestion(f"A skeleton may have at most {_MOST_LETTERS} letters.")
        letters += match[2] * times
    return letters


def _turns_round(letters: str) -> Turns:
    unread = iter(letters)

    def headings(side: int) -> list[int]:
        """Round a branch that grows to the left of a step between two tiles, on this heading."""
        letter = next(unread, ",")
        left = headings(side - 1) if letter in "ly" else [side - 1]
        right = headings(side + 1) if letter in "ry" else [side + 1]
        return left + right

    steps = [*headings(2), 4, 6]  # the last two go round the first edge's other end
    if next(unread, None):
        raise BadQuestion(f"The skeleton goes on after its last branch has ended. {_FORM}")
    return tuple(after - before for before, after in zip([0, *steps], steps, strict=False))
