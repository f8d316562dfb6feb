"""A referee's part of a tournament's page, which its class's page has too."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.club.tournaments import progress
from pbem.errors import Refusal
from pbem.language.kinds import read_group
from pbem.store.tournaments import Format, Tournament
from pbem.web import wording
from pbem.web.pages import matches, pairs
from pbem.web.pages.finding import name_of
from pbem.web.pages.matches import Match, crosstable
from pbem.web.refusals import FieldError, NotFound
from pbem.web.rendering import go_to
from pbem.web.visit import Visit, number_in

_MOST_EARLIER = 200


class Desk(NamedTuple):
    tournament: Tournament
    is_waiting: bool
    games: int  # of this round
    unfinished: int
    latest: list[Match]
    earlier: list[Match]
    byes: list[str]
    winners: list[str]
    present: list[str]


def _present(table: Mapping[str, Any]) -> list[str]:
    return [row["userid"] for row in table["standings"] if not row["withdrawn"]]


def desk(visit: Visit, tournament: Tournament, table: Mapping[str, Any]) -> Desk:
    is_swiss = tournament.format == Format.SWISS
    latest, earlier = list[Any](), list[Any]()
    for game in table["games"]:
        if not game["decision"] or (is_swiss and game["round"] == tournament.round):
            latest.append(game)
        else:
            earlier.append(game)
    return Desk(
        tournament,
        progress.is_waiting(visit.club, tournament),
        len(latest) - len(matches.byes(table)),
        sum(not game["decision"] for game in latest),
        matches.of_tournament(visit, latest),
        matches.of_tournament(visit, earlier[-_MOST_EARLIER:]),
        matches.byes(table),
        matches.winners(table),
        _present(table),
    )


def _back(visit: Visit, otherwise: str) -> str:
    """To the class's page, if that is where the form was."""
    group = read_group(visit.query.get("group", ""))
    return f"/groups/{group}" if group else otherwise


def _tournament(visit: Visit) -> tuple[Tournament, str]:
    found = access.find_refereed(visit.viewer, visit.http.path_params["name"].lower())
    return found, _back(visit, f"/tournaments/{found.name}")


def _next(visit: Visit, name: str) -> str:
    visit.do("referee next", values={"NAME": name})
    return ""


def _hold(visit: Visit, name: str) -> str:
    visit.do("referee hold", values={"NAME": name})
    return "The next round will wait for you."


def _release(visit: Visit, name: str) -> str:
    visit.do("referee hold", values={"NAME": name, "off": "off"})
    return "Each round will start when the one before ends."


def _withdraw(visit: Visit, name: str) -> str:
    if not (userid := visit.field("userid")):
        raise FieldError("userid", "Choose who is to be taken out.")
    visit.do("referee withdraw", values={"NAME": name, "PLAYER": [userid]})
    return f"{name_of(visit, userid)} is out."


def _close(visit: Visit, name: str) -> str:
    visit.do("referee close", values={"NAME": name})
    return "It has ended, with the table as it stands."


_ACTIONS: dict[str, Callable[[Visit, str], str]] = {
    "next": _next,
    "hold": _hold,
    "release": _release,
    "withdraw": _withdraw,
    "close": _close,
}


def act(visit: Visit) -> Response:
    """The forms have nothing typed in them, so a refusal goes back to their page as its news."""
    if not (action := _ACTIONS.get(visit.http.path_params["action"])):
        raise NotFound("There is no such page here.")
    tournament, back = _tournament(visit)
    try:
        return go_to(visit, back, action(visit, tournament.name))
    except Refusal as error:
        return go_to(visit, back, wording.reason(error))


def choose_pairs(visit: Visit, problem: Refusal | None = None) -> Response:
    tournament, back = _tournament(visit)
    if not progress.is_waiting(visit.club, tournament):
        return go_to(visit, back, "No round is waiting to be started.")
    present, title = _present(crosstable(visit, tournament)), f"Round {tournament.round + 1}"
    if len(present) > pairs.MOST_SEATS:
        return go_to(visit, back, f"This page can pair {pairs.MOST_SEATS} players at most.")
    return pairs.form(visit, title, present, present, back, problem, is_a_round=True)


def start_pairs(visit: Visit) -> Response:
    tournament, back = _tournament(visit)
    present = _present(crosstable(visit, tournament))
    try:
        paired, alone = pairs.chosen(visit, present)
        for userid in present:
            if userid not in (*paired, *alone):
                raise FieldError("pairs", f"{name_of(visit, userid)} has no place.")
        if alone[1:]:
            raise FieldError("pairs", "Only one can have the bye.")
        visit.do("referee next", values={"NAME": tournament.name, "PLAYER": [*paired, *alone]})
    except Refusal as error:
        return choose_pairs(visit, error)
    return go_to(visit, back)


def decide(visit: Visit) -> Response:
    """The button that was pressed says what becomes of the board."""
    board = access.find_refereed_board(
        visit.viewer, number_in(visit.http.path_params["number"]) or 0
    )
    back = _back(visit, f"/tournaments/{board.tournament}" if board.tournament else "/groups")
    values, said = dict[str, object](BOARD=board.number), ""
    try:
        if winner := visit.field("winner"):
            visit.do("referee win", values=values | {"PLAYER": winner})
        elif visit.field("draw"):
            visit.do("referee draw", values=values)
        elif visit.field("cancel"):
            visit.do("referee cancel", values=values)
        else:
            visit.do("referee extend", values=values | {"WORDS": visit.field("extend")})
            said = f"The player to move on board {board.number} has more time."
    except Refusal as error:
        said = wording.reason(error)
    return go_to(visit, back if said else f"{back}#game-{board.number}", said)
