"""Reads yes, no and send, in answer to a question, a preview or an offer."""

import re
from collections.abc import Sequence

from pbem.club import access
from pbem.club.boards import plans
from pbem.club.boards.actions import Action
from pbem.commands import TABLE, questions
from pbem.dispatch.request import Line
from pbem.language import phrases
from pbem.language.kinds import Numbered
from pbem.language.yes_or_no import Answer, opening_line, read_answer
from pbem.mail.inbound.answered_mail import AnsweredMail
from pbem.mail.inbound.own_text import NOT_READ, OwnText
from pbem.mail.inbound.subjects import Subject
from pbem.store.plans import PlanKind

SEND = re.compile(r"\W*(please )?(just )?send( it| that)?( as chat)?,?( please| thanks)?\W*", re.I)
_TAKE_BACK = re.compile(
    r"\W*((yes|ok|oops|please|(can|could|may) i|let me|i (want|would like) to|i.d like to)\W+){0,3}"
    r"(undo|take ?back|take (it|that|my move) back)( it| that| my move)?(\W+please)?\W*",
    re.IGNORECASE,
)


class Answers:
    def __init__(self, mail: AnsweredMail) -> None:
        self._mail = mail

    def to_a_question(self, own: OwnText) -> list[Line]:
        """To our question or preview: yes or no. Or send, for text that was not passed on."""
        at = opening_line(own.lines)
        if at is not None and (lines := self._answer_on(own.lines[at], own.lines[at + 1 :])):
            return lines
        if not self._mail.token.question:
            return []
        # An unknown banner stands above every answer, as it did above the move.
        written = [line for line in (*own.lines, *own.below) if line.strip()]
        answers = [line for line in written if self._is_bare_answer(line)]
        others = [line for line in written if line not in answers]
        if len(answers) != 1 or self._mail.moves.mentioned(others) or "?" in "".join(others):
            return []
        if answers[0] != written[-1]:
            return []
        move = self._mail.moves.whole_line(answers[0])
        if move and not own.below:
            return []  # it is read as any other move
        lines = [self._mail.move_line(move, [])] if move else self._answer_on(answers[0], [])
        return [lines[0]._replace(feedback=[*lines[0].feedback, NOT_READ]), *lines[1:]]

    def _is_bare_answer(self, line: str) -> bool:
        answer = read_answer(line)
        if answer:
            return not answer.rest
        move = self._mail.moves.whole_line(line)
        is_asked = (
            move
            and self._mail.asked
            and self._mail.moves.meaning(move.text) in self._mail.asked.moves
        )
        return bool(is_asked or SEND.fullmatch(line))

    def _answer_on(self, first: str, after: Sequence[str]) -> list[Line]:
        if SEND.fullmatch(first):
            form = (
                questions.SEND if self._mail.token.question else TABLE.form("send", per_game=True)
            )
            return [self._mail.line(form, after)]
        answer = read_answer(first)
        if answer and self._mail.token.ahead:
            return self._answer_preview(answer, after)
        if not (answer and self._mail.token.question):
            return []
        after, asked = [answer.rest, *after], self._mail.asked.moves if self._mail.asked else []
        mentioned = self._mail.moves.mentioned(self._mail.talk(after))
        if mentioned and not (answer.is_yes and mentioned == asked):
            return []
        if answer.is_yes and phrases.opens_with("hedge", answer.rest):
            return self._mail.ask(asked, [first, *after[1:]])
        after = [
            line
            for line in after
            if not self._mail.moves.whole_line(line) or self._mail.is_command(line)
        ]
        lines = [self._mail.line(questions.YES if answer.is_yes else questions.NO, after)]
        if answer.is_yes and self._mail.asked and len(asked) == 1:
            said = [*self._mail.asked.comment.splitlines(), *self._mail.asked.plans, *after]
            lines = self._mail.with_any_draw(lines[0], asked[0], said)
        return lines

    def _answer_preview(self, answer: Answer, after: Sequence[str]) -> list[Line]:
        body = [answer.rest, *after]
        if not answer.is_yes:
            return [] if self._mail.moves.mentioned(body) else [self._mail.line(questions.NO, body)]
        is_submitted = plans.of(self._mail.club, self._mail.now, self._mail.player, PlanKind.SUBMIT)
        if self._mail.moves.mentioned(self._mail.talk(body)) or (
            is_submitted and not self._mail.token.topic
        ):
            return []
        if phrases.holds("hedge", answer.rest):
            return self._mail.ask_about_preview(body)
        return [self._mail.line(questions.PLAY_PREVIEWED, body)]

    def to_an_offer(self, lines: Sequence[str], subject: Subject) -> list[Line]:
        """Yes or no, to an offer or to the mail that showed a submitted move."""
        at = opening_line(lines)
        answer = None if at is None else read_answer(lines[at])
        if at is None or not answer or self._mail.moves.mentioned(self._mail.talk(lines)):
            return []
        submitted = plans.of(self._mail.club, self._mail.now, self._mail.player, PlanKind.SUBMIT)
        if self._mail.token.ahead and submitted and answer.is_yes:
            word = "confirm"
        elif self._mail.open_offer() and not self._mail.token.ahead:
            word = Action.ACCEPT if answer.is_yes else Action.REJECT
        else:
            return []
        if subject.is_chat or (answer.is_yes and answer.rest):  # it may answer something else
            return self._mail.ask([word], lines)
        body = [answer.rest, *lines[at + 1 :]]
        return [self._mail.line(TABLE.form("move", per_game=True), body, move=Numbered(word, None))]

    def to_a_blunder(self, lines: Sequence[str]) -> list[Line]:
        """Yes, in any words, to the offer to take back the move that lost."""
        mail, at = self._mail, opening_line(lines)
        if at is None or not access.may_take_back_loss(mail.club, mail.seen, mail.player):
            return []
        answer = read_answer(lines[at])
        if not ((answer and answer.is_yes and not answer.rest) or _TAKE_BACK.fullmatch(lines[at])):
            return []
        move = Numbered(Action.TAKEBACK, None)
        return [mail.line(TABLE.form("move", per_game=True), lines[at + 1 :], move=move)]
