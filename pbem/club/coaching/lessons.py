"""A game's lessons as exercises."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pbem.club.boards import turns
from pbem.club.coaching.exercises import Attempt, Exercise, Result, Verdict, set_up
from pbem.club.letters.captions import happened_line
from pbem.club.model.position import Position, practice_board
from pbem.errors import Code, Refusal, Remedy
from pbem.games.lessons import Lesson, is_right, lessons_of, refutation
from pbem.games.registry import AnyGame


def attempt(game: AnyGame, id: str | None, moves: Sequence[str]) -> Attempt:
    """The first lesson, if none is named. A solved one leads on to the next."""
    number = _number(game, id or "1")
    asked = exercise(game, number)
    if not moves:
        return Attempt(asked, None, asked)
    if len(moves) > 1:
        problem = Refusal(Code.BAD_ARGUMENT, "A lesson takes one move, with no spaces in it.")
        return Attempt(asked, None, asked, problem)
    try:
        move = turns.read_move(asked.position, moves[0])
    except Refusal as error:
        return Attempt(asked, None, asked, error)
    verdict = _verdict(lessons_of(game)[number - 1], asked.position, move)
    if verdict.result == Result.WRONG:
        return Attempt(asked, verdict, asked)
    return Attempt(asked, verdict, exercise(game, number + 1) if asked.skip_to else None)


def _number(game: AnyGame, id: str) -> int:
    count = len(lessons_of(game))
    if not count:
        rules = Remedy("For its rules", f"{game.name} help")
        raise Refusal(Code.UNKNOWN_TOPIC, f"{game.title} has no lessons.", remedy=rules)
    if id not in map(str, range(1, count + 1)):
        first = Remedy("To begin", f"{game.name} lesson 1")
        raise Refusal(Code.UNKNOWN_TOPIC, f"{game.title} has lessons 1 to {count}.", remedy=first)
    return int(id)


@cache
def exercise(game: AnyGame, number: int) -> Exercise:
    lessons = lessons_of(game)
    lesson = lessons[number - 1]
    seats = ["robot"] * (lesson.players or game.players[0])
    start = practice_board(game, seats, {**lesson.options}, lesson.seed)
    position = set_up(start, lesson.moves.split(), "learner")
    return Exercise(
        "lesson",
        str(number),
        f"{game.title} lesson {number} of {len(lessons)}: {lesson.title}",
        position,
        [lesson.text],
        lesson.task,
        typing=lesson.typing,
        letters=lesson.letters,
        tapping=lesson.tapping,
        hint=_hint(lesson, position),
        skip_to=str(number + 1) if number < len(lessons) else "",
    )


def _hint(lesson: Lesson, position: Position) -> str:
    if lesson.hint or lesson.answers:
        return lesson.hint or lesson.answers[0]
    game, state = position.game, position.state
    moves = (move for move in game.legal_moves(state) if is_right(game, lesson, state, move))
    return next((game.write_move(state, move) for move in moves), "")


def _verdict(lesson: Lesson, position: Position, move: Any) -> Verdict:
    game, state = position.game, position.state
    spelling, after = game.write_move(state, move), position.after_move(move)
    sentences = [happened_line(after, position.mover)]
    if is_right(game, lesson, state, move):
        return Verdict(Result.SOLVED, spelling, after, [f"Right. {sentences[0]}", lesson.right])
    if (reply := refutation(game, lesson, state, move)) is not None:
        after = after.after_move(reply)
        sentences.append(f"Then {happened_line(after, position.mover)}")
    if after.ending:
        sentences.append(after.ending.reason)
        if after.winners and position.mover not in after.winners:
            sentences.append("So you lose.")
    return Verdict(
        Result.WRONG, spelling, after, [" ".join(["Not quite.", *sentences]), lesson.wrong]
    )
