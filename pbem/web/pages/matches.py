"""Games as a referee's page and the projector show them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pbem.club import access
from pbem.club.boards.verdicts import is_open_to_verdict
from pbem.store.boards import Board, BoardStatus, EndCause
from pbem.store.tournaments import Decision, Tournament
from pbem.web.pages.lists import Row, rows_of
from pbem.web.visit import Visit


class Match(NamedTuple):
    row: Row
    winners: list[str]  # everyone, after a draw
    decision: Decision | None  # none while it is being played
    round: int = 0

    @property
    def number(self) -> int:
        return self.row.board.number

    @property
    def is_drawn(self) -> bool:
        return len(self.winners) == len(self.row.players) > 1

    @property
    def takes_a_result(self) -> bool:
        board = self.row.board
        if board.tournament:
            return is_open_to_verdict(board) and len(self.row.players) == 2
        is_open = board.status == BoardStatus.ACTIVE or board.cause == EndCause.ADJUDICATED
        return is_open and len(self.row.players) > 1


def _match(row: Row) -> Match:
    if row.board.status == BoardStatus.ACTIVE:
        return Match(row, [], None)
    if row.board.status == BoardStatus.CANCELLED:
        return Match(row, [], Decision.VOID)
    decision = Decision.PAPER if row.board.cause == EndCause.ADJUDICATED else Decision.PLAYED
    return Match(row, row.winners or row.players, decision)


def of_boards(visit: Visit, boards: Sequence[Board]) -> list[Match]:
    return [*map(_match, rows_of(visit.club, access.listable(visit.viewer, boards)))]


def of_tournament(visit: Visit, games: Sequence[Mapping[str, Any]]) -> list[Match]:
    """From `crosstable`, whose results count even where a board was cancelled."""
    by_board, matches = {game["board"]: game for game in games}, []
    for match in of_boards(visit, access.numbered_boards(visit.viewer, by_board)):
        game = by_board[match.number]
        scored = zip(game["players"], game["points"] or (), strict=False)
        winners = [userid for userid, points in scored if points]
        decision = Decision.PAPER if match.decision == Decision.PAPER else game["decision"]
        matches.append(Match(match.row, winners, decision, game["round"]))
    return matches


def crosstable(visit: Visit, tournament: Tournament) -> Mapping[str, Any]:
    return visit.data("crosstable", values={"NAME": tournament.name})


def byes(table: Mapping[str, Any]) -> list[str]:
    """In its latest round."""
    latest = (game for game in table["games"] if game["round"] == table["round"])
    return [game["players"][0] for game in latest if game["decision"] == Decision.BYE]


def winners(table: Mapping[str, Any]) -> list[str]:
    """Of one that has finished: the first in each section."""
    firsts = [row["userid"] for row in table["standings"] if row["place"] == 1 and row["points"]]
    return firsts if table["status"] == "finished" else []
