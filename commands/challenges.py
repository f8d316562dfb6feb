"""Starting games, and saying which challenges are welcome."""

from collections.abc import Sequence

from pbem.club.access import seats
from pbem.club.accounts import players
from pbem.club.boards import pairing
from pbem.club.letters.remarks import Remarks
from pbem.club.model.options import options_with_from
from pbem.club.proof import is_proven
from pbem.dispatch.call import Call
from pbem.dispatch.identify import writer_of
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose
from pbem.errors import Misunderstood, Refusal
from pbem.games.registry import AnyGame
from pbem.language.table import Body, Command
from pbem.store.interests import Availability
from pbem.store.players import AddressState, Player


def player_counts(game: AnyGame) -> str:
    least, most = game.players[0], game.players[-1]
    return f"{least} to {most} players" if least < most else f"{most} player{'s' * (most > 1)}"


def check_player_count(game: AnyGame, count: int) -> None:
    if count not in game.players:
        raise Misunderstood("wrong_player_count", f"{game.title} is for {player_counts(game)}.")


def _check_challenge(command: Command, userids: list[str]) -> None:
    assert command.game
    check_player_count(command.game, len(userids))


@command(
    "GAME challenge PLAYER ...",
    "Starts a game at once. The first player named moves first. The body is a comment.",
    "trilbert challenge alice bob -forfeittime=30",
    shortest="chall",
    writes=True,
    options=options_with_from,
    check=_check_challenge,
    body=Body.COMMENT,
)
def challenge(call: Call, userids: list[str]) -> Reply:
    club = call.club
    seated = players.seat_takers(club, userids)
    if not _may_pair(call, seated):
        raise Refusal(
            "not_a_player",
            f"A challenge must come from the {'address' if club.sender else 'login'} of one"
            " of its players, or of an organiser.",
        )
    _check_willing(call, seated)
    remarks = Remarks(writer_of(club, call.command), call.body, call.asides)
    options = call.command.options
    return call.announced(pairing.begin(club, call.game, seated, options, remarks, "this game"))


def _may_pair(call: Call, seated: Sequence[Player]) -> bool:
    club, sender = call.club, call.club.sender
    if club.is_operator or any(map(club.sender_is, seated)):
        return True
    if not sender:
        user = club.web_player and club.store.players.get(club.web_player)
        return bool(user and user.userid in club.settings.organisers)
    store = club.store.players
    if any(store.address_state(player, sender) for player in seated):
        return True
    # Anyone can list an address, so an organiser's counts only once it is confirmed.
    owners = [
        p for p in store.owners(sender) if store.address_state(p, sender) == AddressState.CONFIRMED
    ]
    names = {sender.lower(), *(owner.userid for owner in owners)}
    return not names.isdisjoint(club.settings.organisers)


def _check_willing(call: Call, seated: Sequence[Player]) -> None:
    club = call.club
    for player in seated if len(seated) > 1 else ():
        if player != call.login and not club.sender_is(player):
            pairing.check_willing(club, call.game, player, seated)
        if player != call.login and not is_proven(club, player):  # its From may be forged
            pairing.check_not_swamped(club, player, seated)


@command(
    "GAME rematch BOARD USERID PASSWORD",
    "Starts a game with the same players and options, and the seats moved on by one.",
    "trilbert rematch 101 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def rematch(call: Call, board: int) -> Reply:
    position = call.position(board)
    seats.check_seated(position, call.player)
    first, *others = map(players.check_active, position.players.values())
    _check_willing(call, [*others, first])
    begun = pairing.begin(
        call.club,
        call.game,
        [*others, first],
        position.board.options,
        call.remarks,
        f"a rematch of board {board}",
    )
    call.club.store.notices.save_rematch(board, begun.position.board.number)
    return call.announced(begun)


@command(
    "GAME accept USERID PASSWORD",
    "Lets others challenge you, as at first. To accept an offer, use move.",
    "trilbert accept alice secret1",
    writes=True,
)
def accept(call: Call) -> Reply:
    return _save(call, _availability(call)._replace(accepts=True))


@command(
    "GAME reject USERID PASSWORD",
    "Refuses all challenges at this game. To reject an offer, use move.",
    "trilbert reject alice secret1",
    writes=True,
)
def reject(call: Call) -> Reply:
    call.club.store.seeks.end_all(call.player.id, call.game.name)
    return _save(call, _availability(call)._replace(accepts=False))


@command(
    "GAME limit USERID PASSWORD [N]",
    "Refuses challenges while you have N boards of this game. Without N there is no limit.",
    "trilbert limit alice secret1 5",
    writes=True,
)
def limit(call: Call, count: int | None) -> Reply:
    return _save(call, _availability(call)._replace(most=count))


def _availability(call: Call) -> Availability:
    return call.club.store.interests.availability(call.game.name, call.player.id)


def _save(call: Call, now: Availability) -> Reply:
    call.club.store.interests.save_availability(call.game.name, now)
    cap = "" if now.most is None else f", up to {now.most} boards at once"
    takes = f"takes challenges at {call.game.title}{cap}"
    state = takes if now.accepts else f"refuses challenges at {call.game.title}"
    data = {"accepts": bool(now.accepts), "limit": now.most}
    return say(f"{call.game.title} challenges", Prose(f"{call.player.userid} {state}."), data=data)
