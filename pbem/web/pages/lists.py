"""Boards as the rows of a list, a page at a time."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pbem.club.access import privacy
from pbem.club.context import Club
from pbem.club.letters.entries import board_entry, standing
from pbem.commands.lists import day
from pbem.store.boards import Board, BoardStatus
from pbem.store.players import Player
from pbem.web.game_faults import working_games
from pbem.web.rendering import address
from pbem.web.visit import Visit, number_in

_PAGE = 20
_MOST_READ = 500  # for one page, if most are hidden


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
    words = standing(entry)
    if is_finished and len(entry["players"]) == 1:
        [seat] = club.store.boards.seats(board.number)
        words = "solved" if seat.won else "not solved"
        words = words if seat.score is None else f"score {seat.score}"
    winners = entry["winners"] if entry["players"][1:] else []
    did_not_count = is_finished and not club.store.listings.counts(board.number)
    return Row(
        board,
        title,
        entry["players"],
        entry["to_move"],
        winners,
        words,
        day(board.changed_at),
        did_not_count,
    )


def listing(
    visit: Visit, game: str | None = None, player: Player | None = None, size: int = _PAGE
) -> Listing:
    """Live boards first. A page starts after the last board of the one before, live or not."""
    club, query, path = visit.club, visit.query, visit.http.url.path
    live, ended = number_in(query.get("live")), number_in(query.get("ended"))
    whose = player.id if player else None

    def in_order() -> Iterator[Board]:
        select = club.store.listings.boards
        if ended is None:
            yield from select(game, whose, True, live or sys.maxsize, _MOST_READ)
        yield from select(game, whose, False, ended or sys.maxsize, _MOST_READ)

    read, shown = list(islice(in_order(), _MOST_READ)), list[Board]()
    for count, board in enumerate(read, 1):
        shown += privacy.visible(club, [board])
        if len(shown) == size or count == _MOST_READ:
            after = {"live" if board.to_move else "ended": board.number}
            more = address(path, **after) if count < len(read) or count == _MOST_READ else ""
            break
    else:
        more = ""
    return Listing(rows_of(club, shown), path if live or ended else "", more)
