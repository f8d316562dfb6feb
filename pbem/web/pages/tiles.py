"""How far each of a class is, where there is no board to show."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pbem.club.groups import progress
from pbem.club.letters.entries import is_solved_puzzle
from pbem.club.tournaments.tables import number
from pbem.games.registry import AnyGame
from pbem.plurals import counted
from pbem.store.activities import Activity, ActivityKind
from pbem.store.groups import Group
from pbem.store.tournaments import Decision
from pbem.web.pages import matches
from pbem.web.visit import Visit


class Tile(NamedTuple):
    userid: str
    words: str
    is_done: bool = False
    is_away: bool = False
    share: float | None = None  # of the work, where that is known
    place: int | None = None


def of_exercises(visit: Visit, group: Group, game: AnyGame, activity: Activity) -> list[Tile]:
    """For lessons or a puzzle, in the order of the class list."""
    most, counts = progress.in_activity(visit.viewer, group, game, activity)
    if activity.kind == ActivityKind.PUZZLE:
        return [Tile(u, "Solved" if done else "Not yet", bool(done)) for u, done in counts.items()]
    return [
        Tile(userid, f"{done} of {most}", done == most, share=done / (most or 1))
        for userid, done in counts.items()
    ]


def of_contest(visit: Visit, table: Mapping[str, Any]) -> list[Tile]:
    """The best first. The moves are secret until it ends, but their number is not."""
    boards = {each.row.players[0]: each for each in matches.of_tournament(visit, table["games"])}
    return [_in_contest(visit, row, boards.get(row["userid"])) for row in table["standings"]]


def _in_contest(visit: Visit, standing: Mapping[str, Any], match: matches.Match | None) -> Tile:
    userid, moves, points = standing["userid"], standing["moves"], standing["points"]
    if standing["withdrawn"]:
        return Tile(userid, "Has left", is_away=True)
    if not match or not match.decision:
        made = match.row.board.revision if match else 0
        return Tile(userid, f"{counted(made, 'move')} so far" if made else "Not started")
    if match.decision == Decision.VOID or moves is None:
        return Tile(userid, "No result")
    is_solved = is_solved_puzzle(visit.club, match.row.board)
    result = "Solved" if is_solved else f"Score {number(points)}"
    return Tile(userid, f"{result} in {counted(moves, 'move')}", True, place=standing["place"])


def with_away(tiles: list[Tile], away: Sequence[str]) -> list[Tile]:
    """Those who have no tile get one at the end."""
    shown = {tile.userid for tile in tiles}
    missing = [Tile(userid, "") for userid in away if userid not in shown]
    return [
        Tile(tile.userid, "Away", is_away=True)
        if tile.userid in away and not tile.is_done
        else tile
        for tile in (*tiles, *missing)
    ]
