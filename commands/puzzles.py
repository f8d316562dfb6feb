"""Puzzles, which need no account. Those that a known player has solved are remembered."""

from typing import Any

from pbem.club.coaching import missed_wins, puzzles, streaks
from pbem.club.coaching.exercises import Attempt, Other, Result
from pbem.club.coaching.puzzles import Posed
from pbem.dispatch.call import Call
from pbem.dispatch.exercises import learner_of, present
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command
from pbem.errors import Code, Misunderstood
from pbem.games.options import spell_options
from pbem.language.kinds import Numbered
from pbem.language.table import Command
from pbem.puzzles.collection import has_puzzles
from pbem.store.players import Player


def _check_id(command: Command, id: str | None, moves: list[Numbered]) -> None:
    if id is None and moves:
        raise Misunderstood(
            Code.MISSING_ARGUMENT,
            f"The puzzle's number, or the word today, goes first: {command.label} today MOVE."
            " To have one by mail each morning, use set.",
        )


@command(
    "GAME puzzle [ID] [MOVE[#N] ...]",
    "Shows today's puzzle, or another. With your moves so far, answers with the best defence.",
    "trilbert puzzle 1",
    shown_as="[ID [MOVE ...]]",
    also=["puzzles"],
    check=_check_id,
)
def puzzle(call: Call, id: str | None, moves: list[Numbered]) -> Reply:
    posed, solver = _posed(call, id), learner_of(call)
    attempt = puzzles.attempt(posed, [move.text for move in moves])
    reply = _present(call, posed, attempt, solver)
    if not (solver and attempt.verdict and attempt.verdict.result == Result.SOLVED):
        return reply

    def note_solved(call: Call) -> Reply:
        streaks.note_solved(call.club, solver, call.game, posed.exercise.id)
        return _present(call, posed, attempt, solver)

    return reply._replace(rest=note_solved)


def _posed(call: Call, id: str | None) -> Posed:
    board, _, move = (id or "").partition("-")
    if not (id and move):
        return puzzles.shipped(call.game, id, streaks.puzzle_day(call.club))
    missed = missed_wins.find(call.viewer, call.game, int(board), int(move))
    title = f"{call.game.title} puzzle: the win missed at move {move} of board {board}"
    return puzzles.pose(call.game, missed, id, title)


def _present(call: Call, posed: Posed, attempt: Attempt, solver: Player | None) -> Reply:
    moves = list(posed.puzzle.moves)
    data: dict[str, Any] = {
        "id": posed.exercise.id,
        "options": spell_options(posed.puzzle.options),
        "moves": moves,
        "wins_in": posed.puzzle.wins_in,
    }
    if attempt.verdict:
        played = [step.event.shown for step in attempt.position.moves]
        answers = played[len(attempt.exercise.position.moves) + 1 :]
        data |= {"line": played[len(moves) :], "defence": answers[0] if answers else None}
    notes, others = [], []
    if not attempt.then and posed.exercise.skip_to:
        others.append(Other("another puzzle", posed.exercise.skip_to))
    if solver:
        data["streak"] = streaks.streak(call.club, solver)
        offered = missed_wins.offered(call.viewer, solver, call.game)
        missed = [each for each in offered if each.id != posed.exercise.id]
        data["missed_wins"] = [each.id for each in missed]
        notes = [*streaks.in_words(data["streak"]), *_offer_by_mail(call, solver, attempt)]
        others += [
            Other(f"the win that you missed at move {each.move} of board {each.board}", each.id)
            for each in missed
        ]
    is_under_way = attempt.then and (attempt.verdict or attempt.then.moves)
    if not is_under_way:
        attempt = attempt._replace(notes=notes, others=others)
    return present(call, attempt, data)


def _offer_by_mail(call: Call, solver: Player, attempt: Attempt) -> list[str]:
    if attempt.then or not call.club.sender or not has_puzzles(call.game):
        return []
    if call.club.store.profiles.of(solver.id).puzzle_game:
        return []
    return [f"To have one each morning, reply with: puzzle {call.game.name}"]
