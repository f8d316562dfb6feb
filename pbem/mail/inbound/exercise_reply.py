"""What a reply to a lesson or a puzzle means. As on a board, a move in doubt is asked about."""

from collections.abc import Sequence

from pbem.club.coaching.exercises import Exercise, Result, letter_for
from pbem.club.context import Club
from pbem.club.letters.fingerprints import OurWords
from pbem.club.reply_tokens import Purpose
from pbem.commands import TABLE
from pbem.dispatch.exercises import look_at
from pbem.dispatch.request import Line
from pbem.language.move_words import bare_words
from pbem.language.short_forms import parse_logged_in
from pbem.language.words import listed, split
from pbem.language.yes_or_no import opening_line
from pbem.mail.inbound.confirmations import is_yes
from pbem.mail.inbound.own_text import OwnText
from pbem.mail.inbound.player_reply import PlayerReply
from pbem.mail.inbound.quotes import Known
from pbem.mail.inbound.short_commands import parsed
from pbem.mail.inbound.written_moves import MoveReader
from pbem.store.topics import TopicKind

_MOST_NAMED = 5
_FEW_WORDS = 10  # a greeting and a name
_NO_HINT = "This one has no hint. Try any move, and you will be shown where it leads."
_NO_YES = "No game was started, because your mail did not say yes."


def answered_exercise(club: Club) -> "ExerciseReply | None":
    """Raises a Refusal if the mail's exercise is no longer there."""
    token = club.token
    topic = club.store.topics.find(token.topic, None) if token and token.topic else None
    if not topic or topic.kind != TopicKind.EXERCISE:
        return None
    return ExerciseReply(club, topic.detail.split())


class ExerciseReply:
    def __init__(self, club: Club, words: Sequence[str]) -> None:
        self._club, self._attempt = club, look_at(club, words)
        self._last = self._attempt.then or self._attempt.exercise
        self._game, mover = self._last.position.game, self._last.position.mover
        assert mover
        self._moves = MoveReader(self._last.position, mover)

    def known(self) -> Known:
        words = OurWords([letter_for(self._attempt).blocks])
        return Known(words, self._could_be_typed)

    def _could_be_typed(self, line: str) -> bool:
        """A move, or a command that the mail itself suggests."""
        if self._moves.whole_line(line.rstrip("?")):
            return True
        words = split(line)
        return bool(
            words and (parsed(self._club, words) or parse_logged_in(["set", *words], TABLE))
        )

    def read(self, own: OwnText) -> list[Line]:
        own, asked = own.shortened(), self._attempt.then
        if asked and (move := self._move(own.lines)):
            return [Line([*asked.words, move], idle=self._may_be_automatic(move, own))]
        if line := self._short_command(own.lines):
            return [line]
        token = self._club.token
        is_a_players = token and token.purpose == Purpose.PLAYER
        if token and is_a_players and (lines := PlayerReply(self._club, token).read(own.lines)):
            return lines
        if asked:
            return [self._ask_again(asked, own)]
        return [Line(self._attempt.words, idle=True, feedback=[_NO_YES])]

    def _move(self, lines: Sequence[str]) -> str | None:
        given = self._moves.given(lines)
        meanings = {self._moves.meaning(each.move.text) for each in given.values()}
        if len(meanings) != 1:
            return None
        [move] = meanings
        talk = [given[at].rest if at in given else line for at, line in enumerate(lines)]
        following = ["".join(lines[at + 1 : at + 2]) for at in given]
        if any(map(self._moves.runs_on, (lines[at] for at in given), following)):
            return None
        return move if self._moves.second_thoughts(talk, move) is None else None

    def _may_be_automatic(self, move: str, own: OwnText) -> bool:
        """A beginner may try many bad moves, but a machine repeats one, or has it amid prose."""
        verdict = self._attempt.verdict
        if verdict and verdict.result == Result.WRONG and self._game.folded(verdict.move) == move:
            return True
        return not self._moves.legal(move) and len(own.text.split()) > _FEW_WORDS

    def _short_command(self, lines: Sequence[str]) -> Line | None:
        at, game, last = opening_line(lines), self._game.name, self._last
        words = [] if at is None else [word for word in bare_words(lines[at]) if word != "please"]
        if words == ["play"] or (not self._attempt.then and is_yes(lines)):
            return Line(["play", game])
        if words in (["hint"], ["stuck"]):
            return Line(last.words, feedback=[f"Try {last.hint}" if last.hint else _NO_HINT])
        if words in (["next"], ["skip"], ["next", last.verb]) and last.skip_to:
            return Line([game, last.verb, last.skip_to])
        if words in (["again"], ["show"]):
            return Line(last.words)
        if words in (["rules"], ["help"]):
            return Line([game, "help"])
        forms = TABLE.forms_for_verb(self._game, words[0]) if words else []
        is_numbered = len(words) == 2 and words[1][0].isdigit()  # unlike `puzzle off`
        if any(f.name in ("lesson", "puzzle") for f in forms) and (len(words) == 1 or is_numbered):
            return Line([game, *words])
        return None

    def _ask_again(self, asked: Exercise, own: OwnText) -> Line:
        mentioned = self._moves.mentioned(own.lines or [*own.below, *own.doubtful])
        if not mentioned:
            told = "No move was found in your mail. Write it at the top, on a line of its own."
        else:
            which = listed(mentioned[:_MOST_NAMED], "or")
            told = f"Did you mean {which}? Reply with the move alone, on a line of its own."
        return Line(asked.words, idle=True, feedback=[told])
