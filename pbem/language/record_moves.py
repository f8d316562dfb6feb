"""Picks the moves out of the lines of one record."""

from typing import NamedTuple

from pbem.errors import Code, Refusal
from pbem.games.registry import AnyGame
from pbem.language.kinds import Numbered
from pbem.language.record_lines import (
    EVENT,
    Line,
    Word,
    closing_word,
    is_prose,
    is_step,
    opening_number,
)


class Moves(NamedTuple):
    steps: list[Numbered]  # each move with its number, and other events without
    closing: str  # such as "resigns"
    skipped: set[int]  # the lines on which words were passed over


class _Placed(NamedTuple):
    word: Word
    line: int


def read_moves(game: AnyGame, lines: list[Line], seats: int) -> Moves:
    """`lines` begin with the first that has a move."""
    if lines and opening_number(game, lines[0].words) is not None:
        words, skipped = _numbered_words(game, lines)
    else:
        words, skipped = _plain_words(game, lines)
    end = next(
        (
            at
            for at, (word, _) in enumerate(words)
            if closing_word(word) and not is_step(game, word)
        ),
        len(words),
    )
    steps = _steps(words[:end], seats, skipped)
    if any(isinstance(word, str) and game.looks_like_move(word) for word, _ in words[end:]):
        count = sum(step.number is not None for step in steps)
        raise Refusal(Code.BAD_RECORD, f"After move {count} the record ends, and then goes on.")
    closing = filter(None, (closing_word(word) for word, _ in words[end : end + 4]))
    return Moves(steps, " ".join(closing), skipped)


def _plain_words(game: AnyGame, lines: list[Line]) -> tuple[list[_Placed], set[int]]:
    """Without numbers, a misspelt move looks like prose. So only whole lines below are skipped."""
    words, skipped = list[_Placed](), set[int]()
    for line in lines:
        if words and 2 * sum(is_prose(game, word) for word in line.words) > len(line.words):
            skipped.add(line.number)
        elif skipped and any(is_step(game, word) for word in line.words):
            raise Refusal(
                Code.BAD_RECORD,
                f"Line {min(skipped)} stands among the moves, and is none. Number the moves, or"
                " put a semicolon before it.",
            )
        else:
            words += [_Placed(word, line.number) for word in line.words]
    return words, skipped


def _numbered_words(game: AnyGame, lines: list[Line]) -> tuple[list[_Placed], set[int]]:
    """Prose runs to the next number that is due, on a line of moves."""
    words, skipped, last, in_prose = list[_Placed](), set[int](), 0, False
    for line in lines:
        number = opening_number(game, line.words)
        if any(is_prose(game, word) for word in line.words):
            is_misspelt = len(line.words) == 2 and not in_prose
            if number is None or (number != last + 1 and words and not is_misspelt):
                skipped.add(line.number)
                in_prose = True
                continue
        if number is not None:
            in_prose = False
        for at, word in enumerate(line.words):
            if in_prose and number is not None and word == last + 1:
                in_prose = not any(is_step(game, each) for each in line.words[at + 1 : at + 2])
            elif is_prose(game, word) and not (words and isinstance(words[-1].word, int)):
                in_prose = True
            if in_prose:
                skipped.add(line.number)
            else:
                words.append(_Placed(word, line.number))
                last = word if isinstance(word, int) else last
    return words, skipped


def _steps(words: list[_Placed], seats: int, skipped: set[int]) -> list[Numbered]:
    """A number stands for one move, or for one of each seat. Any more under it are skipped."""
    span = _moves_to_a_number(words, seats)
    steps, count, number = list[Numbered](), 0, None
    for word, line in words:
        if isinstance(word, int):
            is_resumed = span > 1 and word == number  # as in: 2. a {comment} 2... b
            if (word - 1) * span != count and not is_resumed:
                raise Refusal(
                    Code.BAD_RECORD,
                    f"Move {count + 1} has the number {word}, so a move is missing or doubled.",
                )
            number = word
        elif EVENT.fullmatch(word):
            steps.append(Numbered(word, None))
        elif number is not None and count >= number * span:
            skipped.add(line)
        else:
            count += 1
            steps.append(Numbered(word, count))
    return steps


def _moves_to_a_number(words: list[_Placed], seats: int) -> int:
    """By how many come before the number 2. With no such number, all belong to the first."""
    count = 0
    for word, _ in words:
        if isinstance(word, int) and word > 1:
            return seats if count == seats else 1
        if isinstance(word, str) and not EVENT.fullmatch(word):
            count += 1
    return max(1, count)
