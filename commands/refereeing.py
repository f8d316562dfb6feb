"""The operator's acts on boards and tournaments, for their teachers and organisers."""

from pbem.club import access, admin
from pbem.club.model.options import read_duration
from pbem.club.tournaments import admin as tournaments
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose
from pbem.errors import Code, Misunderstood
from pbem.language.table import Command


@command(
    "referee win BOARD USERID PASSWORD PLAYER",
    "Records or corrects a result from paper.",
    "referee win 106 alice secret1 otter",
    writes=True,
)
def win(call: Call, board: int, userid: str) -> Reply:
    found = access.find_refereed_board(call.viewer, board)
    return say(f"board {board}", Prose(admin.decide(call.as_organiser, found, userid)))


@command(
    "referee draw BOARD USERID PASSWORD",
    "The same for a draw.",
    "referee draw 106 alice secret1",
    writes=True,
)
def draw(call: Call, board: int) -> Reply:
    found = access.find_refereed_board(call.viewer, board)
    return say(f"board {board}", Prose(admin.decide(call.as_organiser, found, None)))


@command(
    "referee cancel BOARD USERID PASSWORD",
    "Ends a game with no result.",
    "referee cancel 106 alice secret1",
    writes=True,
)
def cancel(call: Call, board: int) -> Reply:
    access.find_refereed_board(call.viewer, board)
    return say(f"board {board}", Prose(admin.cancel(call.as_organiser, board)))


def _duration(word: str) -> str:
    try:
        return read_duration(word)
    except ValueError as expected:
        raise Misunderstood(Code.BAD_ARGUMENT, f"The time must be {expected}.") from None


def _check_duration(_: Command, word: str) -> None:
    _duration(word)


@command(
    "referee extend BOARD USERID PASSWORD WORDS",
    "Gives the mover more time.",
    "referee extend 106 alice secret1 36h",
    shown_as="BOARD USERID PASSWORD DAYS",
    writes=True,
    check=_check_duration,
)
def extend(call: Call, board: int, word: str) -> Reply:
    access.find_refereed_board(call.viewer, board)
    return say(f"board {board}", Prose(admin.extend(call.as_organiser, board, _duration(word))))


@command(
    "referee withdraw NAME USERID PASSWORD PLAYER ...",
    "Takes players out of a tournament.",
    "referee withdraw spring alice secret1 bob",
    writes=True,
)
def withdraw(call: Call, name: str, userids: list[str]) -> Reply:
    access.find_refereed(call.viewer, name)
    return say(name, Prose(tournaments.withdraw(call.as_organiser, name, userids)))


@command(
    "referee hold NAME USERID PASSWORD [off]",
    "Makes each new round of a Swiss wait.",
    "referee hold 7b-brick alice secret1",
    writes=True,
)
def hold(call: Call, name: str, choice: str | None) -> Reply:
    access.find_refereed(call.viewer, name)
    return say(name, Prose(tournaments.hold(call.as_organiser, name, choice != "off")))


@command(
    "referee next NAME USERID PASSWORD [PLAYER ...]",
    "Starts the round that waits, in these pairs if any.",
    "referee next 7b-brick alice secret1",
    writes=True,
)
def next_round(call: Call, name: str, userids: list[str]) -> Reply:
    access.find_refereed(call.viewer, name)
    return say(name, Prose(tournaments.next_round(call.as_organiser, name, userids)))


@command(
    "referee close NAME USERID PASSWORD",
    "Ends a tournament as it stands.",
    "referee close spring alice secret1",
    writes=True,
)
def close(call: Call, name: str) -> Reply:
    access.find_refereed(call.viewer, name)
    return say(name, Prose(tournaments.close(call.as_organiser, name)))
