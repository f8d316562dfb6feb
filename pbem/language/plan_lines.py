"""Lines of text that are about secret moves: `if a8 then b1`, `queue b1`, `preview a7`."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.games.registry import AnyGame
from pbem.language.move_words import bare_words, move_words, without_move_numbers
from pbem.language.phrases import without_courtesy

_SECRET_VERBS = ("queue", "qmove", "preview", "prev", "submit")
_LINKS = ("then", "->", ">", "→", "-")


class PlanLines(NamedTuple):
    plans: list[str]  # `if` or `queue`, and then moves
    unclear: list[str]  # about secret moves too, but not in that form
    rest: list[str]


def split_plans(game: AnyGame, lines: Sequence[str]) -> PlanLines:
    found = PlanLines([], [], [])
    for line in _joined(game, lines):
        unnumbered = without_move_numbers(game, line)
        words, moves = bare_words(unnumbered, game), move_words(game, unnumbered)
        verb, *others = without_courtesy(words) if moves else words or [""]
        is_exact = moves and [word for word in others if word not in _LINKS] == moves
        if is_exact and verb in ("if", "queue", "qmove") and not line.endswith("?"):
            found.plans.append(" ".join(["if" if verb == "if" else "queue", *moves]))
        elif (verb in _SECRET_VERBS and moves) or ("if" in words[:3] and len(moves) > 1):
            found.unclear.append(line)
        else:
            found.rest.append(line)
    return found


def _joined(game: AnyGame, lines: Sequence[str]) -> list[str]:
    """A conditional may go on over several lines."""
    joined: list[list[str]] = []
    is_open = False
    for line in lines:
        words = bare_words(line, game)
        goes_on = words and all(word in _LINKS or game.looks_like_move(word) for word in words)
        if is_open and (words[:1] == ["then"] or (goes_on and _lacks_answer(game, joined[-1]))):
            joined[-1].append(line)
        else:
            joined.append([line])
            is_open = words[:1] == ["if"]
    return [" ".join(parts) for parts in joined]


def _lacks_answer(game: AnyGame, parts: list[str]) -> bool:
    """Or its last line was so long that it has been wrapped."""
    return len(parts[-1]) > 60 or len(move_words(game, " ".join(parts[-2:]))) % 2 == 1
