"""The games that players seek. A seek is made from a game's own form."""

from starlette.responses import Response

from pbem.club import access
from pbem.club.boards.seeks import is_open_to
from pbem.commands.for_pages import END_SEEK
from pbem.errors import Refusal
from pbem.web.game_faults import working_games
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit, number_in


def show(visit: Visit, problem: Refusal | None = None) -> Response:
    number = number_in(visit.query.get("page")) or 1
    seeks, more = (visit.data("seeks", values={"N": n})["seeks"] for n in (number, number + 1))
    return page(
        visit,
        "seeks",
        "Seeks",
        problem,
        seeks=seeks,
        open_to_me=_open_to_me(visit, {seek["number"] for seek in seeks}),
        next_page=more and number + 1,
        games={game.name: game for game in working_games(visit.club) if 2 in game.players},
    )


def _open_to_me(visit: Visit, shown: set[int]) -> set[int]:
    if not (me := visit.player):
        return set()
    found = (seek for seek, _ in access.seeks(visit.viewer, None) if seek.id in shown)
    return {seek.id for seek in found if is_open_to(visit.club, seek, me)}


def act(visit: Visit) -> Response:
    try:
        if visit.field("stop"):
            visit.do(END_SEEK, values={"N": number_in(visit.field("stop")) or 0})
            return go_to(visit, "/seeks", "That seek is ended.")
        reply = visit.do("takeup", values={"N": number_in(visit.field("seek")) or 0})
    except Refusal as error:
        return show(visit, error)
    assert reply.position
    return go_to(visit, f"/boards/{reply.position.board.number}")
