"""The operator's acts, some of which organisers share. Each is recorded as it is done."""

import itertools
import sqlite3
from collections.abc import Sequence

from pbem.club import access, problems
from pbem.club.access import Viewer
from pbem.club.accounts import addresses, bans, closing, erasure, password_mail, players
from pbem.club.boards import board_log, pairing, turns, verdicts
from pbem.club.clocks import setting
from pbem.club.clocks.local_time import length_in_words
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.announcements import announce
from pbem.club.letters.letter import server_letter
from pbem.club.model import loading
from pbem.club.model.options import seconds
from pbem.club.model.player_leaving import PlayerLeaving
from pbem.club.results import ratings
from pbem.club.tournaments.admin import record_result
from pbem.drawing import Prose
from pbem.errors import Code, Refusal
from pbem.games import Options
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame
from pbem.language.kinds import KINDS, canonical_address, read_address, read_userid
from pbem.language.words import listed
from pbem.plurals import plural
from pbem.store.boards import Board, BoardStatus, EndCause, Event, EventKind
from pbem.store.notices import Notice, NoticeKind
from pbem.store.outbox import Delivery, DeliveryState
from pbem.store.players import Player, PlayerStatus


def pair(
    club: Club, game: AnyGame, userids: Sequence[str], options: Options, everyone: bool
) -> str:
    viewer, seated = Viewer(club, club.organiser), players.seat_takers(club, userids)
    if 2 not in game.players:
        raise Refusal(Code.WRONG_PLAYER_COUNT, f"{game.title} is not a game for two.")
    if len(seated) < 2 or (len(seated) % 2 and not everyone):
        raise Refusal(
            Code.WRONG_PLAYER_COUNT, "Name an even number of players, or use --round-robin."
        )
    pairs = pairing.round_robin(seated) if everyone else zip(seated[::2], seated[1::2], strict=True)
    lines = [" ".join(["Paired at", game.name, *spell_options(options)]) + ":"]
    for first, second in pairs:
        board = pairing.arrange(viewer, game, [first, second], options).position.board
        lines.append(f"  {board.number}  {first.userid} v {second.userid}")
    return club.record("\n".join(lines))


def set_suspended(club: Club, userid: str, suspended: bool) -> str:
    player = players.find_open(club, userid)
    club.store.players.set_status(
        player, PlayerStatus.SUSPENDED if suspended else PlayerStatus.ACTIVE
    )
    return club.record(f"{'Suspended' if suspended else 'Restored'} {player.userid}.")


def reset_password(club: Club, userid: str, password_hash: str) -> str:
    player = players.find_open(club, userid)
    players.set_password(club, player, password_hash)
    password_mail.password_changed(club, player)
    return club.record(f"Set a new password for {player.userid}.")


def _active(club: Club, number: int) -> Board:
    board = club.store.boards.find(number)
    if not board or board.status != BoardStatus.ACTIVE:
        raise Refusal(Code.UNKNOWN_BOARD, f"No game is being played on board {number}.")
    return board


def extend(club: Club, number: int, duration: str) -> str:
    position = loading.load(club, _active(club, number))
    clock = club.store.clocks.of(number)
    if not clock:
        raise Refusal(Code.NO_CLOCK, f"No clock is running on board {number}.")
    setting.give(club, position.board, clock.player, seconds(duration))
    gift = f"{position.players[clock.player].userid} {length_in_words(seconds(duration))} more"
    announce(club, position, [Notice(NoticeKind.TIME, f"{club.authority} has given {gift}.")])
    return club.record(f"Gave {gift} on board {number}.")


def adjudicate(club: Club, number: int, verdict: str | None, is_userid: bool = False) -> str:
    """`verdict` is the winner, or for a draw None or "draw". It may replace an earlier one."""
    board = club.store.boards.find(number)
    if not board or board.cause != EndCause.ADJUDICATED:
        board = _active(club, number)
    playing = verdicts.before_verdict(club, board).still_playing
    winner = next((player for player in playing if player.userid == verdict), None)
    may_mean_draw = verdict == "draw" and not is_userid
    if may_mean_draw and winner:
        raise Refusal(
            Code.BAD_ARGUMENT,
            f"A player on board {number} is called draw. Say --draw or --winner draw.",
        )
    if verdict and not winner and not may_mean_draw:
        raise Refusal(Code.NOT_A_PLAYER, f"The verdict is draw, or a player on board {number}.")
    if board.cause and loading.load(club, board).steps[-1].event.player == (winner and winner.id):
        raise Refusal(Code.GAME_OVER, f"Board {number} has that result already.")
    verdicts.decide(club, board, winner)
    is_rated = any(seat.rating_after is not None for seat in club.store.boards.seats(number))
    outcome = f"won by {verdict}" if winner else "a draw"
    return club.record(
        f"Decided board {number}: {outcome}. It is {'rated' if is_rated else 'unrated'}."
    )


def decide(club: Club, board: Board, winner: str | None) -> str:
    """A result from paper, for any board. Without a winner, a draw."""
    userids = [player.userid for player in club.store.boards.players(board.number)]
    if not board.tournament or len(userids) != 2:
        return adjudicate(club, board.number, winner, is_userid=True)
    if winner and winner not in userids:
        raise Refusal(Code.NOT_A_PLAYER, f"The winner must be a player on board {board.number}.")
    userids.sort(key=lambda userid: userid != winner)
    return record_result(club, board.tournament, userids, not winner, board.number)


