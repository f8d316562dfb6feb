"""What a command's handler is given, besides its arguments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model.position import Position
from pbem.dispatch.budget import Budget
from pbem.dispatch.reply import Reply, say
from pbem.drawing import Prose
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
    feedback: Sequence[str] = ()  # what the sender must be told about their mail
    progress: Callable[[str], None] = no_progress
    note: str = ""  # the body's private part
    held: str = ""  # the part that may be private too
    is_in_summary: bool = False  # one mail will answer it together with other lines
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
    def player_input(self) -> PlayerInput:
        wants_copy = bool(self.held or self.plans) or not self.is_in_summary
        return PlayerInput(self.player, self.body, self.feedback, wants_copy=wants_copy)

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.club, self.login)

    @property
    def as_organiser(self) -> Club:
        """For one of the operator's acts, once `access` has granted it to the login."""
        return self.club._replace(organiser=self.player)

    @property
    def reader(self) -> Player | None:
        """Whose hand the reply may show. That takes a login, in the command or beside it."""
        return self.viewer.reader if self.login or self.club.is_logged_in_program else None

    @property
    def most_boards(self) -> int | None:
        """How many it may draw."""
        return self.budget.boards if self.budget and self.is_budgeted else None

    def position(self, board: int) -> Position:
        """For the reply to show."""
        return access.find_position(self.viewer, board, self.game)

    def seated_at(self, board: int) -> Position:
        """For the player to act on, also from an address to which it may not be shown."""
        return access.own_position(self.viewer, board, self.game)

    def own_board(self, board: int) -> Position:
        """The same, if the player is still in the game and is not answering an older position."""
        position = self.seated_at(board)
        access.check_playing(position, self.player)
        access.check_fresh(self.club, position)
        return position

    def show(self, board_letter: BoardLetter) -> Reply:
        access.check_may_see(self.viewer, board_letter.position.board)
        return self._shown(board_letter)

    def _shown(self, board_letter: BoardLetter) -> Reply:
        letter = board_letter.for_reader(self.reader, self.feedback, is_answer=True)
        return Reply([letter], board_letter.position, letter.hand, reader=self.reader)

    def announced(self, board_letter: BoardLetter) -> Reply:
        """The reply to a command whose letter has gone to the board's players."""
        from pbem.club.letters.announcements import reaches_sender  # a look-up sends no mail

        if not access.may_see_own_act(self.viewer, board_letter.position.board):
            return say("done", Prose("Done. The board has gone to its player's own address."))
        is_told = board_letter.has_told(self.feedback)
        mailed = is_told and reaches_sender(self.club, board_letter.position)
        return self._shown(board_letter)._replace(mailed=mailed)


class Prepared(NamedTuple):
    """A line as far as it can go without the write lock."""

    command: Command | None
    login: Player | None
    outcome: Reply | Call  # the reply, or the call that has yet to write

    @property
    def has_password(self) -> bool:
        return bool(self.login and self.command and self.command.password)
