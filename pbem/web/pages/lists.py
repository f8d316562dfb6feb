"""Boards as the rows of a list, a page at a time."""

from functools import partial
from typing import NamedTuple

from pbem.club import access
from pbem.club.clocks.local_time import day_of, zone_of
from pbem.club.context import Club
from pbem.club.letters.entries import board_entry, outcome_in_words
from pbem.store.boards import Board, BoardStatus
from pbem.store.players import Player
from pbem.web.game_faults import working_games
from pbem.web.rendering import address
from pbem.web.visit import Visit, number_in

_PAGE = 20


class Row(NamedTuple):
    board: Board
    title: str
    players: list[str]
    mover: str | None
    winners: list[str]  # of a game for two or more
    standing: str
    day: str
    did_not_count: bool


class Listing(NamedTuple):
    rows: list[Row]
    first: str  # the addresses of other pages, where there are any
    next: str


def rows_of(club: Club, boards: list[Board]) -> list[Row]:
    titles = {game.name: game.title for game in working_games(club)}
    return [_row(club, board, titles.get(board.game, board.game)) for board in boards]


def _row(club: Club, board: Board, title: str) -> Row:
    entry, is_finished = board_entry(club, board), board.status == BoardStatus.FINISHED
    words = outcome_in_words(club, board, entry)
    winners = entry["winners"] if entry["players"][1:] else []
    did_not_count = is_finished and not club.store.listings.counts(board.number)
    return Row(
        board,
        title,
        entry["players"],
        entry["to_move"],
        winners,
        words,
        day_of(board.changed_at, zone_of(club, club.web_player)),
        did_not_count,
    )


def listing(
    visit: Visit, game: str | None = None, player: Player | None = None, size: int = _PAGE
) -> Listing:
    """Live boards first. A page starts after the last board of the one before, live or not."""
    club, query, path = visit.club, visit.query, visit.http.url.path
    live, ended = number_in(query.get("live")), number_in(query.get("ended"))
    select = partial(access.select_boards, visit.viewer, game, [player] if player else [])
    found = select("active", size + 1, live)[::-1] if ended is None else []
    if len(found) <= size:
        found += select("inactive", size + 1 - len(found), ended)[::-1]
    shown, more = found[:size], ""
    if found[size:]:
        more = address(path, **{"live" if shown[-1].to_move else "ended": shown[-1].number})
    return Listing(rows_of(club, shown), path if live or ended else "", more)
