"""One screen that a whole class can read: who plays whom, and how everyone stands."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.club.groups import activities, acts
from pbem.store.activities import ActivityKind
from pbem.store.boards import Board
from pbem.store.groups import Group
from pbem.store.tournaments import Format, Tournament, TournamentStatus
from pbem.web.pages import matches, tiles
from pbem.web.pages.classes import Work, shown_group, work_of
from pbem.web.pages.tiles import Tile
from pbem.web.pages.tournaments import Line, Table, tables_of
from pbem.web.rendering import page
from pbem.web.visit import Visit

_MOST_BOARDS, _MOST_LINES = 20, 20  # on the wall, and in one column of the table
_TIE_BREAKS = {
    Format.SWISS: "TB, the tie-break, adds up the points of all one's opponents (Buchholz).",
    Format.ROUNDROBIN: "TB, the tie-break, adds up beaten opponents' points, and half for draws.",
    Format.CONTEST: "Ties go to the fewest moves.",
}
_TIE_BREAKS[Format.DOUBLE] = _TIE_BREAKS[Format.ROUNDROBIN]


class Screen(NamedTuple):
    heading: str
    state: str = ""
    wall: Sequence[matches.Match] = ()
    more_boards: int = 0
    tables: Sequence[Table] = ()
    tiles: Sequence[Tile] = ()
    winners: Sequence[str] = ()
    byes: Sequence[str] = ()
    left: Sequence[str] = ()
    away: Sequence[str] = ()
    tie_break: str = ""


def _in_columns(tables: Sequence[Table]) -> Sequence[Table]:
    """Sections stand side by side as they are, and one long table is cut up."""
    if len(tables) != 1 or not tables[0].lines:
        return tables
    lines = tables[0].lines
    size = math.ceil(len(lines) / math.ceil(len(lines) / _MOST_LINES))
    return [tables[0]._replace(lines=lines[at : at + size]) for at in range(0, len(lines), size)]


def _busiest(boards: Sequence[Board]) -> list[Board]:
    latest = sorted(boards, key=lambda board: -board.changed_at)[:_MOST_BOARDS]
    return sorted(latest, key=lambda board: board.number)


def _state(tournament: Tournament, games: Sequence[Mapping[str, Any]]) -> str:
    if tournament.status != TournamentStatus.RUNNING:
        return "Not started" if tournament.status == TournamentStatus.OPEN else "Final table"
    if tournament.format == Format.SWISS:
        if not tournament.round:
            return f"Before round 1 of {tournament.rounds}"
        is_over = all(game["decision"] for game in games)
        return f"Round {tournament.round} of {tournament.rounds}{' is over' if is_over else ''}"
    if tournament.format == Format.LADDER:
        return "The ladder"
    return f"{sum(bool(game['decision']) for game in games)} of {len(games)} have finished"


def _of_tournament(visit: Visit, tournament: Tournament) -> Screen:
    table = matches.crosstable(visit, tournament)
    games, is_running = table["games"], tournament.status == TournamentStatus.RUNNING
    screen = Screen(
        tournament.heading,
        _state(tournament, games),
        winners=matches.winners(table),
        tie_break=_TIE_BREAKS.get(tournament.format, ""),
    )
    if tournament.format == Format.CONTEST and games:
        return screen._replace(tiles=tiles.of_contest(visit, table))
    if tournament.format == Format.SWISS and is_running:
        games = [game for game in games if game["round"] == tournament.round and game["board"]]
    else:
        games = [game for game in games if not game["decision"] and game["board"]]
    boards = _busiest(access.numbered_boards(visit.viewer, [game["board"] for game in games]))
    numbers = {board.number for board in boards}
    return screen._replace(
        wall=matches.of_tournament(visit, [game for game in games if game["board"] in numbers]),
        more_boards=len(games) - len(boards),
        tables=_in_columns(tables_of(table)),
        byes=matches.byes(table) if is_running else (),
        left=[row["userid"] for row in table["standings"] if row["withdrawn"]],
    )


def _of_free_play(
    visit: Visit, group: Group, shown: Mapping[str, Any], work: Work | None
) -> Screen:
    club, live = visit.club, access.numbered_boards(visit.viewer, shown["boards"])
    since = work.activity.began_at if work else club.now - activities.SCHOOL_DAY
    if work:
        live = [board for board in live if board.created_at >= since]
    wins = {m["userid"]: 0 for m in shown["members"] if m["userid"] not in shown["away"]}
    wins.update(each for each in acts.wins_since(club, group, since) if each[0] in wins)
    lines = [
        Line(1 + sum(other > won for other in wins.values()), userid, False, [str(won)], [])
        for userid, won in sorted(wins.items(), key=lambda each: -each[1])
    ]
    visible = [board for board in live if access.may_see(visit.viewer, board)]
    return Screen(
        work.heading if work else "Games",
        "Wins in this lesson" if work else "Wins today",
        wall=matches.of_boards(visit, _busiest(visible)),
        more_boards=max(len(visible) - _MOST_BOARDS, 0),
        tables=_in_columns([Table(["Wins"], [], lines)]),
    )


def _of_exercises(visit: Visit, group: Group, work: Work, away: Sequence[str]) -> Screen:
    every = tiles.of_exercises(visit, group, work.game, work.activity)
    here = [tile for tile in every if tile.userid not in away]
    state = f"{sum(tile.is_done for tile in here)} of {len(here)} have finished"
    return Screen(work.heading, state, tiles=every)


def of_group(visit: Visit) -> Response:
    """It shows what the class was last set to do, and never changes to something else by itself."""
    group, shown = shown_group(visit)
    work, away = work_of(visit, group), shown["away"]
    if work and work.tournament:
        screen = _of_tournament(visit, work.tournament)
    elif work and work.activity.kind != ActivityKind.PLAY:
        screen = _of_exercises(visit, group, work, away)
    else:
        screen = _of_free_play(visit, group, shown, work)
    if screen.tiles:
        screen = screen._replace(tiles=tiles.with_away([*screen.tiles], away))
    else:
        screen = screen._replace(away=[userid for userid in away if userid not in screen.left])
    return page(visit, "projector", f"{group.name}: {screen.heading}", screen=screen)


def of_tournament(visit: Visit) -> Response:
    found = access.find_tournament(visit.viewer, visit.http.path_params["name"].lower())
    return page(visit, "projector", found.heading, screen=_of_tournament(visit, found))
