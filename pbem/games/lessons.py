"""A game's lessons, which are data in its folder, and how the rules judge an answer to one."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from pbem.errors import Code, Refusal
from pbem.games.options import Options
from pbem.games.registry import AnyGame


class Aim(StrEnum):
    """What the rules must say of a right answer."""

    MOVE = "move"  # only that it is legal
    SCORE = "score"  # it scores at least `points`
    SURVIVE = "survive"  # it does not lose, at once or to the next move
    WIN = "win"
    WIN_IN_TWO = "win in two"  # whatever the answer, the next move wins


class Lesson(NamedTuple):
    """One table of lessons.toml. docs/adding-a-game.md says what each key holds."""

    name: str  # the table's, by which it is stored as done
    title: str
    text: str
    task: str
    right: str
    wrong: str = ""
    typing: str = ""
    letters: str = ""
    tapping: str = ""
    players: int = 0
    options: Options = MappingProxyType({})
    seed: str = "lesson"
    moves: str = ""
    aim: Aim = Aim.MOVE
    points: int = 1
    answers: Sequence[str] = ()
    hint: str = ""


def _file(game: AnyGame) -> Path:
    return game.data_file("lessons.toml")


@cache
def has_lessons(game: AnyGame) -> bool:
    return _file(game).exists()


@cache
def lessons_of(game: AnyGame) -> Sequence[Lesson]:
    import tomllib  # slow to import, and most commands have no use for it

    try:
        tables = tomllib.loads(_file(game).read_text("utf-8")) if has_lessons(game) else {}
        return [
            _lesson(name, table)
            for name, table in tables.items()
            if game.name in table.get("games", [game.name])
        ]
    except (ValueError, TypeError, AttributeError) as error:
        fault = f"The lessons of {game.title} cannot be read, because of a fault in their file"
        raise Refusal(Code.GAME_FAULT, f"{fault}: {error}") from None


def _lesson(name: str, table: Mapping[str, Any]) -> Lesson:
    fields: dict[str, Any] = {
        key: " ".join(value.split()) if isinstance(value, str) else value
        for key, value in table.items()
        if key != "games"
    }
    lesson = Lesson(name, **fields)
    return lesson._replace(aim=Aim(lesson.aim))


def is_right(game: AnyGame, lesson: Lesson, state: Any, move: Any) -> bool:
    if lesson.answers:
        return game.write_move(state, move) in lesson.answers
    return meets_aim(game, lesson, state, move)


def meets_aim(game: AnyGame, lesson: Lesson, state: Any, move: Any) -> bool:
    seat, after = game.to_move(state), game.play(state, move)
    match lesson.aim:
        case Aim.MOVE:
            return True
        case Aim.SCORE:
            return _score(game, after, seat) - _score(game, state, seat) >= lesson.points
        case Aim.SURVIVE:
            return not _has_lost(game, after, seat) and _winning_reply(game, after, seat) is None
        case Aim.WIN:
            return _has_won(game, after, seat)
        case Aim.WIN_IN_TWO:
            if game.outcome(after):
                return _has_won(game, after, seat)
            return game.to_move(after) != seat and _defence(game, after, seat) is None


def refutation(game: AnyGame, lesson: Lesson, state: Any, move: Any) -> Any | None:
    """The other side's answer that shows a wrong move up, if it takes one."""
    seat, after = game.to_move(state), game.play(state, move)
    if lesson.aim in (Aim.MOVE, Aim.SCORE) or game.outcome(after) or game.to_move(after) == seat:
        return None
    reply = _winning_reply(game, after, seat)
    if reply is None and lesson.aim == Aim.WIN_IN_TWO:
        return _defence(game, after, seat)
    return reply


def _score(game: AnyGame, state: Any, seat: int) -> int:
    scores = game.scores(state)
    return scores[seat] if scores else 0


def _has_won(game: AnyGame, state: Any, seat: int) -> bool:
    outcome = game.outcome(state)
    return outcome is not None and seat in outcome.winners


def _has_lost(game: AnyGame, state: Any, seat: int) -> bool:
    """A solitaire that ends with no winner is lost too."""
    if outcome := game.outcome(state):
        return seat not in outcome.winners and (bool(outcome.winners) or game.players[-1] == 1)
    playing = game.seats_in_play(state)
    return playing is not None and seat not in playing


def _winning_reply(game: AnyGame, state: Any, seat: int) -> Any | None:
    """A move with which another seat, whose turn it is, beats this one."""
    if game.outcome(state) or game.to_move(state) == seat:
        return None
    replies = game.legal_moves(state)
    return next((move for move in replies if _has_lost(game, game.play(state, move), seat)), None)


def _defence(game: AnyGame, state: Any, seat: int) -> Any | None:
    """A move after which the seat has neither won nor a move that wins."""
    for reply in game.legal_moves(state):
        after = game.play(state, reply)
        wins = (_has_won(game, game.play(after, move), seat) for move in game.legal_moves(after))
        if not (_has_won(game, after, seat) or any(wins)):
            return reply
    return None
