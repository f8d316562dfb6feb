"""The one way through. Each line of a request goes by these stages, in this order:

parse, identify, allow, run      before the write lock
commit, answer                   under it, together with the receipt

A stage that a look-up in a shell never reaches is imported where it begins, for a quick start.
"""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from pbem.club import access
from pbem.club.accounts.passwords import hash_password
from pbem.club.actors import Operator, Sender
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.model import loading
from pbem.club.proof import is_proven
from pbem.dispatch import receipts
from pbem.dispatch.allowance import Allowance, AlreadyTold
from pbem.dispatch.board_numbers import parse_with_board
from pbem.dispatch.budget import Budget
from pbem.dispatch.call import Call, Prepared, no_progress
from pbem.dispatch.identify import Logins, writer_of
from pbem.dispatch.refusals import game_faults_refused, refused
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Line, Request
from pbem.errors import Code, Refusal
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
        problem = Refusal(Code.EMPTY, "After multiple, each line of the body is a command.")
    elif len(request.lines) > most and not isinstance(request.actor, Operator):
        problem = Refusal(Code.LIMIT, f"A mail may hold at most {most} commands. None was run.")
    else:
        return request
    return request._replace(lines=[Line(problem)], is_multiple=False)


class _Pipeline:
    def __init__(
        self, home: Home, table: Table, request: Request, progress: Callable[[str], None]
    ) -> None:
        self._home, self._table, self._request, self._progress = home, table, request, progress
        self._allowance, self._logins = Allowance(), Logins(home.passwords)
        self._budget = Budget(self._club(), request.is_multiple)

    def _club(self, line: Line | None = None) -> Club:
        seen = self._request.seen
        if line and line.seen is not None:
            seen = seen._replace(boards=line.seen)
        return self._home.club(self._request.actor, seen)

    def run(self) -> Iterator[Reply]:
        """Each line has a transaction of its own, so a mail sent again resumes where it stopped."""
        request, results = self._request, []
        if len(request.lines) == 1 and not request.is_multiple:
            yield from filter(None, [self._run_line(request.lines[0], WHOLE_MAIL)])
            return
        from pbem.dispatch import answers

        for number, line in enumerate(request.lines, 1):
            if reply := self._run_line(line, number):
                if request.is_multiple or line.is_in_summary:
                    results.append(answers.line_result(number, reply))
                yield reply
            elif earlier := receipts.earlier_result(self._club(), request, number):
                results.append(earlier)
        if isinstance(request.actor, Sender):
            with self._home.store.writing():
                club = self._club()
                if not receipts.is_handled(club, request, WHOLE_MAIL):
                    marks = self._allowance.marks(club)
                    answers.answer_multiple(club, results)
                    answers.answer_the_rest(club, self._budget)
                    self._allowance.claim_mail(club, marks)
                    receipts.record(club, request, WHOLE_MAIL)

    def _run_line(self, line: Line, number: int) -> Reply | None:
        club, request = self._club(line), self._request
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
            return _logged(club, prepared, prepared.outcome.numbered(line.number))
        from pbem.dispatch import committing

        with club.store.writing():
            club = self._club(line)
            if receipts.is_handled(club, request, number):
                return _ignore(club, "a copy of one already handled")
            marks = self._allowance.marks(club)
            reply = committing.commit(club, line, prepared, self._allowance)
            reply = reply and reply.numbered(line.number)
            committing.answer(club, request, line, number, prepared, reply, self._budget)
            self._allowance.charge(club, marks, reply, is_write=True)
        return _logged(club, prepared, reply)

    def _prepare(self, club: Club, line: Line) -> Prepared | None:
        """All that is slow or only reads. None for doubtful mail that does not log in."""
        command = login = None
        try:
            try:
                command = self._parse(club, line)
                access.check_guest_may(club, command)
                if club.key:
                    from pbem.club.access.programs import check_key_may

                    check_key_may(club, command)
                login = self._logins.identify(club, command)
            finally:  # a mistake is work too
                self._allowance.check(club, command, login)
            if self._request.needs_password and not login:
                return None
            with game_faults_refused(club, command):
                outcome = self._run_if_reading(self._call(club, line, command, login))
        except Refusal as error:
            with club.store.reading():
                outcome = refused(club, error, command, login).telling(line.feedback)
        if isinstance(outcome, Reply) and self._is_budgeted(login):
            outcome = self._budget.spend(outcome)
        return Prepared(command, login, outcome)

    def _parse(self, club: Club, line: Line) -> Command:
        if isinstance(line.what, Refusal):
            raise line.what
        if isinstance(line.what, Command):
            return line.what
        if line.what and club.web_player:
            from pbem.dispatch.logged_in import parse_for

            userid = club.store.players.get(club.web_player).userid
            return parse_for(club, userid, line.what, self._table)
        return parse_with_board(club, line.what, self._table)

    def _is_budgeted(self, login: Player | None) -> bool:
        """A player who has logged in may have a mail for every board."""
        request = self._request
        return not login or request.is_multiple or not isinstance(request.actor, Sender)

    def _call(self, club: Club, line: Line, command: Command, login: Player | None) -> Call:
        new_hash = "" if command.new_password is None else hash_password(command.new_password)
        call = Call(
            club,
            command,
            login,
            new_hash,
            feedback=line.feedback,
            is_in_summary=line.is_in_summary,
            progress=self._progress,
            budget=self._budget,
            is_budgeted=self._is_budgeted(login),
        )
        if command.form.body and line.body:
            return self._with_body(call, line.body)
        if line.body.strip() and club.sender:
            unused = f"Your other text was not passed on, since {command.form.name} takes no text."
            return replace(call, feedback=[*call.feedback, unused])
        return call

    def _with_body(self, call: Call, body: str) -> Call:
        from pbem.dispatch.comments import screen

        club, command, login = call.club, call.command, call.login
        writer = login or writer_of(club, command)
        # To anyone else, a masked word would tell that a guess at the password was right.
        may_check = writer and (login or club.is_operator or is_proven(club, writer))
        is_right = partial(self._home.passwords.is_right, now=club.now) if may_check else None
        with club.store.reading():
            text = screen(club, self._table, command, body, writer, is_right)
        call = replace(call, body=text.text, plans=text.plans, note=text.note, held=text.held)
        return replace(call, feedback=[*call.feedback, *text.feedback])

    def _run_if_reading(self, call: Call) -> Reply | Call:
        if call.command.form.writes:
            loading.warm(call.club, call.command.board)
            return call
        self._budget.check_look_up()
        with call.club.store.reading():
            reply = call.run()
        if reply.deferred:
            from pbem.dispatch.deferring import run_deferred

            reply = run_deferred(call, reply.deferred, self._budget)
        if not reply.rest:
            return reply.telling(call.feedback)
        form = call.command.form._replace(run=reply.rest)
        return replace(call, command=call.command._replace(form=form))


def _ignore(club: Club, why: str) -> Reply | None:
    from pbem.club import trace

    trace.note_unanswered(club, club.sender, f"ignored: {why}")
    log.info("%s ignored: %s", club.actor.door, why)
    return None


def _logged(club: Club, prepared: Prepared, reply: Reply | None) -> Reply | None:
    """Only words that the server knows: no addresses, and nothing as it was typed."""
    parts = [club.actor.door, prepared.command.label if prepared.command else "-"]
    if reply and reply.position and reply.position.board.number:
        parts.append(f"board={reply.position.board.number}")
    if prepared.login:
        parts.append(f"user={prepared.login.userid}")
    parts.append("unanswered" if not reply else reply.error.code if reply.error else "ok")
    log.info(" ".join(parts))
    return reply
