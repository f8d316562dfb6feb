"""Making and keeping a review."""

from collections.abc import Callable, Iterable
from typing import Any

from pbem import robots
from pbem.club.coaching import missed_wins
from pbem.club.context import Club
from pbem.club.model.position import Position, opening
from pbem.games.registry import AnyGame
from pbem.robots.reviews import Finding
from pbem.robots.verdicts import Standing, Verdict
from pbem.settings import Limits
from pbem.store.players import Player

Review = robots.Review[Any]
_SECONDS_A_MOVE = 0.75
_FEWEST_SECONDS, _MOST_SECONDS = 5, 30
_SHARE_FOR_PUZZLES = 0.5  # of that time again, if any win was missed


def seconds_for(moves: int, limits: Limits) -> float:
    """Half of the worker's limit is left over for puzzles, replaying and drawing."""
    wanted = max(_FEWEST_SECONDS, _SECONDS_A_MOVE * moves)
    return min(wanted, _MOST_SECONDS, limits.search_seconds / 2)


def loser_of(position: Position) -> Player | None:
    losers = [player for player in position.seated if player not in position.winners]
    return losers[0] if len(losers) == 1 else None


def first_state(position: Position) -> Any:
    return opening(position.board, list(position.players.values())).state


def moves_of(position: Position) -> list[Any]:
    return [position.game.decode_move(step.event.move or "") for step in position.moves]


def spellings(game: AnyGame, state: Any, moves: Iterable[Any]) -> list[str]:
    """Each as it would be typed after those before it."""
    written = []
    for move in moves:
        written.append(game.write_move(state, move))
        state = game.play(state, move)
    return written


def make(club: Club, position: Position, progress: Callable[[str], None]) -> Review:
    """Call it outside any transaction. Of two that are made at once, the first is kept."""
    loser, moves = loser_of(position), moves_of(position)
    seat = position.order.index(loser.id) if loser else None
    seconds = seconds_for(len(moves), club.settings.limits)
    made = robots.review(position.game, first_state(position), moves, seat, seconds, progress)
    puzzles = [*missed_wins.puzzles_in(position, made, seconds * _SHARE_FOR_PUZZLES)]
    with club.store.writing():
        if earlier := stored(club, position):
            return earlier
        packed = _pack(position.game, made)
        club.store.reviews.keep(position.board.number, position.revision, packed)
        for missed, puzzle in puzzles:
            club.store.puzzles.keep_missed(missed, position.revision, puzzle.packed())
    return made


def _pack(game: AnyGame, review: Review) -> dict[str, Any]:
    return {
        "moves": [
            each._replace(better=None if each.better is None else game.encode_move(each.better))
            for each in review.findings
        ],
        "turning_point": review.turning_point,
        "line": [*map(game.encode_move, review.line)],
    }


def stored(club: Club, position: Position) -> Review | None:
    packed = club.store.reviews.find(position.board.number, position.revision)
    if not packed:
        return None
    decode = position.game.decode_move
    findings = [
        Finding(
            Verdict(verdict),
            proved,
            Standing(*before),
            Standing(*after),
            None if better is None else decode(better),
        )
        for verdict, proved, before, after, better in packed["moves"]
    ]
    return robots.Review(findings, packed["turning_point"], [*map(decode, packed["line"])])
