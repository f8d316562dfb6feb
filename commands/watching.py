"""Following other people's games."""

from pbem.club import access
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose
from pbem.language.words import listed
from pbem.plurals import plural
from pbem.store.interests import EVERY_BOARD


def _named(call: Call, named: list[int | str]) -> tuple[list[int], str]:
    """The boards' numbers, and how to speak of them."""
    if not named or "all" in named:
        return [EVERY_BOARD], f"every board of {call.game.title}"
    numbers = list(dict.fromkeys(map(int, named)))
    return numbers, f"{plural('board', len(numbers))} {listed(map(str, numbers))}"


def _watch(call: Call, boards: list[int | str], only_end: bool) -> Reply:
    numbers, which = _named(call, boards)
    for number in numbers:
        if number != EVERY_BOARD:
            access.find_board(call.viewer, number, call.game)
        call.club.store.interests.watch(call.game.name, number, call.player.id, only_end)
    what = "the last position" if only_end else "each position"
    text = f"{call.player.userid} will be sent {what} of {which}."
    return say(f"watching {call.game.title}", Prose(text))


@command(
    "GAME subscribe USERID PASSWORD BOARDS ...",
    "The same, for several boards.",
    "trilbert subscribe carol secret3 101 102",
    shown_as="USERID PASSWORD BOARD ...",
    shortest="sub",
    writes=True,
)
def subscribe(call: Call, boards: list[int | str]) -> Reply:
    return _watch(call, boards, only_end=False)


@command(
    "GAME subscribe BOARDS USERID PASSWORD",
    "Sends you every position of a board, or of all this game's boards.",
    "trilbert subscribe 101 carol secret3",
    shown_as="BOARD|all USERID PASSWORD",
    shortest="sub",
    writes=True,
)
def subscribe_one(call: Call, board: int | str) -> Reply:
    return subscribe(call, [board])


@command(
    "GAME notify USERID PASSWORD [BOARDS ...]",
    "Sends you only the last position of these boards, or of all this game's.",
    "trilbert notify carol secret3 101",
    shown_as="USERID PASSWORD [BOARD ...]",
    writes=True,
)
def notify(call: Call, boards: list[int | str]) -> Reply:
    return _watch(call, boards, only_end=True)


@command(
    "GAME unsubscribe USERID PASSWORD BOARDS ...",
    "The same, for several boards.",
    "trilbert unsubscribe carol secret3 101 102",
    shown_as="USERID PASSWORD BOARD ...",
    shortest="unsub",
    writes=True,
)
def unsubscribe(call: Call, boards: list[int | str]) -> Reply:
    store, game, player = call.club.store, call.game, call.player
    numbers, which = _named(call, boards)
    for number in numbers:
        store.interests.stop_watching(game.name, number, player.id)
    text = f"{player.userid} has stopped watching {which}."
    if store.interests.is_watching(game.name, EVERY_BOARD, player.id, has_ended=True):
        text += " The wish to watch all boards still stands; unsubscribe all ends that."
    return say(f"watching {game.title}", Prose(text))


@command(
    "GAME unsubscribe BOARDS USERID PASSWORD",
    "Ends subscribe and notify for a board, or for all.",
    "trilbert unsubscribe all carol secret3",
    shown_as="BOARD|all USERID PASSWORD",
    shortest="unsub",
    writes=True,
)
def unsubscribe_one(call: Call, board: int | str) -> Reply:
    return unsubscribe(call, [board])
