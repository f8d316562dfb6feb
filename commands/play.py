"""Moving, and the words that stand in a move's place."""

from collections.abc import Callable
from dataclasses import replace

from pbem.club.boards import offers, turns
from pbem.commands import planning
from pbem.dispatch.call import Call
from pbem.dispatch.comments import PLANS_UNSET
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command
from pbem.language.kinds import Numbered
from pbem.language.table import Body
from pbem.store.offers import OfferKind


@command(
    "GAME move BOARD USERID PASSWORD MOVE[#N]",
    "Plays a move; with #N, only if it is move number N. The body is a comment. In a move's"
    " place, propose offers a draw, undo asks to take back the last move, takeback asks to go"
    " back to before your own last, and accept and reject answer.",
    "trilbert move 101 alice secret1 a7#1",
    also=["board", "mvoe"],
    mentions=["propose", "draw", "undo", "takeback", "pass"],
    writes=True,
    body=Body.MOVE_COMMENT,
)
def move(call: Call, board: int, move: Numbered) -> Reply:
    position = call.own_board(board)
    if move.text in MOVE_WORDS:
        turns.check_number(position, move.number)
        if call.plans and move.text != "confirm":
            call = replace(call, asides=[*call.asides, PLANS_UNSET])
        return MOVE_WORDS[move.text](call, board)
    chosen = turns.read_turn(call.club, position, call.player, move)
    return call.announced(planning.play_and_plan(call, position, chosen))


@command(
    "GAME resign BOARD USERID PASSWORD",
    "Gives up at once. Before everyone has moved, it cancels the game instead.",
    "trilbert resign 101 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def resign(call: Call, board: int) -> Reply:
    return call.announced(turns.resign(call.club, call.own_board(board), call.remarks))


@command(
    "GAME swap BOARD USERID PASSWORD",
    "On a board with -swap, takes the first move as your own instead of answering it.",
    "trilbert swap 102 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def swap(call: Call, board: int) -> Reply:
    return call.announced(turns.swap(call.club, call.own_board(board), call.remarks))


def _propose(call: Call, board: int) -> Reply:
    return call.announced(
        offers.make(call.club, call.own_board(board), OfferKind.DRAW, call.remarks)
    )


def _undo(call: Call, board: int) -> Reply:
    return call.announced(
        offers.make(call.club, call.own_board(board), OfferKind.UNDO, call.remarks)
    )


def _takeback(call: Call, board: int) -> Reply:
    position = call.own_board(board)
    steps = offers.steps_to_take_back(position, call.player)
    return call.announced(offers.make(call.club, position, OfferKind.UNDO, call.remarks, steps))


def _accept(call: Call, board: int) -> Reply:
    return call.announced(offers.accept(call.club, call.own_board(board), call.remarks))


def _reject(call: Call, board: int) -> Reply:
    return call.announced(offers.reject(call.club, call.own_board(board), call.remarks))


MOVE_WORDS: dict[str, Callable[[Call, int], Reply]] = {
    "resign": resign,
    "swap": swap,
    "propose": _propose,
    "undo": _undo,
    "takeback": _takeback,
    "accept": _accept,
    "reject": _reject,
    "confirm": planning.confirm,
}
