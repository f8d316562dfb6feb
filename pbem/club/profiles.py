"""A player's record, made only of what its reader may see."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.results import ratings
from pbem.club.tournaments.standings import crosstable
from pbem.store.boards import Board, BoardStatus, EventKind
from pbem.store.listings import Placing
from pbem.store.players import Player
from pbem.store.results import Best

_MOST_BOARDS, _MOST_TOURNAMENTS, _BOARDS_TIMED = 5000, 100, 20


class Record(NamedTuple):
    """At one game. The results include unrated boards."""

    game: str
    won: int
    drawn: int
    lost: int
    rating: int | None = None
    provisional: bool = False


class Profile(NamedTuple):
    records: list[Record]
    bests: list[tuple[str, Best]]  # with the game of each
    tournaments_won: list[str]
    usual_seconds: int | None  # for a move


def profile(viewer: Viewer, player: Player) -> Profile:
    access.check_may_see_player(viewer, player)
    boards = access.select_boards(viewer, None, [player], "all", _MOST_BOARDS)
    results, solitaires = defaultdict[str, Counter[str]](Counter), set[str]()
    for board, own in _placings(viewer, player, boards):
        if own.seats == 1:
            solitaires.add(board.game)
        else:
            results[board.game]["won" if own.won else "drawn" if own.place == 1 else "lost"] += 1
    records = []
    for record in _records(results):
        if rating := viewer.club.store.results.rating(record.game, player.id):
            points, is_provisional = ratings.points(rating), ratings.is_provisional(rating)
            record = record._replace(rating=points, provisional=is_provisional)
        records.append(record)
    bests = [(game, best) for game in sorted(solitaires) for best in _bests(viewer, player, game)]
    return Profile(records, bests, _won(viewer, player), _usual_time(viewer, player, boards))


def against(viewer: Viewer, player: Player, other: Player) -> list[Record]:
    """Among more players, whoever came before the other has won."""
    access.check_may_see_player(viewer, player)
    access.check_may_see_player(viewer, other)
    boards = access.select_boards(viewer, None, [player], "inactive", _MOST_BOARDS)
    theirs = {board.number: placing.place for board, placing in _placings(viewer, other, boards)}
    results = defaultdict[str, Counter[str]](Counter)
    for board, own in _placings(viewer, player, boards):
        if place := theirs.get(board.number):
            result = "won" if own.place < place else "lost" if own.place > place else "drawn"
            results[board.game][result] += 1
    return _records(results)


def _placings(
    viewer: Viewer, player: Player, boards: Sequence[Board]
) -> Iterator[tuple[Board, Placing]]:
    finished = {board.number: board for board in boards if board.status == BoardStatus.FINISHED}
    for placing in viewer.club.store.listings.placings(player.id, finished):
        yield finished[placing.board], placing


def _records(results: dict[str, Counter[str]]) -> list[Record]:
    return [
        Record(game, counts["won"], counts["drawn"], counts["lost"])
        for game, counts in sorted(results.items())
    ]


def _bests(viewer: Viewer, player: Player, game: str) -> list[Best]:
    """One for each of the game's tables, and one for all its daily games."""
    own = [best for best in access.best_games(viewer, game) if best.userid == player.userid]
    own.sort(key=lambda best: (-(best.score or 0), best.moves))
    firsts: dict[tuple[str, bool], Best] = {}
    for best in own:
        firsts.setdefault((best.category, bool(best.day)), best)
    return [firsts[table] for table in sorted(firsts)]


def _won(viewer: Viewer, player: Player) -> list[str]:
    """Alone or shared, and of a round robin any section."""
    won = []
    for tournament in viewer.club.store.tournaments.finished_by(player.id, _MOST_TOURNAMENTS):
        if access.may_see_tournament(viewer, tournament):
            standings = crosstable(viewer.club, tournament).standings
            if any(s.entrant.player == player.id and s.place == 1 and s.points for s in standings):
                won.append(tournament.name)
    return won


def _usual_time(viewer: Viewer, player: Player, boards: Sequence[Board]) -> int | None:
    """The median wait for an answer to someone else's move, on the latest boards."""
    waits = [
        max(0, event.at - before.at)
        for board in [board for board in boards if board.revision > 1][-_BOARDS_TIMED:]
        if access.may_see(viewer, board)
        for before, event in pairwise(viewer.club.store.boards.log(board.number))
        if event.kind == EventKind.MOVE
        and event.player == player.id != before.player
        and not event.automatic
    ]
    return median_low(waits) if waits else None
