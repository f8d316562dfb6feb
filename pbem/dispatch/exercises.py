"""The reply that shows a lesson or a puzzle, and finding again what one showed."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbem.club.coaching.exercises import Attempt, letter_for
from pbem.club.context import Club
from pbem.dispatch.call import Call
from pbem.dispatch.refusals import game_faults_refused
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import TABLE
from pbem.errors import Code, Refusal
from pbem.language.parser import parse
from pbem.store.players import Player


def present(call: Call, attempt: Attempt, data: Mapping[str, Any]) -> Reply:
    """Whatever the command stores belongs in the reply's `rest`, which `look_at` leaves out."""
    letter = letter_for(attempt, is_mail=bool(call.club.sender))
    if attempt.verdict:
        data = {**data, "result": attempt.verdict.result}
    hand = attempt.exercise.hand
    return Reply([letter], attempt.position, hand, data, attempt.problem, attempt=attempt)


def learner_of(call: Call) -> Player | None:
    """Nobody, if the mail may be forged, or several players share its address."""
    players = call.viewer.players
    return players[0] if len(players) == 1 and call.viewer.is_surely(players[0]) else None


def look_at(club: Club, words: Sequence[str]) -> Attempt:
    """What the command would show. Nothing is stored."""
    command = parse(words, TABLE)
    with game_faults_refused(club, command):
        attempt = None if command.form.writes else Call(club, command).run().attempt
    if not attempt:
        raise Refusal(Code.UNKNOWN_TOPIC, "There is no such lesson or puzzle.")
    return attempt
