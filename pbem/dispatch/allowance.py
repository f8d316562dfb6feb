"""The stage that holds each actor to their allowance, and charges them for what they cause."""

import math
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbem.club import rates
from pbem.club.accounts import allowances
from pbem.club.accounts.allowances import Payer
from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.club.rates import Rate
from pbem.dispatch.reply import Reply
from pbem.drawing import Attachment, Figure
from pbem.drawing.blocks import Printout
from pbem.errors import Refusal, TryLater, over_limit
from pbem.language.table import Command
from pbem.store.allowances import Marks
from pbem.store.players import Player

_DRAWN = Figure, Attachment, Printout
_OF_ANY_COMMAND = Rate.REQUESTS, Rate.COMMANDS
_OF_A_LOOK_UP = *_OF_ANY_COMMAND, Rate.DRAWINGS, Rate.KILOBYTES, Rate.MAILS


class UsedUp(Refusal):
    def __init__(self, club: Club, payer: Payer, work: Rate) -> None:
        advice = "Moves still work."
        if not payer.is_proven and club.sender:
            advice = (
                "Until then such mail gets no answer. Anyone can forge an address, so this may not"
                " be your doing. Commands with a password, and replies to a board, still work."
            )
        elif not payer.is_proven:
            advice = (
                "Logging in gives you your own."
                if club.is_on_a_page
                else "Commands with a password still work."
            )
        refusal = over_limit(allowances.explained(club, payer, work), work.setting, advice)
        super().__init__(refusal.code, refusal.message, on_page=refusal.on_page)


class AlreadyTold(Exception):
    """The line is to get no answer."""


class Allowance:
    """For one request, which counts once however many lines it has."""

    def __init__(self) -> None:
        self._counted: set[Payer] = set()
        self._payer: Payer | None = None
        self._used_up: list[Rate] = []
        self._is_discreet = False

    def check(self, club: Club, command: Command | None, login: Player | None) -> None:
        """Before a line is run. What a write would add to is known only afterwards."""
        writes = bool(command and command.form.writes)
        self._is_discreet = bool(command and command.form.is_discreet)
        is_page = isinstance(club.actor, Visitor) and not (writes or club.actor.sends_commands)
        self._payer = payer = None if is_page else allowances.payer_of(club, login)
        self._used_up = allowances.used_up(club, payer) if payer else []
        if not payer or not self._used_up:
            return
        at_stake = [*(_OF_ANY_COMMAND if writes else _OF_A_LOOK_UP)]
        if payer in self._counted or not (club.sender or writes):
            at_stake.remove(Rate.REQUESTS)
        if Rate.REQUESTS in {*at_stake} & {*self._used_up} and (payer.is_proven or not club.sender):
            raise TryLater(allowances.explained(club, payer, Rate.REQUESTS), Rate.REQUESTS.setting)
        if club.sender and not payer.is_proven and Rate.TOLD_OF_ALLOWANCE.count(club, payer.key):
            raise AlreadyTold
        if not (writes and login and command and command.board):
            self._refuse(club, at_stake)

    def _refuse(self, club: Club, at_stake: list[Rate]) -> None:
        for work in self._used_up:
            if self._payer and work in at_stake:
                raise UsedUp(club, self._payer, work)

    @contextmanager
    def guarding(self, club: Club, command: Command) -> Iterator[None]:
        """Refuses a write that has added to what is used up, unless it has changed a board."""
        if not self._used_up:
            yield
            return
        marks, board = club.store.allowances.marks(), club.store.boards.find(command.board or 0)
        yield
        if board == club.store.boards.find(command.board or 0):
            self._refuse(club, [Rate.COMMANDS, *+self._made(club, marks)])

    def marks(self, club: Club) -> Marks | None:
        return self._payer and club.store.allowances.marks()

    def charge(self, club: Club, marks: Marks | None, reply: Reply | None, is_write: bool) -> None:
        """For all that has been made since the marks, and for the reply."""
        if not (payer := self._payer):
            return
        work = Counter[Rate](self._made(club, marks) if marks else {})
        work[Rate.COMMANDS] = 1
        if payer not in self._counted and (club.sender or is_write):
            work[Rate.REQUESTS] = 1
            self._counted.add(payer)
        if reply and not reply.mailed:
            work[Rate.DRAWINGS] = sum(isinstance(block, _DRAWN) for block in reply.blocks)
            work[Rate.KILOBYTES] = max(work[Rate.KILOBYTES], reply.kilobytes)
        if reply and isinstance(reply.error, UsedUp):
            work[Rate.TOLD_OF_ALLOWANCE] = 1
        rates.add(club, payer.key, work)
        self.claim_mail(club, marks)

    def _made(self, club: Club, marks: Marks) -> Counter[Rate]:
        return Counter({Rate.MAILS: 1}) if self._is_discreet else _made_since(club, marks)

    def claim_mail(self, club: Club, marks: Marks | None) -> None:
        """What has been queued since the marks comes out of this actor's share of the quota."""
        if self._payer and marks and club.settings.limits.sent_per_day:
            club.store.outbox.set_payer(self._payer.key, after=marks.mail)

    def charge_for_reading(self, club: Club, reply: Reply) -> None:
        """Over HTTP, where a look-up has no transaction. A full disk need not stop it."""
        if self._payer:
            with suppress(sqlite3.OperationalError), club.store.unflushed(), club.store.writing():
                self.charge(club, None, reply, is_write=False)


def _made_since(club: Club, marks: Marks) -> Counter[Rate]:
    made = club.store.allowances.made_since(marks)
    return Counter(
        {
            Rate.MAILS: made.mails,
            Rate.KILOBYTES: math.ceil(made.characters / 1000),
            Rate.BOARDS: made.boards,
            Rate.SIGNUPS: made.accounts,
        }
    )
