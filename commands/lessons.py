"""Lessons, which need no account. Those that a known player has done are remembered."""

from typing import Any

from pbem.club.coaching import lessons
from pbem.club.coaching.exercises import Attempt, Result
from pbem.dispatch.call import Call
from pbem.dispatch.exercises import learner_of, present
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command
from pbem.drawing import table
from pbem.errors import Code, Misunderstood
from pbem.games.lessons import lessons_of
from pbem.language.kinds import Numbered


@command(
    "GAME lesson [N] [MOVE[#N] ...]",
    "Teaches the game, one position at a time. With a move, tries that answer.",
    "trilbert lesson 1 a7",
    shown_as="[N [MOVE]]",
    also=["lessons", "learn"],
)
def lesson(call: Call, count: int | None, moves: list[Numbered]) -> Reply:
    if count is None and not moves:
        return _next_lesson(call)
    if count is None:
        raise Misunderstood(
            Code.MISSING_ARGUMENT,
            f"The lesson's number goes before the move: {call.game.name} lesson N MOVE",
        )
    attempt = lessons.attempt(call.game, str(count), [move.text for move in moves])
    reply, learner = _present(call, attempt), learner_of(call)
    if not (learner and attempt.verdict and attempt.verdict.result == Result.SOLVED):
        return reply

    def note_done(call: Call) -> Reply:
        name = lessons_of(call.game)[count - 1].name
        call.club.store.lessons.note_done(learner.id, call.game.name, name, call.club.now)
        return _present(call, attempt)

    return reply._replace(rest=note_done)


def _next_lesson(call: Call) -> Reply:
    """The first that is not done, and a list of them all."""
    rows = _listed(call)
    number = next((row["number"] for row in rows if not row["done"]), 1)
    reply = _present(call, lessons.attempt(call.game, str(number), []))
    contents = table(
        ((f"{row['number']}.", row["title"] + (" (done)" if row["done"] else "")) for row in rows),
        title="The lessons:",
    )
    [letter] = reply.letters
    return reply._replace(letters=[letter._replace(blocks=[*letter.blocks, contents])])


def _present(call: Call, attempt: Attempt) -> Reply:
    return present(call, attempt, {"lesson": int(attempt.exercise.id), "lessons": _listed(call)})


def _listed(call: Call) -> list[dict[str, Any]]:
    learner = learner_of(call)
    done = call.club.store.lessons.done(learner.id, call.game.name) if learner else []
    return [
        {"number": number, "title": each.title, "done": each.name in done}
        for number, each in enumerate(lessons_of(call.game), 1)
    ]
