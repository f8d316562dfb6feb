"""The reply to a command that was refused or not understood."""

from collections.abc import Iterator
from contextlib import contextmanager

from pbem.club import problems
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.letter import Letter
from pbem.club.model.position import Position
from pbem.dispatch.allowance import UsedUp
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.drawing import Block, Prose, Verbatim
from pbem.errors import Code, Refusal
from pbem.faults import is_in_game
from pbem.language.parser import ParseError
from pbem.language.table import Command
from pbem.store.players import Player


@contextmanager
def game_faults_refused(club: Club, command: Command) -> Iterator[None]:
    """Sending it again would not help, and would hold up the mail's other lines."""
    try:
        yield
    except Exception as error:
        if not command.game or not is_in_game(error, command.game):
            raise
        problems.game_fault(club, command.board or command.game.name, command.form.name, error)
        raise Refusal(
            Code.GAME_FAULT,
            f"Nothing was done, because of a fault in the game {command.game.title} on this server."
            " The board is safe, and the server's operator has been told.",
        ) from None


def refused(club: Club, error: Refusal, command: Command | None, login: Player | None) -> Reply:
    try:
        return _refused(club, error, command, login)
    except Exception as fault:
        if not (command and command.game and is_in_game(fault, command.game)):
            raise
        return Reply([Letter(f"{command.game.title} error", [Prose(str(error))])], error=error)


def _refused(club: Club, error: Refusal, command: Command | None, login: Player | None) -> Reply:
    blocks: list[Block] = [Prose(str(error))]
    game = command and command.game
    if isinstance(error, ParseError):
        game, command = error.game, error.partial
        if error.forms:
            usages = "\n".join(f"    {form.usage(game)}" for form in error.forms)
            blocks += [Prose("The form is:"), Verbatim(usages)]
            if error.partial:
                blocks.append(Prose(error.partial.form.summary))
    elif command and "NAME" in command.values and error.code == Code.UNKNOWN_PLAYER:
        blocks += [Prose("The form is:"), Verbatim(f"    {command.form.usage(game)}")]
    call = command and Call(club, command, login)
    position = _known_board(call) if call and not isinstance(error, UsedUp) else None
    if not call or not position:
        return Reply([Letter(f"{game.title if game else 'pbem'} error", blocks)], error=error)
    # The board is always shown, since a reply to this mail is a move on it as it stands.
    board_letter = BoardLetter(club, position, subject=f"{position.title} Error")
    letter = board_letter.for_reader(call.reader)
    letter = letter._replace(blocks=[*blocks, Prose("Nothing has changed."), *letter.blocks])
    return Reply([letter], position, letter.hand, error=error)


def _known_board(call: Call) -> Position | None:
    number = call.command.board
    if not call.command.game or number is None:
        return None
    try:
        return call.position(number)
    except Refusal:
        return None
