"""Puzzles as exercises."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from pbem.club.boards import turns
from pbem.club.coaching.exercises import Attempt, Exercise, Result, Verdict, set_up
from pbem.club.coaching.streaks import puzzle_day
from pbem.club.context import Club
from pbem.club.letters.captions import goal_line, happened_line
from pbem.club.model.position import Position, practice_board
from pbem.errors import Code, Refusal, Remedy
from pbem.games.registry import AnyGame, is_game
from pbem.language.words import listed
from pbem.plurals import counted
from pbem.puzzles import collection, solving
from pbem.puzzles.proving import Unproved
from pbem.puzzles.puzzle import Puzzle


class Posed(NamedTuple):
    """A puzzle, and the exercise with which it begins."""

    puzzle: Puzzle
    exercise: Exercise


def _check_has_puzzles(game: AnyGame) -> None:
    if collection.has_puzzles(game):
        return
    names = listed(each.name for each in collection.games_with_puzzles())
    solitaire = f"{game.name}puzzle"
    raise Refusal(
        Code.UNKNOWN_TOPIC,
        f"{game.title} has no daily puzzles. The games that have them are {names}.",
        remedy=Remedy("For its solitaire", f"{solitaire} help") if is_game(solitaire) else None,
    )


def todays(club: Club, game: AnyGame) -> Exercise:
    return shipped(game, None, puzzle_day(club)).exercise


def shipped(game: AnyGame, id: str | None, today: date) -> Posed:
    """Today's, if none is named."""
    _check_has_puzzles(game)
    count, daily = collection.count(game), collection.number_for(game, today)
    if id not in (None, "today", *map(str, range(1, count + 1))):
        remedy = Remedy("For today's", f"{game.name} puzzle")
        raise Refusal(Code.UNKNOWN_TOPIC, f"{game.title} has puzzles 1 to {count}.", remedy=remedy)
    number = int(id) if id and id != "today" else daily
    is_recent = collection.recent_day_of(game, str(number), today) is not None
    return _shipped(game, number, number == daily, has_hint=not is_recent)


@lru_cache(maxsize=64)
def _shipped(game: AnyGame, number: int, is_todays: bool, has_hint: bool) -> Posed:
    puzzle, title = collection.numbered(game, number), f"{game.title} puzzle {number}"
    if is_todays:
        title = f"Today's {game.title} puzzle, number {number}"
    posed = pose(game, puzzle, str(number), title, has_hint)
    # That of a week before is as hard, and gives away none that is to come.
    another = (number - 1 - collection.WEEK) % collection.count(game) + 1
    return posed._replace(exercise=posed.exercise._replace(skip_to=str(another)))


def pose(game: AnyGame, puzzle: Puzzle, id: str, title: str, has_hint: bool = True) -> Posed:
    start = practice_board(game, ["robot"] * 2, puzzle.options)
    position = set_up(start, puzzle.moves, "solver")
    exercise = Exercise(
        "puzzle",
        id,
        title,
        position,
        [goal_line(position, position.mover, with_letter=False)],
        _task(puzzle.wins_in, is_begun=False),
        typing=_typing(position),
        hint=_hint(puzzle, (), position) if has_hint else "",
    )
    return Posed(puzzle, exercise)


def attempt(posed: Posed, moves: Sequence[str]) -> Attempt:
    """It stops at the first move that is wrong or cannot be played."""
    tried = Attempt(posed.exercise, None, posed.exercise)
    for text in moves:
        if not (asked := tried.then):
            extra = Refusal(Code.BAD_ARGUMENT, "There are more moves than the puzzle takes.")
            return Attempt(tried.exercise, None, tried.exercise, extra)
        try:
            tried = _try(posed.puzzle, asked, turns.read_move(asked.position, text))
        except Refusal as error:
            return Attempt(asked, None, asked, error)
        if tried.verdict and tried.verdict.result == Result.WRONG:
            break
    return tried


def _try(puzzle: Puzzle, asked: Exercise, move: Any) -> Attempt:
    position, solver = asked.position, asked.position.mover
    game, moves_left = position.game, puzzle.wins_in - len(asked.moves)
    try:
        is_right, defence = solving.answer(game, puzzle, asked.moves, position.state, move)
    except Unproved:
        raise Refusal(Code.LIMIT, "That move would take too long to judge. Try another.") from None
    spelling, after = game.write_move(position.state, move), position.after_move(move)
    sentences = [happened_line(after, solver)]
    if defence is not None:
        after = after.after_move(defence)
        sentences.append(f"Then {happened_line(after, solver)}")
    if after.ending:
        sentences.append(after.ending.reason)
    if not is_right:
        told = " ".join(["Not quite.", *sentences, _why_wrong(after, moves_left - 1)])
        return Attempt(asked, Verdict(Result.WRONG, spelling, after, [told]), asked)
    if after.ending:
        forced = [] if defence is None else ["Every other answer loses at once too."]
        told = " ".join(["Solved!", *sentences, *forced])
        return Attempt(asked, Verdict(Result.SOLVED, spelling, after, [told]), None)
    moves = [*asked.moves, spelling]
    then = asked._replace(
        position=after,
        task=_task(moves_left - 1, is_begun=True),
        moves=moves,
        typing=_typing(after),
        hint=_hint(puzzle, moves, after) if asked.hint else "",
    )
    told = " ".join(["Right.", *sentences])
    return Attempt(asked, Verdict(Result.RIGHT, spelling, after, [told]), then)


def _why_wrong(after: Position, moves_left: int) -> str:
    if after.ending:
        return "So you lose." if after.winners else "So you do not win."
    if not moves_left:
        return "So the game goes on."
    return f"Now you have no sure win in {counted(moves_left, 'more move')}."


def _task(moves: int, is_begun: bool) -> str:
    return f"Win in {counted(moves, 'more move' if is_begun else 'move')}."


def _typing(position: Position) -> str:
    """A legal move, as an example, could give the answer away."""
    return f"Moves are written like the last one: {position.moves[-1].event.shown}"


def _hint(puzzle: Puzzle, earlier: Sequence[str], position: Position) -> str:
    with suppress(Unproved):
        return solving.right_move(position.game, puzzle, earlier, position.state)
    return ""
