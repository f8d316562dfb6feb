"""Players, their records, and the standings."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.club.clocks.local_time import day_of, duration
from pbem.errors import passes
from pbem.language.kinds import read_userid
from pbem.store.listings import RatingPoint
from pbem.store.players import Player
from pbem.web.game_faults import GameFault, noting, working_games
from pbem.web.pages.finding import game_named
from pbem.web.pages.lists import listing
from pbem.web.refusals import NotFound
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit, number_in

_PLAYERS_A_PAGE, _MOST_ABOUT, _SHOWN_OF_EACH_GAME = 200, 20, 5
_WIDTH, _HEIGHT = 260, 90  # of a graph's plot


class Graph(NamedTuple):
    """A rating, game by game."""

    points: list[tuple[float, float]]
    lowest: int
    highest: int
    first_day: str
    last_day: str


def _graph(history: Sequence[RatingPoint]) -> Graph:
    values = [history[0].before, *(point.after for point in history)]
    low, high = min(values), max(values)
    points = [
        (
            round(_WIDTH * n / len(history), 1),
            round(_HEIGHT * (high - value) / (high - low or 1), 1),
        )
        for n, value in enumerate(values)
    ]
    return Graph(points, low, high, day_of(history[0].at), day_of(history[-1].at))


def index(visit: Visit) -> Response:
    wanted, start = visit.query.get("find", "").strip().lower(), number_in(visit.query.get("from"))
    everyone, alike = access.everyone(visit.viewer), access.named_like(visit.viewer, wanted[:200])
    found = [each.userid for each in everyone if wanted in each.userid or each.userid in alike]
    end = (start or 0) + _PLAYERS_A_PAGE
    more = end if found[end:] else None
    about = [] if wanted or start else visit.data("players")["players"][:_MOST_ABOUT]
    userids = found[start:end]
    return page(visit, "players", "Players", userids=userids, wanted=wanted, more=more, about=about)


def _player_named(visit: Visit) -> Player:
    userid = read_userid(visit.http.path_params["userid"].lower())
    if not (found := access.player_named(visit.club, userid) if userid else None):
        raise NotFound("No player has that userid.")
    return found


def show(visit: Visit) -> Response:
    store, player, me = visit.club.store, _player_named(visit), visit.player
    profile = visit.data("profile", values={"PLAYER": player.userid, "OPPONENT": me and me.userid})
    games, history = working_games(visit.club), store.listings.rating_history(player.id)
    records, usual = [], profile["usual_seconds"]
    for record in profile["games"]:
        own = [point for point in history if point.game == record["game"]]
        records.append((record, _graph(own) if own else None))
    return page(
        visit,
        "player",
        player.userid,
        player=player,
        profile=profile,
        records=records,
        titles={game.name: game.title for game in games},
        usual_time=None if usual is None else duration(usual),
        games=[game for game in games if game.players[-1] > 1],
        may_challenge=me and passes(access.check_may_seat, visit.viewer, [me, player]),
        may_block=me and passes(access.check_may_block, visit.club, me, player),
        is_blocked=bool(me and player.userid in access.blocked_by(visit.club, me)),
        boards=listing(visit, player=player),
    )


def block(visit: Visit) -> Response:
    userid, verb = _player_named(visit).userid, "unblock" if visit.field("undo") else "block"
    visit.do(verb, values={"PLAYER": [userid]})
    return go_to(visit, f"/players/{userid}", f"You have {verb}ed {userid}.")


def standings(visit: Visit) -> Response:
    of_bots, is_whole = "bots" in visit.query, "game" in visit.http.path_params
    values = {"bots": "bots"} if of_bots else {}
    title, tables = "Standings of bots" if of_bots else "Standings", []
    if is_whole:
        game = game_named(visit)
        title += f" at {game.title}"
        tables.append((game, visit.data("standings", game, values=values)["standings"]))
    for game in () if is_whole else working_games(visit.club):
        with suppress(GameFault), noting(visit.club, game.name, "its standings"):
            entries = visit.data("standings", game, values=values)["standings"]
            tables.append((game, [e for e in entries if e["rank"] <= _SHOWN_OF_EACH_GAME]))
    has_bots = any(player.is_bot for player in access.everyone(visit.viewer))
    return page(
        visit,
        "standings",
        title,
        tables=tables,
        is_whole=is_whole,
        of_bots=of_bots,
        has_bots=has_bots,
    )
