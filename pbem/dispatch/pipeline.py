"""The one way through. Each line of a request goes by these stages, in this order:

parse, identify, allow, run      before the write lock
commit, answer                   under it, together with the receipt
"""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pbem.club import trace
from pbem.club.accounts import addresses
from pbem.club.accounts.passwords import hash_password
from pbem.club.actors import Operator, Sender
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.letters import signatures
from pbem.club.model import loading
from pbem.club.proof import is_proven
from pbem.dispatch import answers, auto_responders, receipts
from pbem.dispatch.allowance import Allowance, AlreadyTold
from pbem.dispatch.auto_responders import Answering
from pbem.dispatch.budget import Budget
from pbem.dispatch.call import Call, no_progress
from pbem.dispatch.comments import Screened, screen
from pbem.dispatch.deferring import run_deferred
from pbem.dispatch.identify import Logins, identify_again, writer_of
from pbem.dispatch.refusals import game_faults_refused, refused
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Line, Request
from pbem.errors import Refusal
from pbem.language.parser import parse
from pbem.language.table import Command, Table
from pbem.store.players import Player
from pbem.store.receipts import WHOLE_MAIL

log = logging.getLogger("pbem")


def dispatch(
    home: Home, table: Table, request: Request, progress: Callable[[str], None] = no_progress
) -> Iterator[Reply]:
    """A reply for each line. A line that was handled before, or is ignored, gives none."""
    return _Pipeline(home, table, _within_limits(home, request), progress).run()


def _within_limits(home: Home, request: Request) -> Request:
    most = home.settings.limits.commands_per_mail
    if not request.lines:
        problem = Refusal("empty", "After multiple, each line of the body is a command.")
    elif len(request.lines) > most and not isinstance(request.actor, Operator):
        problem = Refusal("limit", f"A mail may hold at most {most} commands. None was run.")
    else:
        return request
    return request._replace(lines=[Line(problem)], is_multiple=False)


class _Prepared(NamedTuple):
    """A line as far as it can go without the write lock."""

    command: Command | None
    login: Player | None
    outcome: Reply | Call  # the reply, or the call that has yet to write

    @property
    def has_password(self) -> bool:
        return bool(self.login and self.command and self.command.password)


