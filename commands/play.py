"""Moving, and the words that stand in a move's place."""

import re
from collections.abc import Callable
from dataclasses import replace

from pbem.club import access
from pbem.club.boards import declining, gifts, offers, turns
from pbem.commands import planning
from pbem.dispatch.call import Call
from pbem.dispatch.comments import PLANS_UNSET
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command
from pbem.errors import Code, Misunderstood
from pbem.language.kinds import Numbered
from pbem.language.phrases import without_courtesy
from pbem.language.table import Body, Command
from pbem.settings import DAY, HOUR
from pbem.store.offers import OfferKind

_GIFT = re.compile(r"([0-9]{1,3}(?:\.[0-9])?) ?(?:d|days?|(h|hours?))?\.?")
_LARGEST_GIFT = 30 * DAY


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
    if move.text in ("takeback", "undo") and (reply := _take_back_loss(call, board, move.number)):
        return reply
    position = call.own_board(board)
    if move.text in MOVE_WORDS:
        turns.check_number(position, move.number)
        if call.plans and move.text != "confirm":
            call = replace(call, feedback=[*call.feedback, PLANS_UNSET])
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
    return call.announced(turns.resign(call.club, call.own_board(board), call.player_input))


@command(
    "GAME swap BOARD USERID PASSWORD",
    "On a board with -swap, takes the first move as your own instead of answering it.",
    "trilbert swap 102 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def swap(call: Call, board: int) -> Reply:
    return call.announced(turns.swap(call.club, call.own_board(board), call.player_input))


@command(
    "GAME decline BOARD USERID PASSWORD",
    "Turns down a challenge or rematch, before your first move. An open offer is rejected instead.",
    "trilbert decline 101 bob secret2",
    writes=True,
    body=Body.COMMENT,
)
def decline(call: Call, board: int) -> Reply:
    position, offer = call.own_board(board), call.club.store.offers.on(board)
    if offer and call.player.id not in offer.agreed:
        return _reject(call, board)
    return call.announced(declining.decline(call.club, position, call.player_input))


def _read_gift(words: list[str]) -> int:
    match = _GIFT.fullmatch(" ".join(without_courtesy(words)))
    seconds = round(float(match[1]) * (HOUR if match[2] else DAY)) if match else 0
    if not HOUR <= seconds <= _LARGEST_GIFT:
        raise Misunderstood(
            Code.BAD_ARGUMENT, "Give a number of days, or of hours such as 36h, from 1h to 30 days."
        )
    return seconds


def _check_gift(_: Command, words: list[str]) -> None:
    _read_gift(words)


@command(
    "GAME moretime BOARD USERID PASSWORD WORDS ...",
    "Gives your opponent more time, up to 30 days. Not in a tournament.",
    "trilbert moretime 101 bob secret2 3",
    shown_as="BOARD USERID PASSWORD DAYS",
    writes=True,
    check=_check_gift,
    body=Body.COMMENT,
)
def moretime(call: Call, board: int, words: list[str]) -> Reply:
    position = call.own_board(board)
    return call.announced(
        gifts.give_time(call.club, position, _read_gift(words), call.player_input)
    )


def _propose(call: Call, board: int) -> Reply:
    return call.announced(
        offers.make(call.club, call.own_board(board), OfferKind.DRAW, call.player_input)
    )


def _undo(call: Call, board: int) -> Reply:
    return call.announced(
        offers.make(call.club, call.own_board(board), OfferKind.UNDO, call.player_input)
    )


def _takeback(call: Call, board: int) -> Reply:
    position = call.own_board(board)
    steps = offers.steps_to_take_back(position, call.player)
    return call.announced(
        offers.make(call.club, position, OfferKind.UNDO, call.player_input, steps)
    )


def _take_back_loss(call: Call, board: int, number: int | None) -> Reply | None:
    """None unless the game has ended by a blunder that may be taken back."""
    position = call.seated_at(board)
    if not access.may_take_back_loss(call.club, position, call.player):
        return None
    access.check_fresh(call.club, position)
    turns.check_number(position, number)
    return call.announced(offers.take_back_loss(call.club, position, call.player_input))


def _accept(call: Call, board: int) -> Reply:
    return call.announced(offers.accept(call.club, call.own_board(board), call.player_input))


def _reject(call: Call, board: int) -> Reply:
    return call.announced(offers.reject(call.club, call.own_board(board), call.player_input))


MOVE_WORDS: dict[str, Callable[[Call, int], Reply]] = {
    "resign": resign,
    "swap": swap,
    "propose": _propose,
    "undo": _undo,
    "takeback": _takeback,
    "accept": _accept,
    "reject": _reject,
    "decline": decline,
    "confirm": planning.confirm,
}
