"""How much of a board a viewer may see."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

from pbem.club.access.viewer import Viewer, recipient
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.model.daily import today
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal, Remedy
from pbem.games.registry import AnyGame
from pbem.language.kinds import SHORTEST_PASSWORD
from pbem.store.boards import Board, BoardStatus
from pbem.store.players import Player
from pbem.store.tournaments import Format, TournamentStatus


class Sight(IntEnum):
    """What is for a board's own players alone is in seats.py."""

    NOTHING = auto()
    ENTRY = auto()  # its line in a list: who plays, and how it stands
    POSITION = auto()  # and its moves


def is_sealed(club: Club, board: Board) -> bool:
    """Such a board would give away a shared deal to those who have yet to finish or start."""
    if board.tournament:
        tournament = club.store.tournaments.get(board.tournament)
        return tournament.format == Format.CONTEST and tournament.status == TournamentStatus.RUNNING
    if board.day is None:
        return False
    return board.day >= today(club) or club.store.boards.day_is_open(board.game, board.day)


def is_deal_open(club: Club, board: Board) -> bool:
    """Whether the seed, and so every hand, may be told to those who see the board."""
    return board.status != BoardStatus.ACTIVE and not is_sealed(club, board)


def sight(viewer: Viewer, board: Board) -> Sight:
    club = viewer.club
    if board.guest:
        return Sight.POSITION if viewer.is_server or viewer.is_(board.guest) else Sight.NOTHING
    hiding, sealed = club.store.groups.hiding(board.number), is_sealed(club, board)
    if viewer.is_server or not (hiding or sealed):
        return Sight.POSITION
    own = [player for player in club.store.boards.players(board.number) if viewer.is_(player.id)]
    if hiding and not own and not viewer.oversees and viewer.groups.isdisjoint(hiding):
        return Sight.NOTHING
    if sealed and not any(p == viewer.reader or club.sender_is(p) for p in own):
        return Sight.ENTRY
    return Sight.POSITION


def may_see(viewer: Viewer, board: Board) -> bool:
    return sight(viewer, board) == Sight.POSITION


def may_see_own_act(viewer: Viewer, board: Board) -> bool:
    """The operator sees a sealed board as they start it, since they may be its player."""
    return viewer.is_operator or may_see(viewer, board)


def check_may_see(viewer: Viewer, board: Board, least: Sight = Sight.POSITION) -> None:
    seen = sight(viewer, board)
    if seen >= least:
        return
    if board.guest:
        why = "a guest's game against a robot, which only that guest can see."
    elif seen == Sight.NOTHING:
        why = "private to a group. Only its members and organisers can see it."
    elif board.tournament:
        why = (
            f"part of the contest {board.tournament}, and only its player sees it until that ends."
        )
    else:
        why = "a daily game. Only its player sees it until the day and all its boards have ended."
    raise Refusal(Code.PRIVATE_BOARD, f"Board {board.number} is {why}")


def find_board(
    viewer: Viewer, number: int, game: AnyGame | None = None, least: Sight = Sight.POSITION
) -> Board:
    board = viewer.club.store.boards.find(number)
    if not board:
        # A long number may be a misplaced password.
        named = f"board {number}" if len(str(number)) < SHORTEST_PASSWORD - 1 else "such board"
        remedy = Remedy("To list the boards", f"{game.name} games") if game else None
        raise Refusal(Code.UNKNOWN_BOARD, f"There is no {named}.", remedy=remedy)
    check_may_see(viewer, board, least)
    if game and board.game != game.name:
        raise Refusal(
            Code.WRONG_GAME, f"Board {number} is a game of {board.game}, not of {game.name}."
        )
    return board


def find_position(
    viewer: Viewer, number: int, game: AnyGame | None = None, revision: int | None = None
) -> Position:
    return loading.load(viewer.club, find_board(viewer, number, game), revision)


def game_of(club: Club, number: int) -> str | None:
    """So that a door can make a command of a board's number. The command decides what is shown."""
    board = club.store.boards.find(number)
    return board.game if board else None


def listable(viewer: Viewer, boards: Iterable[Board]) -> list[Board]:
    return [board for board in boards if sight(viewer, board) >= Sight.ENTRY]


def numbered_boards(viewer: Viewer, numbers: Iterable[int | None]) -> list[Board]:
    found = (viewer.club.store.boards.find(number) for number in numbers if number)
    return listable(viewer, filter(None, found))


def select_boards(
    viewer: Viewer,
    game: str | None,
    players: Sequence[Player],
    selector: str,
    most: int | None = None,
    before: int | None = None,
) -> list[Board]:
    """The newest that the viewer may list, of any of the players or of everyone. Oldest first."""
    hidden_except = None if viewer.oversees else (viewer.groups, [p.id for p in viewer.players])
    return viewer.club.store.boards.select(
        game, players, selector, most or -1, before, hidden_except
    )


def finished_boards(viewer: Viewer, game: str, players: Sequence[Player], most: int) -> list[Board]:
    """Of the last to end, those that the viewer may list. Newest first."""
    results = viewer.club.store.results.latest(game, [player.id for player in players], most)
    return numbered_boards(viewer, [result.board for result in results])


def positions(viewer: Viewer, boards: Iterable[Board]) -> list[Position]:
    """Of those that the viewer may see, and whose game works."""
    seen = (board for board in boards if may_see(viewer, board))
    return [*filter(None, (loading.try_load(viewer.club, board, "a list") for board in seen))]


def watchers(club: Club, position: Position) -> list[Player]:
    board = position.board
    found = club.store.interests.watchers(board.game, board.number, position.ending is not None)
    return [w for w in found if w.id not in position.order and may_see(recipient(club, w), board)]


def check_may_copy(viewer: Viewer, source: Board, seated: Sequence[Player]) -> None:
    """A board that starts from another shows its moves, so must be no more public."""
    club = viewer.club
    check_may_see(viewer, source)
    hiding = {club.store.groups.closing(player.id) for player in seated}
    is_as_private = not is_sealed(club, source) and hiding.issuperset(
        club.store.groups.hiding(source.number)
    )
    people = [player for player in seated if not player.is_robot]
    if not is_as_private or not all(may_see(recipient(club, p), source) for p in people):
        raise Refusal(
            Code.PRIVATE_BOARD,
            f"Board {source.number} is private, and the new board would show its moves to others.",
        )
