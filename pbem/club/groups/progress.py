"""What each member of a group has done."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.context import Club
from pbem.club.tournaments.spreadsheet import as_csv
from pbem.games.lessons import lessons_of
from pbem.games.registry import AnyGame
from pbem.store.activities import Activity
from pbem.store.groups import Group, Member

HEADINGS = ("Name", "Userid", "Lessons done", "Puzzles solved", "Games played", "Games won")


class Progress(NamedTuple):
    name: str
    userid: str
    lessons: int
    puzzles: int
    games: int
    won: int


def of_group(viewer: Viewer, group: Group) -> list[Progress]:
    """In all games, and in the order of the class list."""
    return [_of_member(viewer.club, member) for member in access.members_of(viewer, group)]


def _of_member(club: Club, member: Member) -> Progress:
    """A solitaire that has no score is a puzzle."""
    store, boards = club.store, club.store.listings.games_of(member.player)
    solved = sum(board.seats == 1 and board.won and board.score is None for board in boards)
    return Progress(
        member.name,
        member.userid,
        lessons=store.lessons.count(member.player),
        puzzles=solved + len(store.puzzles.solved(member.player)),
        games=len(boards) - solved,
        won=sum(board.seats > 1 and board.won for board in boards),
    )


def in_activity(
    viewer: Viewer, group: Group, game: AnyGame, activity: Activity
) -> tuple[int, dict[str, int]]:
    """How many lessons or puzzles it has, and by userid how many of them are done."""
    store, members = viewer.club.store, access.members_of(viewer, group)
    if activity.puzzle:
        set_puzzle = game.name, activity.puzzle
        solved = {member.userid: store.puzzles.solved(member.player) for member in members}
        return 1, {
            userid: sum((each.game, each.puzzle) == set_puzzle for each in own)
            for userid, own in solved.items()
        }
    wanted = {lesson.name for lesson in lessons_of(game)}
    done = {m.userid: len(wanted & {*store.lessons.done(m.player, game.name)}) for m in members}
    return len(wanted), done


def csv_file(rows: Sequence[Progress]) -> bytes:
    """Without the mark at its start, Excel would not take it for UTF-8."""
    return as_csv(HEADINGS, rows).encode("utf-8-sig")
