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


def to_a_question(mail: AnsweredMail, own: OwnText) -> list[Line]:
    """To our question or preview: yes or no. Or send, for text that was not passed on."""
    at = opening_line(own.lines)
    if at is not None and (lines := _answer_on(mail, own.lines[at], own.lines[at + 1 :])):
        return lines
    if not mail.token.question:
        return []
    # An unknown banner stands above every answer, as it did above the move.
    written = [line for line in (*own.lines, *own.below) if line.strip()]
    answers = [line for line in written if _is_bare_answer(mail, line)]
    others = [line for line in written if line not in answers]
    if len(answers) != 1 or mail.moves.mentioned(others) or "?" in "".join(others):
        return []
    if answers[0] != written[-1]:
        return []
    move = mail.moves.whole_line(answers[0])
    if move and not own.below:
        return []  # it is read as any other move
    lines = [mail.move_line(move, [])] if move else _answer_on(mail, answers[0], [])
    return [lines[0]._replace(feedback=[*lines[0].feedback, NOT_READ]), *lines[1:]]


def _is_bare_answer(mail: AnsweredMail, line: str) -> bool:
    answer = read_answer(line)
    if answer:
        return not answer.rest
    move = mail.moves.whole_line(line)
    is_asked = move and mail.asked and mail.moves.meaning(move.text) in mail.asked.moves
    return bool(is_asked or SEND.fullmatch(line))


def _answer_on(mail: AnsweredMail, first: str, after: Sequence[str]) -> list[Line]:
    if SEND.fullmatch(first):
        form = questions.SEND if mail.token.question else TABLE.form("send", per_game=True)
        return [mail.line(form, after)]
    answer = read_answer(first)
    if answer and mail.token.ahead:
        return _answer_preview(mail, answer, after)
    if not (answer and mail.token.question):
        return []
    after, asked = [answer.rest, *after], mail.asked.moves if mail.asked else []
    mentioned = mail.moves.mentioned(mail.talk(after))
    if mentioned and not (answer.is_yes and mentioned == asked):
        return []
    if answer.is_yes and phrases.opens_with("hedge", answer.rest):
        return mail.ask(asked, [first, *after[1:]])
    after = [line for line in after if not mail.moves.whole_line(line) or mail.is_command(line)]
    lines = [mail.line(questions.YES if answer.is_yes else questions.NO, after)]
    if answer.is_yes and mail.asked and len(asked) == 1:
        said = [*mail.asked.comment.splitlines(), *mail.asked.plans, *after]
        lines = mail.with_any_draw(lines[0], asked[0], said)
    return lines


def _answer_preview(mail: AnsweredMail, answer: Answer, after: Sequence[str]) -> list[Line]:
    body = [answer.rest, *after]
    if not answer.is_yes:
        return [] if mail.moves.mentioned(body) else [mail.line(questions.NO, body)]
    is_submitted = plans.of(mail.club, mail.now, mail.player, PlanKind.SUBMIT)
    if mail.moves.mentioned(mail.talk(body)) or (is_submitted and not mail.token.topic):
        return []
    if phrases.holds("hedge", answer.rest):
        return mail.ask_about_preview(body)
    return [mail.line(questions.PLAY_PREVIEWED, body)]


def to_an_offer(mail: AnsweredMail, lines: Sequence[str], subject: Subject) -> list[Line]:
    """Yes or no, to an offer or to the mail that showed a submitted move."""
    at = opening_line(lines)
    answer = None if at is None else read_answer(lines[at])
    if at is None or not answer or mail.moves.mentioned(mail.talk(lines)):
        return []
    submitted = plans.of(mail.club, mail.now, mail.player, PlanKind.SUBMIT)
    if mail.token.ahead and submitted and answer.is_yes:
        word = "confirm"
    elif mail.open_offer() and not mail.token.ahead:
        word = Action.ACCEPT if answer.is_yes else Action.REJECT
    else:
        return []
    if subject.is_chat or (answer.is_yes and answer.rest):  # it may answer something else
        return mail.ask([word], lines)
    body = [answer.rest, *lines[at + 1 :]]
    return [mail.line(TABLE.form("move", per_game=True), body, move=Numbered(word, None))]


def to_a_blunder(mail: AnsweredMail, lines: Sequence[str]) -> list[Line]:
    """Yes, in any words, to the offer to take back the move that lost."""
    at = opening_line(lines)
    if at is None or not access.may_take_back_loss(mail.club, mail.seen, mail.player):
        return []
    answer = read_answer(lines[at])
    if not ((answer and answer.is_yes and not answer.rest) or _TAKE_BACK.fullmatch(lines[at])):
        return []
    move = Numbered(Action.TAKEBACK, None)
    return [mail.line(TABLE.form("move", per_game=True), lines[at + 1 :], move=move)]
