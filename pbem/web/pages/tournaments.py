"""Tournaments, ladders and contests: the list, opening one, and each one's table."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.club.tournaments import entries, ladder, opening, tables
from pbem.club.tournaments.options import FEWEST_PLAYERS, tournament_options
from pbem.errors import Refusal, passes
from pbem.games.options import spell_options
from pbem.language.kinds import TITLE_RULE, name_for, read_title, read_userid
from pbem.store.tournaments import Decision, Format, Tournament, TournamentStatus
from pbem.web.game_faults import working_games
from pbem.web.option_fields import chosen_options, fields_for, in_words
from pbem.web.pages import matches, refereeing
from pbem.web.pages.finding import game_named, userids_typed
from pbem.web.pages.lists import rows_of
from pbem.web.refusals import FieldError, NotFound
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit

_POINTS = ("Points", "points")
_FIGURES = {
    Format.ROUNDROBIN: [_POINTS, ("SB", "sonneborn_berger")],
    Format.DOUBLE: [_POINTS, ("SB", "sonneborn_berger")],
    Format.SWISS: [_POINTS, ("Buchholz", "buchholz")],
    Format.LADDER: [_POINTS],
    Format.CONTEST: [("Score", "points"), ("Moves", "moves")],
}
_UNPLAYED = {Decision.BYE: "bye", Decision.VOID: "cancelled"}
_LADDER_GAMES = 5


class Cell(NamedTuple):
    """One game, as one of its players saw it."""

    text: str
    opponent: str
    board: int | None
    round: int


class Line(NamedTuple):
    place: int
    userid: str
    has_left: bool
    figures: list[str]
    cells: list[list[Cell] | None]  # None is where a player would meet themselves


class Table(NamedTuple):
    """Of one section."""

    figures: list[str]
    columns: list[str]
    lines: list[Line]


def _cells(data: Mapping[str, Any]) -> dict[str, list[Cell]]:
    cells = defaultdict[str, list[Cell]](list)
    for game in data["games"]:
        for seat, userid in enumerate(game["players"]):
            points = game["points"] and game["points"][seat]
            text = "…" if points is None else "½" if points == 0.5 else tables.number(points)
            opponent = "".join(name for name in game["players"] if name != userid)
            if game["decision"] == Decision.DEFAULT:
                text += " default"
            text = _UNPLAYED.get(game["decision"], text)
            cells[userid].append(Cell(text, opponent, game["board"], game["round"]))
    return cells


def _table(format: Format, standings: list[Any], cells: Mapping[str, list[Cell]]) -> Table:
    """A round robin has a column for each opponent, and a Swiss one for each round."""
    userids = [standing["userid"] for standing in standings]
    rounds = range(1, 1 + max((c.round for u in userids for c in cells[u]), default=0))

    def games(userid: str) -> list[list[Cell] | None]:
        own = cells[userid]
        if format == Format.SWISS:
            return [[cell for cell in own if cell.round == round] for round in rounds]
        if format in (Format.LADDER, Format.CONTEST):
            return [own[-_LADDER_GAMES:]]
        return [None if u == userid else [c for c in own if c.opponent == u] for u in userids]

    def line(standing: Mapping[str, Any]) -> Line:
        values = (standing[key] for _, key in _FIGURES[format])
        figures = ["-" if value is None else tables.number(value) for value in values]
        userid = standing["userid"]
        return Line(standing["place"], userid, standing["withdrawn"], figures, games(userid))

    columns = {
        Format.SWISS: [f"Round {round}" for round in rounds],
        Format.LADDER: ["Last games"],
        Format.CONTEST: ["Board"],
    }.get(format, userids)
    return Table([heading for heading, _ in _FIGURES[format]], columns, [*map(line, standings)])


def tables_of(data: Mapping[str, Any]) -> list[Table]:
    sections, cells = defaultdict[int, list[Any]](list), _cells(data)
    for standing in data["standings"]:
        sections[standing["section"]].append(standing)
    return [_table(data["format"], standings, cells) for standings in sections.values()]


def _may_open(viewer: access.Viewer) -> bool:
    names = [None, *(group.name for group in access.groups_of(viewer))]
    return any(passes(access.check_may_open, viewer, name) for name in names)


def index(visit: Visit, problem: Refusal | None = None) -> Response:
    club, named = visit.club, visit.field("game") or visit.query.get("game")
    game, listed = game_named(visit, named) if named else None, []
    for entry in visit.data("tournaments")["tournaments"]:
        found = access.find_tournament(visit.viewer, entry["name"])
        words, stands = _in_words(found), tables.how_it_stands(found)
        listed.append(entry | {"heading": found.heading, "words": words, "stands": stands})
    return page(
        visit,
        "tournaments",
        "Tournaments",
        problem,
        listed=listed,
        may_open=bool(visit.player) and _may_open(visit.viewer),
        games=working_games(club),
        game=game,
        option_fields=fields_for(tournament_options(game)) if game else [],
        groups=access.groups_of(visit.viewer) if visit.viewer.may_teach else [],
    )


def open_one(visit: Visit) -> Response:
    game = game_named(visit, visit.field("game"))
    options = tournament_options(game)
    try:
        if not (title := read_title(visit.field("name")[:200])):
            raise FieldError("name", TITLE_RULE)
        visit.do(
            "tournament", game, {"TITLE": title}, options=chosen_options(options, visit.fields)
        )
    except Refusal as error:
        return index(visit, error)
    return go_to(
        visit, f"/tournaments/{name_for(title)}", "It is open. Nobody is in it yet, not even you."
    )


def _named(visit: Visit) -> Tournament:
    return access.find_tournament(visit.viewer, visit.http.path_params["name"].lower())


def _in_words(tournament: Tournament) -> str:
    kind = tables.what_it_is(tournament._replace(options_json="{}"))
    options = in_words(spell_options(tournament.options)).lower()
    return f"{kind[0].upper()}{kind[1:]}{f' ({options})' if options else ''}"


def show(visit: Visit, problem: Refusal | None = None) -> Response:
    club, me, found, viewer = visit.club, visit.player, _named(visit), visit.viewer
    table = matches.crosstable(visit, found)
    rungs = ladder.rungs(club, found.name)
    entered = [entrant.userid for entrant in rungs]
    is_in, may_referee = bool(me and me.userid in entered), access.may_referee(viewer, found)
    is_climbing = found.format == Format.LADDER and found.status == TournamentStatus.RUNNING
    live = [game["board"] for game in table["games"] if not game["decision"]]
    groups = access.groups_of(viewer) if viewer.may_teach and access.may_run(viewer, found) else []
    own = [group for group in groups if group.id == found.group_id]
    pupils = [member.userid for group in own for member in access.members_of(viewer, group)]
    return page(
        visit,
        "tournament",
        found.heading,
        problem,
        tournament=found,
        summary=f"{_in_words(found)}. It {tables.how_it_stands(found)}.",
        who_sees=entries.who_sees(club, found),
        entered=entered,
        tables=tables_of(table),
        live=rows_of(club, access.numbered_boards(viewer, live)),
        winners=matches.winners(table),
        has_bye=bool(me and me.userid in matches.byes(table)),
        is_in=is_in,
        may_join=entries.may_join(viewer, found),
        has_enough=len(opening.ready_entrants(club, found)) >= FEWEST_PLAYERS,
        takes_others=entries.takes_newcomers(found, late=may_referee),
        may_run=access.may_run(viewer, found),
        desk=refereeing.desk(visit, found, table) if may_referee else None,
        within_reach=ladder.within_reach(club, rungs, me.id)
        if me and is_in and is_climbing
        else [],
        groups=groups,
        pupils=[userid for userid in pupils if userid not in entered],
    )


def _plain(verb: str, said: str, visit: Visit, name: str) -> Response:
    visit.do(verb, values={"NAME": name})
    return go_to(visit, "/tournaments" if verb == "cancel" else f"/tournaments/{name}", said)


def _enter(visit: Visit, name: str) -> Response:
    userids = [*visit.fields.getlist("pupil"), *userids_typed(visit, "players", 5000)]
    group = visit.field("group")
    if not (userids or group) or not all(map(read_userid, userids)):
        raise FieldError("players", "Give the userids or names of those to enter.")
    if userids and group:
        raise FieldError("players", "Enter the group first, and then any others.")
    values = {"NAME": name, "GROUP": group, "PLAYER": userids}
    visit.do("group enter" if group else "enter", values=values)
    return go_to(visit, f"/tournaments/{name}", "They are entered.")


def _climb(visit: Visit, name: str) -> Response:
    reply = visit.do("climb", values={"NAME": name, "OPPONENT": visit.field("opponent")})
    assert reply.position
    return go_to(visit, f"/boards/{reply.position.board.number}")


_ACTIONS: dict[str, Callable[[Visit, str], Response]] = {
    "join": partial(_plain, "join", "You have joined."),
    "leave": partial(_plain, "leave", "You have left."),
    "start": partial(_plain, "start", "It is starting. Its boards will be here in a moment."),
    "cancel": partial(_plain, "cancel", "It is called off."),
    "enter": _enter,
    "climb": _climb,
}


def act(visit: Visit) -> Response:
    if not (action := _ACTIONS.get(visit.http.path_params["action"])):
        raise NotFound("There is no such page here.")
    try:
        return action(visit, _named(visit).name)
    except Refusal as error:
        return show(visit, error)
