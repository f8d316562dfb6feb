"""Puzzles from the wins that a review proves were missed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pbem import robots
from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.model.options import own_options
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal, Remedy
from pbem.games.registry import AnyGame
from pbem.puzzles.proving import Prover, Unproved
from pbem.puzzles.puzzle import LONGEST, Puzzle, make_book
from pbem.robots.allowance import Allowance, Spent
from pbem.robots.verdicts import Verdict
from pbem.store.players import Player, PlayerStatus
from pbem.store.puzzles import MissedWin

_MOST_MADE, _MOST_OFFERED = 6, 3
_WIDEST = 300  # legal moves; past that, judging a try might not be quick
_BUDGET = 1_000_000  # moves played


class _TimedProver(Prover[Any]):
    """A review must end on time, and need not be repeatable."""

    def __init__(self, game: AnyGame, state: Any, allowance: Allowance) -> None:
        super().__init__(game, state, _BUDGET)
        self._allowance = allowance

    def play(self, state: Any, move: Any) -> tuple[Any, tuple[int, ...] | None]:
        self._allowance.spend()
        return super().play(state, move)


def puzzles_in(
    position: Position, review: robots.Review[Any], seconds: float
) -> Iterator[tuple[MissedWin, Puzzle]]:
    """Those of the last few missed wins that a full search proves in the time."""
    game, events = position.game, [step.event for step in position.moves]
    options = own_options(game, position.board.options)
    players = [position.players[event.player or 0] for event in events]
    wanted = [
        index
        for index, finding in enumerate(review.findings)
        if finding.verdict == Verdict.MISSED_WIN
        and not players[index].is_robot
        and players[index].status != PlayerStatus.GONE
    ][-_MOST_MADE:]
    allowance = Allowance(seconds, None)
    for done, index in enumerate(wanted):
        start = Puzzle(options, [event.shown or "" for event in events[:index]], 0, {})
        share = allowance.part(1 / (len(wanted) - done))
        # A board that was begun under older rules may have moves that are now refused.
        with suppress(Spent, Unproved, Refusal):
            if puzzle := _proved(game, start, game.decode_move(events[index].move or ""), share):
                yield MissedWin(position.board.number, index + 1, players[index].id), puzzle


def _proved(game: AnyGame, start: Puzzle, played: Any, allowance: Allowance) -> Puzzle | None:
    state = start.state(game)
    if len(game.legal_moves(state)) > _WIDEST or not start.moves:
        return None
    prover = _TimedProver(game, state, allowance)
    wins_in = prover.fastest(prover.start, LONGEST)
    if not wins_in or prover.wins_by(prover.start, played, wins_in):
        return None
    return start._replace(wins_in=wins_in, book=make_book(game, prover, state, wins_in))


def find(viewer: Viewer, game: AnyGame, board: int, move: int) -> Puzzle:
    """For whoever may see the board's review."""
    club, position = viewer.club, access.find_position(viewer, board, game)
    if refusal := access.why_no_review(club, position):
        raise refusal
    for missed in club.store.puzzles.missed_on(board):
        if missed.move == move:
            return Puzzle.unpacked(club.store.puzzles.puzzle_of(missed))
    raise Refusal(
        Code.UNKNOWN_TOPIC,
        f"No puzzle has been made from that move of board {board}.",
        remedy=Remedy("To look for missed wins", f"{game.name} review {board}"),
    )


def offered(viewer: Viewer, player: Player, game: AnyGame) -> list[MissedWin]:
    """The player's latest that they have yet to solve."""
    found = viewer.club.store.puzzles.unsolved_of(player.id, game.name, _MOST_OFFERED)
    boards = access.numbered_boards(viewer, [missed.board for missed in found])
    seen = {board.number for board in boards if access.may_see(viewer, board)}
    return [missed for missed in found if missed.board in seen]
