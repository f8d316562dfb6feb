"""The front page, and the boards that wait for a player."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.web.game_faults import working_games
from pbem.web.pages.lists import Row, listing, rows_of
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit, number_in
from pbem.web.wording import time_left

_RECENT = 8


class Waiting(NamedTuple):
    row: Row
    why: str
    time_left: str


def _live_boards(visit: Visit) -> list[Mapping[str, Any]]:
    """The player's own, the soonest deadline first."""
    return [*visit.data("all games", values={"PLAYER": visit.me.userid})["boards"]]


def _waiting(visit: Visit, row: Row, entry: Mapping[str, Any]) -> Waiting:
    seconds = entry["seconds_left"] if entry["to_move"] == visit.me.userid else None
    return Waiting(
        row, entry["offer"] or "Your move", "" if seconds is None else time_left(seconds)
    )


def show(visit: Visit) -> Response:
    club, entries = visit.club, _live_boards(visit) if visit.player else []
    boards = access.numbered_boards(visit.viewer, [entry["number"] for entry in entries])
    own = [*zip(rows_of(club, boards), entries, strict=True)]
    return page(
        visit,
        "front",
        "Your boards" if visit.player else "Tile and loop games",
        turns=[_waiting(visit, row, entry) for row, entry in own if entry["waits"]],
        others=[row for row, entry in own if not entry["waits"]],
        news=[],
        games=working_games(club),
        recent=listing(visit, size=_RECENT).rows,
    )


def next_board(visit: Visit) -> Response:
    here = number_in(visit.query.get("after"))
    for entry in _live_boards(visit):
        if entry["waits"] and entry["number"] != here:
            return go_to(visit, f"/boards/{entry['number']}")
    return go_to(visit, "/", "No other board waits for you.")


def all_boards(visit: Visit) -> Response:
    return page(visit, "boards", "Boards", boards=listing(visit))
