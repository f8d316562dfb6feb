"""A group's page, with its organiser's everyday work, and the page for a projector."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from starlette.responses import Response

from pbem.club import access
from pbem.club.groups import acts
from pbem.club.model.options import challenge_options
from pbem.errors import Refusal, passes
from pbem.language.kinds import KINDS, group_name_for
from pbem.settings import HOUR
from pbem.store.tournaments import Tournament, TournamentStatus
from pbem.web.game_faults import working_games
from pbem.web.option_fields import chosen_options, fields_for
from pbem.web.pages.finding import game_named
from pbem.web.pages.lists import Row, rows_of
from pbem.web.pages.tournaments import Line, Table, tables_of
from pbem.web.refusals import FieldError, NotFound
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit

_TODAY = 12 * HOUR  # a school day, in any time zone


def index(visit: Visit, problem: Refusal | None = None) -> Response:
    groups = visit.data("group list")["groups"]
    return page(visit, "groups", "Classes", 422 if problem else 200, problem, groups=groups)


def make(visit: Visit) -> Response:
    access.check_teacher(visit.viewer)
    try:
        if not (name := group_name_for(visit.field("name")[:200])):
            raise FieldError("name", KINDS["GROUP"].rule)
        visit.do("group new", values={"GROUP": name})
    except Refusal as error:
        return index(visit, error)
    return go_to(visit, f"/groups/{name}")


def _group(visit: Visit) -> Mapping[str, Any]:
    return visit.data("group show", values={"GROUP": visit.http.path_params["name"].lower()})


def _live(visit: Visit, group: Mapping[str, Any]) -> list[Row]:
    return rows_of(visit.club, access.numbered_boards(visit.viewer, group["boards"]))


def _tournaments(visit: Visit, group: Mapping[str, Any], most: int) -> list[Tournament]:
    return access.tournaments_of(visit.viewer, access.find_group(visit.viewer, group["name"]), most)


def show(visit: Visit, problem: Refusal | None = None) -> Response:
    club, group = visit.club, _group(visit)
    games = [g for g in working_games(club) if 2 in g.players]
    live, named = _live(visit, group), visit.field("game") or visit.query.get("game")
    game = game_named(visit, named) if named else None
    return page(
        visit,
        "group",
        f"Group {group['name']}",
        422 if problem else 200,
        problem,
        shown=group,
        is_teacher=passes(access.find_own_group, visit.viewer, group["name"]),
        live=live,
        busy={userid for row in live for userid in row.players},
        games=games,
        tournaments=[tournament.name for tournament in _tournaments(visit, group, 10)],
        game=game,
        option_fields=fields_for(challenge_options(game)) if game else [],
    )


def projector(visit: Visit) -> Response:
    """The table is that of the group's latest tournament, or else of today's games."""
    group, club = _group(visit), visit.club
    live, latest = _live(visit, group), _tournaments(visit, group, 1)
    is_elsewhere = live and not any(row.board.tournament for row in live)
    if latest and latest[0].status != TournamentStatus.OPEN and not is_elsewhere:
        tables = tables_of(visit, latest[0].name)
    else:
        wins = acts.wins_since(
            club, access.find_group(visit.viewer, group["name"]), club.now - _TODAY
        )
        lines = [
            Line(1 + sum(other[1] > won for other in wins), userid, False, [str(won)], [])
            for userid, won in wins
        ]
        tables = [Table(["Wins today"], [], lines)] if lines else []
    return page(visit, "projector", f"Group {group['name']}", live=live, tables=tables)


def _back(visit: Visit, group: str, said: str) -> Response:
    return go_to(visit, f"/groups/{group}", said)


def _set(visit: Visit, group: str) -> Response:
    words = ["chat", "on" if visit.field("chat") else "off"]
    words += ["boards", "hidden" if visit.field("hidden") else "public"]
    visit.do("group set", values={"GROUP": group, "WORDS": words})
    return _back(visit, group, "The settings are saved.")


def _pair(visit: Visit, group: str) -> Response:
    """At random. An odd one out plays the easy robot."""
    game, present = game_named(visit, visit.field("game")), visit.fields.getlist("present")
    if not present:
        raise FieldError("present", "Tick those who are to play.")
    random.shuffle(present)
    present += ["robot-easy"] * (len(present) % 2)
    chosen = chosen_options(challenge_options(game), visit.fields)
    visit.do("pair", game, {"PLAYER": present}, options=chosen)
    return _back(visit, group, f"Games of {game.title} begun: {len(present) // 2}.")


_ACTIONS: dict[str, Callable[[Visit, str], Response]] = {"set": _set, "pair": _pair}


def act(visit: Visit) -> Response:
    if not (action := _ACTIONS.get(visit.http.path_params["action"])):
        raise NotFound("There is no such page here.")
    name = _group(visit)["name"]
    try:
        return action(visit, name)
    except Refusal as error:
        return show(visit, error)
