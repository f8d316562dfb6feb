"""What a command's handler is given, besides its arguments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pbem.club.access import privacy, seats
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.remarks import Remarks
from pbem.club.model import loading
from pbem.club.model.daily import is_private
from pbem.club.model.position import Position
from pbem.dispatch.budget import Budget
from pbem.dispatch.reply import Reply, say
from pbem.drawing import Prose
from pbem.errors import Refusal
from pbem.games.registry import AnyGame
from pbem.language.table import Command
from pbem.store.players import Player


def no_progress(_: str) -> None:
    """For doors that cannot show how far a search is."""


@dataclass(frozen=True)
class Call:
    club: Club
    command: Command
    login: Player | None = None
    new_password_hash: str = ""
    body: str = ""  # fit to pass on
    plans: Sequence[str] = ()  # the body's `if` and `queue` lines
    asides: Sequence[str] = ()  # what the sender must be told about their mail
    progress: Callable[[str], None] = no_progress
    note: str = ""  # the body's private part
    held: str = ""  # the part that may be private too
    budget: Budget | None = None  # none where no limit applies, as in a worker
    is_budgeted: bool = False  # the boards that it draws count against that

    def run(self) -> Reply:
        handler: Callable[..., Reply] = self.command.form.run
        return handler(self, **self.command.arguments_for(handler))

    @property
    def game(self) -> AnyGame:
        assert self.command.game
        return self.command.game

    @property
    def player(self) -> Player:
        assert self.login
        return self.login

    @property
    def remarks(self) -> Remarks:
        return Remarks(self.player, self.body, self.asides)

    @property
    def reader(self) -> Player | None:
        """Whose hand the reply may show: by mail, only to the player's own address."""
        away = self.club.sender and self.login and not self.club.sender_is(self.login)
        return None if away else self.login

    @property
    def most_boards(self) -> int | None:
        """How many it may draw."""
        return self.budget.boards if self.budget and self.is_budgeted else None

    def position(self, board: int) -> Position:
        privacy.check_not_hidden(self.club, board, self.login)
        return loading.find(self.club, self.game, board)

    def own_board(self, board: int) -> Position:
        """The board named, if the player is in it and is not answering an older position."""
        position = self.position(board)
        seats.check_playing(position, self.player)
        seats.check_fresh(self.club, position)
        return position

    def may_see(self, position: Position) -> bool:
        if privacy.is_hidden(self.club, position.board.number, self.login):
            return False
        if not is_private(self.club, position.board):
            return True
        return any(p == self.reader or self.club.sender_is(p) for p in position.seated)

    def check_may_see(self, position: Position) -> None:
        privacy.check_not_hidden(self.club, position.board.number, self.login)
        if not self.may_see(position):
            why = (
                f"part of the contest {position.board.tournament}, and stays private until it ends"
                if position.board.tournament
                else "a daily game, and stays private until the day is over and all its boards"
                " have ended"
            )
            raise Refusal(
                "private_board",
                f"Board {position.board.number} is {why}. Its player can use showas.",
            )

    def show(self, board_letter: BoardLetter) -> Reply:
        letter = board_letter.for_reader(self.reader, self.asides, is_answer=True)
        return Reply([letter], board_letter.position, letter.viewer)

    def announced(self, board_letter: BoardLetter) -> Reply:
        """The reply to a command whose letter has gone to the board's players."""
        from pbem.club.letters.announcements import reaches_sender  # a look-up sends no mail

        if self.club.sender and not self.may_see(board_letter.position):
            return say("done", Prose("Done. The board has gone to its player's own address."))
        return self.show(board_letter)._replace(
            mailed=reaches_sender(self.club, board_letter.position)
        )


class Prepared(NamedTuple):
    """A line as far as it can go without the write lock."""

    command: Command | None
    login: Player | None
    outcome: Reply | Call  # the reply, or the call that has yet to write

    @property
    def has_password(self) -> bool:
        return bool(self.login and self.command and self.command.password)