class _Pipeline:
    def __init__(
        self, home: Home, table: Table, request: Request, progress: Callable[[str], None]
    ) -> None:
        self._home, self._table, self._request, self._progress = home, table, request, progress
        self._allowance, self._logins = Allowance(), Logins(home.passwords)
        self._budget = Budget(self._club(), request.is_multiple)

    def _club(self) -> Club:
        return self._home.club(self._request.actor, self._request.seen)

    def run(self) -> Iterator[Reply]:
        """Each line has a transaction of its own, so a mail sent again resumes where it stopped."""
        request, results = self._request, []
        if len(request.lines) == 1 and not request.is_multiple:
            yield from filter(None, [self._run_line(request.lines[0], WHOLE_MAIL)])
            return
        for number, line in enumerate(request.lines, 1):
            if reply := self._run_line(line, number):
                results.append(answers.line_result(number, reply))
                yield reply
            elif earlier := receipts.earlier_result(self._club(), request, number):
                results.append(earlier)
        if isinstance(request.actor, Sender):
            with self._home.store.writing():
                club = self._club()
                if not receipts.is_handled(club, request, WHOLE_MAIL):
                    answers.answer_multiple(club, results if request.is_multiple else [])
                    answers.answer_the_rest(club, self._budget)
                    receipts.record(club, request, WHOLE_MAIL)

    def _run_line(self, line: Line, number: int) -> Reply | None:
        club, request = self._club(), self._request
        if receipts.is_handled(club, request, number):
            return _ignore(club, "a copy of one already handled")
        try:
            prepared = self._prepare(club, line)
        except AlreadyTold:
            return _ignore(club, "unproven, and over its allowance")
        if not prepared or (request.needs_password and not prepared.has_password):
            return _ignore(club, f"{request.needs_password}, with no right password")
        if isinstance(prepared.outcome, Reply) and not club.sender:
            self._allowance.charge_for_reading(club, prepared.outcome)
            return _logged(club, prepared, answers.numbered(line, prepared.outcome))
        with club.store.writing():
            club = self._club()
            if receipts.is_handled(club, request, number):
                return _ignore(club, "a copy of one already handled")
            marks = self._allowance.marks(club)
            reply = self._commit(club, line, prepared)
            reply = reply and answers.numbered(line, reply)
            self._answer(club, number, prepared, reply)
            self._allowance.charge(club, marks, reply, is_write=True)
        return _logged(club, prepared, reply)

    def _prepare(self, club: Club, line: Line) -> _Prepared | None:
        """All that is slow or only reads. None for doubtful mail that does not log in."""
        command = login = None
        try:
            try:
                command = self._parse(line)
                login = self._logins.identify(club, command)
            finally:  # a mistake is work too
                self._allowance.check(club, command, login)
            if self._request.needs_password and not login:
                return None
            with game_faults_refused(club, command):
                outcome = self._run_if_reading(self._call(club, line, command, login))
        except Refusal as error:
            with club.store.reading():
                outcome = refused(club, error, command, login)
        if isinstance(outcome, Reply) and self._is_budgeted(login):
            outcome = self._budget.spend(outcome)
        return _Prepared(command, login, outcome)

    def _parse(self, line: Line) -> Command:
        if isinstance(line.what, Refusal):
            raise line.what
        return line.what if isinstance(line.what, Command) else parse(line.what, self._table)

    def _is_budgeted(self, login: Player | None) -> bool:
        """A player who has logged in may have a mail for every board."""
        request = self._request
        return not login or request.is_multiple or not isinstance(request.actor, Sender)

    def _call(self, club: Club, line: Line, command: Command, login: Player | None) -> Call:
        new_hash = "" if command.new_password is None else hash_password(command.new_password)
        text = Screened()
        if command.form.body and line.body:
            writer = login or writer_of(club, command)
            # To anyone else, a masked word would tell that a guess at the password was right.
            may_check = writer and (login or club.is_operator or is_proven(club, writer))
            is_right = partial(self._home.passwords.is_right, now=club.now) if may_check else None
            with club.store.reading():
                text = screen(club, self._table, command, line.body, writer, is_right)
        asides = [*line.asides, *text.asides]
        call = Call(club, command, login, new_hash, text.text, text.plans, asides, self._progress)
        is_budgeted = self._is_budgeted(login)
        return replace(call, note=text.note, budget=self._budget, is_budgeted=is_budgeted)

    def _run_if_reading(self, call: Call) -> Reply | Call:
        if call.command.form.writes:
            loading.warm(call.club, call.command.board)
            return call
        self._budget.check_look_up()
        with call.club.store.reading():
            reply = call.run()
        if reply.deferred:
            reply = run_deferred(call, reply.deferred, self._budget)
        if not reply.rest:
            return reply
        form = call.command.form._replace(run=reply.rest)
        return replace(call, command=call.command._replace(form=form))

    def _commit(self, club: Club, line: Line, prepared: _Prepared) -> Reply | None:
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
                self._allowance.guarding(club, call.command),
            ):
                login = call.login and identify_again(club, call.login)
                if login:
                    _note_writer(club, call, login)
                call = replace(call, club=club, login=login, asides=[*call.asides, *warning])
                reply = call.run()
                return reply._replace(asides=reply.asides or call.asides)
        except Refusal as error:
            return refused(club, error, prepared.command, prepared.login).opening_with(warning)

    def _answer(self, club: Club, number: int, prepared: _Prepared, reply: Reply | None) -> None:
        """Mails the reply, and notes that the line has been handled."""
        request, (command, login, _) = self._request, prepared
        if number <= 1 and club.sender and login and club.sender_is(login):
            signatures.learn(club, club.sender, request.ending)
        if reply and not request.is_multiple:
            answers.answer(club, reply, command, login)
        if number == WHOLE_MAIL:
            answers.answer_the_rest(club, self._budget)
        result = answers.line_result(number, reply) if reply and request.is_multiple else None
        receipts.record(club, request, number, result)
        if reply:
            trace.note_command(club, command.label if command else "", login, reply.error)
        else:
            trace.note_unanswered(club, club.sender, "ignored: too many mails with no command")


def _note_writer(club: Club, call: Call, login: Player) -> None:
    club.store.profiles.note_seen(login.id, club.now)
    if call.note and (board := club.store.boards.find(call.command.board or 0)):
        club.store.talk.save_note(board.number, login.id, call.note)


def _note_sender(club: Club, line: Line, prepared: _Prepared) -> Answering:
    if not club.sender:
        return Answering.AS_USUAL
    if line.idle and not prepared.has_password:
        return auto_responders.heard_nothing(club, club.sender)
    auto_responders.heard_command(club, club.sender)
    if prepared.login and not prepared.has_password:  # the token shows that our mail got there
        addresses.confirm(club, prepared.login, club.sender)
    return Answering.AS_USUAL


def _ignore(club: Club, why: str) -> Reply | None:
    trace.note_unanswered(club, club.sender, f"ignored: {why}")
    log.info("%s ignored: %s", club.actor.door, why)
    return None


def _logged(club: Club, prepared: _Prepared, reply: Reply | None) -> Reply | None:
    """Only words that the server knows: no addresses, and nothing as it was typed."""
    parts = [club.actor.door, prepared.command.label if prepared.command else "-"]
    if reply and reply.position and reply.position.board.number:
        parts.append(f"board={reply.position.board.number}")
    if prepared.login:
        parts.append(f"user={prepared.login.userid}")
    parts.append("unanswered" if not reply else reply.error.code if reply.error else "ok")
    log.info(" ".join(parts))
    return reply
