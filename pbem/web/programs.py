"""What programs fetch: boards as JSON."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from starlette.responses import JSONResponse, Response

from pbem.club import access
from pbem.club.letters.entries import by_deadline
from pbem.dispatch.board_json import board_json
from pbem.dispatch.reply import error_json
from pbem.errors import Code, Refusal
from pbem.web.game_faults import GameFault, noting
from pbem.web.logins import CHALLENGE, log_in_by_header
from pbem.web.pages.finding import board_named, look
from pbem.web.refusals import NotFound
from pbem.web.visit import Visit
from pbem.web.waiting import Idle

_MOST_TURNS = 100


def _refused(status: int, error: Refusal) -> Response:
    headers = {"WWW-Authenticate": CHALLENGE} if status == 401 else None
    return JSONResponse({"ok": False, "error": error_json(error)}, status, headers)


def _for_programs(view: Callable[[Visit], Response]) -> Callable[[Visit], Response]:
    """Takes a key or a login, and refuses in JSON."""

    @wraps(view)
    def answer(visit: Visit) -> Response:
        try:
            log_in_by_header(visit)
        except Refusal as error:
            return _refused(401, error)
        try:
            return view(visit)
        except Refusal as error:
            is_unknown = isinstance(error, NotFound) or error.code == Code.UNKNOWN_BOARD
            return _refused(404 if is_unknown else 403, error)
        except GameFault:
            return _refused(500, Refusal(Code.GAME_FAULT, "This board's game has a fault."))

    return answer


@_for_programs
def board(visit: Visit) -> Response:
    number, game = board_named(visit)
    with noting(visit.club, number, "its JSON"):
        return JSONResponse(board_json(*look(visit, number, game), visit.club))


@_for_programs
def turns(visit: Visit) -> Response:
    """With none, it leaves word of how long the caller would wait."""
    if not visit.player:
        return _refused(401, Refusal(Code.WRONG_KEY, "Give a key, as: Authorization: Bearer KEY"))
    if (seconds := _seconds(visit.query.get("wait", "0"))) is None:
        return _refused(400, Refusal(Code.BAD_ARGUMENT, "wait is a number of seconds.", "wait"))
    if not (boards := _waiting_boards(visit)) and seconds:
        visit.http.state.idle = Idle(visit.me.id, seconds)
    return JSONResponse({"boards": boards})


def _seconds(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", text) else None


def _waiting_boards(visit: Visit) -> list[dict[str, Any]]:
    """The most urgent first. One whose game has a fault does not hold up the others."""
    club, viewer, found = visit.club, visit.viewer, []
    with club.store.reading():
        boards = access.numbered_boards(viewer, club.store.listings.waiting_for(visit.me.id))
        positions = access.positions(viewer, by_deadline(club, boards)[:_MOST_TURNS])
    for position in positions:
        with suppress(GameFault), noting(club, position.board.number, "its JSON"):
            found.append(board_json(position, position.view_of(viewer.reader), club))
    return found
