"""Commands that nobody types. The web door makes them from its pages."""

from pbem.club.accounts import recovery
from pbem.club.boards import seeks
from pbem.club.letters import suppression
from pbem.club.model.position import Position
from pbem.club.reply_tokens import Purpose, read_token
from pbem.commands.preview import play_out
from pbem.commands.viewing import position_at
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import unlisted
from pbem.errors import Code, Refusal
from pbem.language.kinds import Numbered
from pbem.store.mailboxes import Stopped

MOST_TRIED = 60


def can_be_tried(position: Position) -> bool:
    """Whether anyone may try moves on it, for all sides."""
    return not (position.game.has_chance or position.game.has_hands)


def _look(call: Call, board: Numbered, moves: list[Numbered]) -> Reply:
    """The position alone, after any moves that are being tried."""
    position = position_at(call, board)
    if moves and not can_be_tried(position):
        raise Refusal(Code.PRIVATE_BOARD, "Moves can be tried only in a game with nothing hidden.")
    if len(moves) > MOST_TRIED:
        raise Refusal(Code.LIMIT, f"A page can try at most {MOST_TRIED} moves.")
    position, error = play_out(position, moves)
    if error:
        raise error
    return Reply([], position, position.view_of(call.viewer.reader))


def _log_in_by_code(call: Call, code: str) -> Reply:
    """The code from `forgot` would set a password, so it may as well stand in for one."""
    issued, player = recovery.find_code(call.club, code)
    recovery.use_code(call.club, issued, player)
    return Reply([], data={"userid": player.userid})


def _unsubscribe_by_link(call: Call, code: str) -> Reply:
    token = read_token(call.club.store, code) if code.isascii() else None
    if not token or token.purpose != Purpose.UNSUBSCRIBE:
        raise Refusal(Code.BAD_CODE, "That link is wrong or cut short.")
    suppression.stop(call.club, token.subject, Stopped.UNSUBSCRIBED)
    return Reply([])


def _end_seek(call: Call, count: int) -> Reply:
    seeks.end(call.club, count, call.player)
    return Reply([])


END_SEEK = unlisted("unseek USERID PASSWORD N", _end_seek, writes=True)
LOOK = unlisted("GAME look BOARD[#N] [MOVE[#N] ...]", _look)
LOG_IN_BY_CODE = unlisted("login CODE", _log_in_by_code, writes=True)
UNSUBSCRIBE_BY_LINK = unlisted("unsubscribe CODE", _unsubscribe_by_link, writes=True)
