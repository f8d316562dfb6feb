"""Starting games, and saying which challenges are welcome."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.accounts import players
from pbem.club.boards import pairing, seeks
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model.options import options_with_from
from pbem.club.model.position import Position
from pbem.dispatch.call import Call
from pbem.dispatch.identify import writer_of, writer_without_name
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.dispatch.welcome import welcome
from pbem.drawing import Prose
from pbem.errors import Code, Misunderstood
from pbem.games.registry import AnyGame
from pbem.language.table import Body, Command
from pbem.plurals import counted
from pbem.store.interests import Availability
from pbem.store.players import ROBOT, Player


def player_counts(game: AnyGame) -> str:
    least, most = game.players[0], game.players[-1]
    return f"{least} to {most} players" if least < most else counted(most, "player")


def check_player_count(game: AnyGame, count: int) -> None:
    if count not in game.players:
        raise Misunderstood(Code.WRONG_PLAYER_COUNT, f"{game.title} is for {player_counts(game)}.")


def _check_challenge(command: Command, userids: list[str]) -> None:
    assert command.game
    if len(userids) + 1 not in command.game.players:  # the writer may have left themself out
        check_player_count(command.game, len(userids))


@command(
    "GAME challenge PLAYER ...",
    "Starts a game at once. The first player named moves first; by mail, that is you if you leave"
    " yourself out. The body is a comment.",
    "trilbert challenge alice bob -forfeittime=30",
    shortest="chall",
    writes=True,
    options=options_with_from,
    check=_check_challenge,
    body=Body.COMMENT,
)
def challenge(call: Call, userids: list[str]) -> Reply:
    club, game = call.club, call.game
    writer = writer_of(club, call.command)
    is_short = len(userids) not in game.players or all(map(ROBOT.fullmatch, userids))
    if not writer and is_short and len(userids) + 1 in game.players:
        if writer := writer_without_name(call.viewer):
            return start_with_writer(call, game, writer, userids)
        if club.sender and not call.viewer.oversees:
            return welcome(club)
    return _start(call, game, writer, userids)


def start_with_writer(call: Call, game: AnyGame, writer: Player, others: Sequence[str]) -> Reply:
    return _start(call, game, writer, [writer.userid, *others])


def _start(call: Call, game: AnyGame, writer: Player | None, userids: Sequence[str]) -> Reply:
    check_player_count(game, len(userids))
    seated = players.seat_takers(call.club, userids)
    access.check_may_challenge(call.viewer, seated)
    _check_willing(call.viewer, game, seated)
    player_input, options = PlayerInput(writer, call.body, call.feedback), call.command.options
    return call.announced(
        pairing.begin(call.viewer, game, seated, options, player_input, "this game")
    )


def _check_willing(viewer: Viewer, game: AnyGame, seated: Sequence[Player]) -> None:
    access.check_may_seat(viewer, seated)  # first, since the other refusals tell more
    for player in seated if len(seated) > 1 else ():
        if not viewer.is_(player.id):
            pairing.check_willing(viewer.club, game, player)
        if not viewer.is_surely(player):  # its From may be forged
            pairing.check_not_swamped(viewer, player, seated)


def seats_for_rematch(viewer: Viewer, position: Position) -> list[Player]:
    """Refuses unless all of them can play."""
    first, *others = map(players.check_active, position.players.values())
    _check_willing(viewer, position.game, [*others, first])
    return [*others, first]


@command(
    "GAME rematch BOARD USERID PASSWORD",
    "Starts a game with the same players and options, and the seats moved on by one.",
    "trilbert rematch 101 alice secret1",
    writes=True,
    body=Body.COMMENT,
)
def rematch(call: Call, board: int) -> Reply:
    position = call.seated_at(board)
    begun = pairing.begin(
        call.viewer,
        call.game,
        seats_for_rematch(call.viewer, position),
        position.board.options,
        call.player_input,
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
    seeks.end_all(call.club, call.game, call.player)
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
