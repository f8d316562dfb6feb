"""Checks a game's lessons against its rules."""

from typing import Any

from pbem.errors import Refusal
from pbem.games import Setup
from pbem.games.lessons import Aim, Lesson, is_right, lessons_of, meets_aim
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame
from pbem.language.options import read_options
from pbem.testing.breaches import Breach, faults_as_breaches, require


def check_lessons(game: AnyGame) -> None:
    try:
        lessons = lessons_of(game)
    except Refusal as error:
        raise Breach(str(error)) from None
    for lesson in lessons:
        check_lesson(game, lesson)


def check_lesson(game: AnyGame, lesson: Lesson) -> None:
    """It replays, the rules bear out its answers, and a wrong one has words of its own."""
    try:
        with faults_as_breaches():
            _check(game, lesson)
    except Breach as breach:
        where = f"In the lesson [{lesson.name}] of lessons.toml"
        raise Breach(breach.advice, where=where) from breach.__cause__


def _check(game: AnyGame, lesson: Lesson) -> None:
    players = lesson.players or game.players[0]
    try:
        options = read_options(spell_options(lesson.options), game.options)
        state = game.start(Setup(players, options, lesson.seed, game.rules_version))
    except Refusal as error:
        raise Breach(f"Its options are wrong: {error}") from None
    require(options == lesson.options, f"Its options must be given as {options}.")
    for text in lesson.moves.split():
        state = game.play(state, _read(game, state, text))
        require(not game.outcome(state), f"The game is over after {text}, so nothing can be asked.")
    for text in filter(None, [*lesson.answers, lesson.hint]):
        move = _read(game, state, text)
        spelling = game.write_move(state, move)
        require(spelling == text, f"{text} is not spelt so. Write {spelling}.")
        require(meets_aim(game, lesson, state, move), f"{text} misses the aim {lesson.aim!s}.")
        require(is_right(game, lesson, state, move), f"The hint {text} is no answer.")
    verdicts = {is_right(game, lesson, state, move) for move in game.legal_moves(state)}
    require(
        True in verdicts or lesson.hint or lesson.answers,
        f"With the aim {lesson.aim!s}, no move is right. Change its moves or its aim.",
    )
    if lesson.aim != Aim.MOVE or lesson.answers:
        require(False in verdicts, "With that aim, no move is wrong. Change its moves or its aim.")
        require(lesson.wrong, "It says nothing of a wrong move. Add the key wrong.")


def _read(game: AnyGame, state: Any, text: str) -> Any:
    try:
        return game.read_typed(state, text)
    except Refusal as error:
        raise Breach(f"Its move {text} is refused: {error}") from None
