"""The stages under the write lock: commit and answer."""

from dataclasses import replace

from pbem.club import trace
from pbem.club.accounts import addresses
from pbem.club.context import Club
from pbem.club.letters import signatures
from pbem.dispatch import answers, auto_responders, receipts
from pbem.dispatch.allowance import Allowance
from pbem.dispatch.auto_responders import Answering
from pbem.dispatch.budget import Budget
from pbem.dispatch.call import Call, Prepared
from pbem.dispatch.holding import keep_held
from pbem.dispatch.identify import identify_again
from pbem.dispatch.refusals import game_faults_refused, refused
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Line, Request
from pbem.errors import Refusal
from pbem.store.players import Player
from pbem.store.receipts import WHOLE_MAIL


def commit(club: Club, line: Line, prepared: Prepared, allowance: Allowance) -> Reply | None:
    """None if the sender seems to be an auto-responder that has had its last answer."""
    answering = _note_sender(club, line, prepared)
    if answering == Answering.NOT_AT_ALL:
        return None
    warning = [auto_responders.last_warning(club)] if answering == Answering.LAST_TIME else []
    if isinstance(prepared.outcome, Reply):
        return prepared.outcome.opening_with(warning)
    call = prepared.outcome
    try:
        with (
            game_faults_refused(club, call.command),
            club.store.writing(),
            allowance.guarding(club, call.command),
        ):
            login = call.login and identify_again(club, call.login)
            held = _note_writer(club, call, login) if login else []
            call = replace(call, club=club, login=login, feedback=[*held, *call.feedback, *warning])
            reply = call.run().telling(call.feedback)
            return reply._replace(feedback=reply.feedback or call.feedback)
    except Refusal as error:
        reply = refused(club, error, prepared.command, prepared.login)
        return reply.telling(line.feedback).opening_with(warning)


def answer(
    club: Club,
    request: Request,
    line: Line,
    number: int,
    prepared: Prepared,
    reply: Reply | None,
    budget: Budget,
) -> None:
    """Mails the reply, and notes that the line has been handled."""
    command, login, _ = prepared
    if number <= 1 and club.sender and login and club.sender_is(login):
        signatures.learn(club, club.sender, request.ending)
    is_in_summary = request.is_multiple or line.is_in_summary
    if reply and not is_in_summary:
        answers.answer(club, reply, command, login)
    if number == WHOLE_MAIL:
        answers.answer_the_rest(club, budget)
    result = answers.line_result(number, reply) if reply and is_in_summary else None
    receipts.record(club, request, number, result)
    if reply:
        trace.note_command(club, command.label if command else "", login, reply.error)
    else:
        trace.note_unanswered(club, club.sender, "ignored: too many mails with no command")


def _note_writer(club: Club, call: Call, login: Player) -> list[str]:
    """Returns what to tell them of any talk that is held back."""
    club.store.profiles.note_seen(login.id, club.now)
    board = (call.note or call.held) and club.store.boards.find(call.command.board or 0)
    if not board:
        return []
    if call.note:
        club.store.talk.save_note(board.number, login.id, call.note)
    return [keep_held(club, board.number, login, call.held)] if call.held else []


def _note_sender(club: Club, line: Line, prepared: Prepared) -> Answering:
    if not club.sender:
        return Answering.AS_USUAL
    if line.idle and not prepared.has_password:
        return auto_responders.heard_nothing(club, club.sender)
    if prepared.login and not prepared.has_password:
        addresses.confirm_by_token(club, prepared.login, club.sender)
    auto_responders.heard_command(club, club.sender, prepared.login)
    return Answering.AS_USUAL
