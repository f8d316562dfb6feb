"""The front page, and the boards that wait for a player."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from markupsafe import Markup
from starlette.responses import Response

from pbem.club import access
from pbem.club.access import TalkLine
from pbem.club.boards import unseen
from pbem.club.boards.unseen import Unseen
from pbem.club.coaching import puzzles, streaks
from pbem.games.lessons import has_lessons
from pbem.games.registry import AnyGame
from pbem.puzzles.collection import has_puzzles
from pbem.web import pictures
from pbem.web.game_faults import GameFault, noting, working_games
from pbem.web.pages.classes import class_note
from pbem.web.pages.lists import Row, listing, rows_of
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit, number_in
from pbem.web.wording import time_left

_RECENT, _MOST_NEWS = 5, 6


class Card(NamedTuple):
    row: Row
    why: str
    time_left: str = ""
    talk: Sequence[TalkLine] = ()  # what is new of it


class Daily(NamedTuple):
    game: AnyGame
    task: str
    picture: Markup
    streak: int


def _daily(visit: Visit, games: Sequence[AnyGame]) -> Daily | None:
    """Today's puzzle of the first game that has one."""
    club = visit.club
    for game in filter(has_puzzles, games):
        with suppress(GameFault), noting(club, game.name, "its puzzle"):
            puzzle = puzzles.todays(club, game)
            picture = pictures.picture(pictures.display_of(puzzle.position, None).scene.shapes)
            days = streaks.streak(club, visit.player) if visit.player else 0
            return Daily(game, puzzle.task, picture, days)
    return None


def _live_boards(visit: Visit) -> list[Mapping[str, Any]]:
    """The player's own, the soonest deadline first."""
    return [*visit.data("all games", values={"PLAYER": visit.me.userid})["boards"]]


def _waiting(visit: Visit, row: Row, entry: Mapping[str, Any], new: Unseen | None) -> Card:
    seconds = entry["seconds_left"] if entry["to_move"] == visit.me.userid else None
    left = "" if seconds is None else time_left(seconds)
    return Card(row, entry["offer"] or "Your move", left, new.talk if new else ())


def _result(row: Row, userid: str) -> str:
    if userid in row.winners:
        return "You share the win" if row.winners[1:] else "You won"
    return "You lost" if row.winners else row.standing.capitalize()


def _news(visit: Visit, news: Sequence[Unseen]) -> list[Card]:
    rows = rows_of(visit.club, [new.board for new in news])
    return [
        Card(row, _result(row, visit.me.userid) if new.has_ended else "", talk=new.talk)
        for row, new in zip(rows, news, strict=True)
    ]


def show(visit: Visit) -> Response:
    club, entries = visit.club, _live_boards(visit) if visit.player else []
    boards = access.numbered_boards(visit.viewer, [entry["number"] for entry in entries])
    own = [*zip(rows_of(club, boards), entries, strict=True)]
    found = unseen.news(visit.viewer, visit.player) if visit.player else []
    news = {new.board.number: new for new in found}
    turns = [
        _waiting(visit, row, entry, news.pop(row.board.number, None))
        for row, entry in own
        if entry["waits"]
    ]
    games = working_games(club)
    return page(
        visit,
        "front",
        "Your boards" if visit.player else "Tile and loop games",
        note=class_note(visit),
        turns=turns,
        others=[row for row, entry in own if not entry["waits"]],
        news=_news(visit, [*news.values()][:_MOST_NEWS]),
        more_news=max(len(news) - _MOST_NEWS, 0),
        games=games,
        daily=_daily(visit, games),
        has_lessons=bool(games) and has_lessons(games[0]),
        recent=listing(visit, size=_RECENT).rows,
    )


def clear_news(visit: Visit) -> Response:
    unseen.mark_seen(visit.club, visit.me, unseen.marks(visit.club, visit.me))
    return go_to(visit, "/")


def next_board(visit: Visit) -> Response:
    here = number_in(visit.query.get("after"))
    for entry in _live_boards(visit):
        if entry["waits"] and entry["number"] != here:
            return go_to(visit, f"/boards/{entry['number']}")
    return go_to(visit, "/", "No other board waits for you.")


def all_boards(visit: Visit) -> Response:
    return page(visit, "boards", "Boards", boards=listing(visit))
