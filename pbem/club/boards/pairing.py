"""Who is willing to play, and bringing them together."""

from collections.abc import Sequence
from itertools import combinations

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import board_log
from pbem.club.context import Club
from pbem.club.letters.announcements import announce_start
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import NO_INPUT, PlayerInput
from pbem.club.model import loading
from pbem.club.model.daily import today
from pbem.club.model.options import check_options, own_options, server_options
from pbem.club.model.position import Position
from pbem.club.rates import limits_apply
from pbem.club.results import ratings
from pbem.errors import Code, Refusal, over_limit
from pbem.games import BadOption, Options
from pbem.games.registry import AnyGame
from pbem.language.words import listed
from pbem.store.players import Player


def begin(
    viewer: Viewer,
    game: AnyGame,
    players: Sequence[Player],
    options: Options,
    player_input: PlayerInput = NO_INPUT,
    asked_for: str = "",
) -> BoardLetter:
    """`asked_for` names what some of the players have not agreed to, such as "a rematch"."""
    access.check_may_seat(viewer, players)
    return arrange(viewer, game, players, options, player_input, asked_for)


def arrange(
    viewer: Viewer,
    game: AnyGame,
    players: Sequence[Player],
    options: Options,
    player_input: PlayerInput = NO_INPUT,
    asked_for: str = "",
) -> BoardLetter:
    """As an organiser pairs players, across groups and blocks."""
    club = viewer.club
    if len({player.id for player in players}) < len(players):
        raise Refusal(
            Code.SAME_PLAYER,
            "A player can take only one seat. To play all, use preview.",
            on_page="A player can take only one seat. Choose someone else.",
        )
    if len(players) == 1 and players[0].is_robot:
        raise Refusal(Code.NOT_FOR_ROBOTS, "Robots do not play solitaires.")
    if game.is_daily(options):
        _check_one_try_at_a_time(club, game, players[0])
    check_options(game, options, len(players))
    if "from" in server_options(game, options):
        position = _start_from(viewer, game, players, options)
    else:
        position = board_log.start(club, game, players, options)
    by = player_input.by
    asker = "The server's operator" if club.is_operator else "An organiser"
    if by:
        asker = by.userid
        club.store.boards.note_asker(position.board.number, by.id)
    for player in players if club.sender else ():
        has_address = club.store.players.address_state(player, club.sender or "")
        if has_address and not viewer.login and not viewer.is_surely(player):
            club.store.boards.mark_unproven(position.board.number, player.id)
            asker = f"A mail from {player.userid}'s address"
    news = _who_asked(players, by, asker, asked_for) if asked_for else []
    news += ratings.opening_news(club, position)
    return announce_start(club, position, player_input, news)


def _who_asked(players: Sequence[Player], by: Player | None, asker: str, what: str) -> list[str]:
    people = [player for player in players if not player.is_robot]
    if len(people) < 2:
        return []
    others = listed((player.userid for player in people if player != by), "or")
    return [f"{asker} has asked for {what}. In place of a first move, {others} can decline."]


def _start_from(
    viewer: Viewer, game: AnyGame, players: Sequence[Player], options: Options
) -> Position:
    """A board with another's first moves, and that one's options of the game's own."""
    club = viewer.club
    number, _, count = str(options["from"]).partition("#")
    source = access.find_position(viewer, int(number), game)
    access.check_may_copy(viewer, source.board, players)
    if any(p.is_robot for p in players) and (refusal := access.why_no_robot(club, game, options)):
        raise refusal
    if game.has_chance or game.has_hands:
        raise Refusal(
            Code.PRIVATE_BOARD, "Only a game with nothing hidden can start from a position."
        )
    source = loading.after_moves(club, source, int(count)) if count else source
    own = own_options(game, source.board.options)
    if own_options(game, options).items() - own.items():
        raise BadOption(f"With {{}}, the game's own options are those of board {number}.", "from")
    if len(players) != len(source.order):
        raise Refusal(Code.WRONG_PLAYER_COUNT, f"Board {number} has {len(source.order)} seats.")
    named = {"from": f"{number}#{len(source.moves)}", "unrated": True}
    position = board_log.start(club, game, players, {**own, **options, **named})
    for _, event in source.moves:
        if position.ending or not game.was_legal(position.state, event.move or ""):
            raise Refusal(Code.NO_SUCH_MOVE, "A new board cannot reach that position.")
        move = game.decode_move(event.move or "")
        position = board_log.record(club, position, position.move_event(move, automatic=True))
    if position.ending:
        over = "The game is over there. Go back a move"
        raise Refusal(Code.GAME_OVER, f"{over}: -from={number}#-1", on_page=f"{over}.")
    return position


def _check_one_try_at_a_time(club: Club, game: AnyGame, player: Player) -> None:
    """A second board would show the first one's tiles before they are played."""
    for board in club.store.boards.select(game.name, [player], "active"):
        if board.day == today(club):
            raise Refusal(Code.LIMIT, f"Finish today's daily game first, on board {board.number}.")


def check_not_swamped(viewer: Viewer, player: Player, seated: Sequence[Player]) -> None:
    club = viewer.club
    most = club.settings.limits.unanswered_boards
    if not limits_apply(club.settings, club.actor) or player.is_robot:
        return
    for other in seated:
        boards = club.store.boards.unanswered(other, player) if other != player else []
        # Boards that a forger started in their name do not hold them up.
        if viewer.is_surely(other):
            boards = [n for n in boards if not club.store.boards.is_unclaimed(n, other.id)]
        if len(boards) >= most and not other.is_robot:
            raise over_limit(
                f"{player.userid} has yet to move on {len(boards)} boards against {other.userid}"
                f" ({listed(map(str, boards))}). Wait for a move there",
                "unanswered_boards",
            )


def check_willing(club: Club, game: AnyGame, player: Player) -> None:
    if not club.store.interests.availability(game.name, player.id).accepts:
        raise Refusal(Code.UNWILLING, f"{player.userid} is not taking challenges at {game.title}.")
    if is_full(club, game, player):
        raise Refusal(
            Code.UNWILLING, f"{player.userid} has as many {game.title} games as they want."
        )


def is_full(club: Club, game: AnyGame, player: Player) -> bool:
    most = club.store.interests.availability(game.name, player.id).most
    if most is None:
        return False
    active = club.store.boards.select(game.name, [player], "active")
    active = [b for b in active if not club.store.boards.is_unclaimed(b.number, player.id)]
    positions = (loading.try_load(club, board, "a count of boards") for board in active)
    return sum(player in position.still_playing for position in positions if position) >= most


def round_robin(players: Sequence[Player]) -> list[tuple[Player, Player]]:
    """Everyone meets everyone, and moves first in about half their games."""
    return [
        (first, second) if (i + j) % 2 else (second, first)
        for (i, first), (j, second) in combinations(enumerate(players), 2)
    ]
