"""What is for a board's own players: acting on it, its talk, and each one's plans and note."""

from typing import NamedTuple

from pbem.club.access.boards import Sight, find_board
from pbem.club.access.contact import turns_away
from pbem.club.access.viewer import Viewer
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
from pbem.games.registry import AnyGame
from pbem.store.boards import Board
from pbem.store.plans import Dropped, Plan
from pbem.store.players import Player
from pbem.store.talk import Held, Said

ORGANISER = "The organiser"  # the author of words that came from whoever paired others


class TalkLine(NamedTuple):
    userid: str
    move_number: int  # how many moves had been played
    move: str | None  # the one that it came with
    text: str
    at: int


def check_seated(position: Position, player: Player) -> None:
    if player.id not in position.order:
        raise Refusal(
            Code.NOT_YOUR_BOARD, f"{player.userid} is not playing on board {position.board.number}."
        )


def check_playing(position: Position, player: Player) -> None:
    check_seated(position, player)
    if position.ending:
        raise Refusal(Code.GAME_OVER, f"The game on board {position.board.number} is over.")
    if player not in position.still_playing:
        raise Refusal(Code.GAME_OVER, f"{player.userid} is no longer in this game.")


def check_fresh(club: Club, position: Position) -> None:
    """The same words mean another move once the board has changed."""
    if any(seen.revision != position.revision for seen in club.seen.of(position.board.number)):
        raise Refusal(
            Code.STALE_REPLY,
            "You answered an older mail, and the board has changed since. Here it is as it"
            " stands; reply to this mail instead."
            if club.sender
            else "The board has changed since that page was made. Here it is as it stands.",
        )


def own_position(viewer: Viewer, number: int, game: AnyGame | None) -> Position:
    """For the login to act on. Whether the answer may show it is another question."""
    assert viewer.login
    position = loading.load(viewer.club, find_board(viewer, number, game, Sight.ENTRY))
    check_seated(position, viewer.login)
    return position


def check_reader(viewer: Viewer, what: str) -> Player:
    if not viewer.reader:
        raise Refusal(Code.WRONG_ADDRESS, f"{what} is mailed only to your own addresses.")
    return viewer.reader


def talk_on(viewer: Viewer, position: Position) -> list[TalkLine]:
    club, reader = viewer.club, viewer.reader
    if not reader:
        return []
    check_seated(position, reader)
    return _heard(club, reader, club.store.talk.on(position.board.number))


def unseen_talk(viewer: Viewer, board: Board) -> list[TalkLine]:
    club, reader = viewer.club, viewer.reader
    return _heard(club, reader, club.store.talk.unseen(board.number, reader.id)) if reader else []


def _heard(club: Club, reader: Player, talk: list[Said]) -> list[TalkLine]:
    lines = []
    for said in talk:
        writer = club.store.players.get(said.player) if said.player else None
        if not (writer and turns_away(club, reader, writer)):
            lines.append(TalkLine(writer.userid if writer else ORGANISER, *said[1:]))
    return lines


def note_on(viewer: Viewer, position: Position) -> str:
    reader = viewer.reader
    return viewer.club.store.talk.note(position.board.number, reader.id) if reader else ""


def held_talk(viewer: Viewer, position: Position) -> Held | None:
    """The login's own, for them to pass on."""
    assert viewer.login
    return viewer.club.store.talk.held(position.board.number, viewer.login.id)


def plans_on(viewer: Viewer, position: Position) -> list[Plan]:
    reader = check_reader(viewer, "What you plan")
    plans = viewer.club.store.plans.on(position.board.number)
    return [plan for plan in plans if plan.player == reader.id]


def dropped_plans_on(viewer: Viewer, position: Position) -> list[Dropped]:
    reader = check_reader(viewer, "What you plan")
    dropped = viewer.club.store.plans.dropped_on(position.board.number)
    return [each for each in dropped if each.player == reader.id]