def cancel(club: Club, *numbers: int) -> str:
    for number in dict.fromkeys(numbers):
        board = _active(club, number)
        notice = f"{club.authority} has cancelled this game."
        try:
            with club.store.writing():
                position = loading.load(club, board)
                turns.conclude(
                    club, position, Event(EventKind.CANCEL, None), EndCause.CANCELLED, notice
                )
        except sqlite3.Error:
            raise
        except Exception:  # its game is faulty or missing, which may be why it is cancelled
            board_log.cancel_unread(club, board)
            letter = server_letter(f"board {number} cancelled", Prose(notice))
            for player in club.store.boards.players(number):
                sending.to_player(club, player, letter)
        problems.clear(club, f"board {number}")
    names = listed(map(str, dict.fromkeys(numbers)))
    return club.record(f"Cancelled {plural('board', len(set(numbers)))} {names}.")


def rename(club: Club, userid: str, wanted: str) -> str:
    player, name = players.find_open(club, userid), read_userid(wanted)
    if not name:
        raise Refusal(Code.BAD_USERID, KINDS["USERID"].rule)
    players.rename(club, player, name)
    club.store.notices.forget_naming(player.id)
    text = f"The server's operator has changed your userid to {name}. Your password is the same."
    sending.to_player(club, player, server_letter(f"your userid is now {name}", Prose(text)))
    report = club.record(f"Renamed {player.userid} to {name}.")
    if access.is_reserved(club, player.userid):
        report += f" The settings give rights to {player.userid}. To keep them, put {name} there."
    return report


def remove(club: Club, userid: str) -> str:
    """Finished games stay, under a name that tells nothing."""
    store, player = club.store, access.find_player(club, userid)
    if player.is_robot:
        raise Refusal(Code.UNKNOWN_PLAYER, f"{player.userid} is not an open account.")
    names = (f"removed-{number}" for number in itertools.count(player.id))
    name = next(name for name in names if players.is_free(club, name))
    store.players.rename(player, name)
    store.notices.forget_naming(player.id)
    addresses.erase(club, player)
    club.publish(PlayerLeaving(player.id))
    store.players.set_status(player, PlayerStatus.GONE)  # so that tournament games count as lost
    live = store.boards.select(None, [player], "active")
    if boards := [board.number for board in live if not _goes_on_without(club, board, player)]:
        cancel(club, *boards)
    closing.sign_off(club, player)
    act = f"Removed {player.userid}, who is now {name}. Cancelled: {len(boards)}."
    return club.record(act + erasure.remaining_copies(club, [player]))


def _goes_on_without(club: Club, board: Board, player: Player) -> bool:
    """They have left it already, or will leave two or more to play on."""
    position = loading.try_load(club, board, "a removal")
    if not position:
        return False
    playing = [each.id for each in position.still_playing]
    return player.id not in playing or (len(playing) > 2 and position.everyone_has_moved)


def _ban_name(given: str) -> str:
    name = given.strip().lower().removeprefix("*").removeprefix("@")
    address = read_address(name if "@" in name else f"anyone@{name}")
    if not address:
        raise Refusal(Code.BAD_ADDRESS, "Name an address or a domain, such as example.org.")
    return canonical_address(address) if "@" in name else address.rpartition("@")[2]


def ban(club: Club, given: str) -> str:
    club.store.bans.add(name := _ban_name(given), club.now)
    return club.record(f"Banned {name}.")


def unban(club: Club, given: str) -> str:
    name = _ban_name(given)
    was_erased = club.store.bans.remove(bans.erased_name(club, name))
    if not club.store.bans.remove(name) and not was_erased:
        raise Refusal(Code.BAD_ADDRESS, f"{name} is not banned. `pbem admin ban` lists what is.")
    return club.record(f"Lifted the ban on {'an erased address' if was_erased else name}.")


def _unsent(club: Club, mails: Sequence[int]) -> list[Delivery]:
    unsent = [d for d in club.store.outbox.unsent() if not mails or d.mail in mails]
    for unknown in set(mails) - {delivery.mail for delivery in unsent}:
        raise Refusal(Code.UNKNOWN_MAIL, f"Mail {unknown} is neither waiting nor failed.")
    return unsent


def retry(club: Club, mails: Sequence[int]) -> str:
    """The mails named, or all that are waiting or have failed."""
    unsent = _unsent(club, mails)
    for delivery in unsent:
        club.store.outbox.send_again(delivery)
        club.store.outbox.wake_mailbox(delivery.mailbox)  # it may stand behind another
    problems.clear(club, problems.FAILED_MAIL)
    return club.record(f"Put {len(unsent)} deliveries at the front of the outbox.")


def drop(club: Club, mails: Sequence[int]) -> str:
    outbox = club.store.outbox
    for delivery in _unsent(club, mails):
        outbox.finish(delivery, DeliveryState.DROPPED, club.now, "the operator dropped it")
        outbox.wake_mailbox(delivery.mailbox)  # others may stand behind it
    if not any(delivery.state == DeliveryState.FAILED for delivery in outbox.unsent()):
        problems.clear(club, problems.FAILED_MAIL)
    return club.record(f"Dropped mail {', '.join(map(str, mails))} from the outbox.")


def rebuild_ratings(club: Club) -> str:
    return club.record(f"Rebuilt the ratings from {ratings.rebuild(club.store)} results.")
