"""Makes a restored club fair to its players, and tells them what has happened."""

from collections import defaultdict
from collections.abc import Sequence

from pbem.club.accounts import closing
from pbem.club.boards import turns
from pbem.club.clocks import fair_time, setting
from pbem.club.clocks.local_time import moment, zone_of
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.letter import server_letter
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.drawing import Prose
from pbem.language.words import listed
from pbem.settings import MINUTE
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.carrying import Carrying
from pbem.store.erasures import TraceKind
from pbem.store.players import Player, PlayerStatus

_NUMBERS_SKIPPED = 1000  # and one for each minute since the backup, so that a second try differs
_WHY = "The server has been restored from a backup"


def carry_over(club: Club, carrying: Carrying) -> None:
    """From the replaced database, which is attached."""
    store, losses, corrected = club.store, _losses(carrying), carrying.corrected_since()
    closed = {id: store.erasures.real_name(id) for id in carrying.closed_since()}
    for id in carrying.renamed_since():
        store.notices.forget_naming(id)
    carrying.carry_forward()
    for id, name in closed.items():
        _close_again(club, store.players.get(id))
        if name:
            store.erasures.add(TraceKind.NAME, name)
    for id, lines in losses.items():
        letter = server_letter("lost in a restore", Prose(f"{_WHY}."), *map(Prose, lines))
        sending.to_player(club, store.players.get(id), letter)
    notice = f"{_WHY}. A later correction of this result is lost, until the operator repeats it."
    for number in corrected:
        position = loading.load_number(club, number)
        _send_board(club, position, position.seated, notice)


def _losses(carrying: Carrying) -> dict[int, list[str]]:
    """What each player is to be told, besides how their live boards stand."""
    boards, losses = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    for id, board in carrying.lost_seats():
        boards[id].append(str(board))
    for id, numbers in boards.items():
        losses[id].append(
            f"These boards of yours were started after it, and are lost: {listed(numbers)}."
        )
    for id, name in carrying.lost_tournaments():
        losses[id].append(f"Your tournament {name} was opened after it, and is lost.")
    for id, name, has_joined in carrying.entries_changed():
        if has_joined:
            losses[id].append(f"You entered {name} after it, and that entry is lost.")
        else:
            losses[id].append(
                f"You left {name} after it, and are now in it again. To leave, send:"
                f" leave {name} USERID PASSWORD"
            )
    return losses


def _send_board(club: Club, position: Position, readers: Sequence[Player], notice: str) -> None:
    letter = BoardLetter(club, position, [notice])
    for player in readers:
        sending.to_player(club, player, letter.for_reader(player))


def _close_again(club: Club, player: Player) -> None:
    """A game that cannot go on is cancelled, since they may have played it out before leaving."""
    notice = f"{_WHY}. {player.userid} has left since, so this game is cancelled."
    for board in club.store.boards.select(None, [player], "active"):
        position = loading.load(club, board)
        if player.id not in position.gone and len(position.still_playing) <= 2:
            cancel = Event(EventKind.CANCEL, None)
            turns.conclude(club, position, cancel, EndCause.CANCELLED, notice)
    closing.sign_off(club, player)


def assume_the_worst(club: Club, carrying: Carrying) -> None:
    """Nothing is known of the time since the backup."""
    since = carrying.last_active()
    carrying.reserve_numbers("main", _NUMBERS_SKIPPED + max(0, club.now - since) // MINUTE)
    carrying.doubt_the_rest(club.now)
    for player in club.store.players.everyone():
        if player.status == PlayerStatus.ACTIVE:
            text = (
                f"{_WHY}. What you did after {moment(since, zone_of(club, player))} may be lost."
                f" If you have since changed the password or addresses of {player.userid}, blocked"
                " someone, booked a vacation or closed the account, please do it again."
            )
            sending.to_player(club, player, server_letter("restored from a backup", Prose(text)))


def resume_games(club: Club) -> int:
    """Each turn starts afresh, with a mail of the position. Returns how many boards are live."""
    notice = (
        f"{_WHY}, and this is how the game now stands. Any later move, plan or offer is lost, and"
        " must be sent again. The clock of this turn starts again."
    )
    fair_time.advance(club, longest_gap=0)
    boards = club.store.boards.select(None, [], "active")
    for board in boards:
        position = loading.load(club, board)
        setting.restart_turn(club, position)
        _send_board(club, position, position.still_playing, notice)
    return len(boards)
