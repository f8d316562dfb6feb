"""What robots know of Kites: a game is won by leaving the other player no safe move.

Separate regions of up to 24 tiles are solved as Nim heaps. With -expand they know only which moves
are safe, and with -capture only the score.
"""

from collections.abc import Sequence

from pbem.games import Game, Strategy
from pbem.games.kites.colouring import COLOURS, Colouring, Move, State
from pbem.games.kites.regions import Regions, TooHard, uncoloured

_LARGEST_PART = 24
_EFFORT = 20  # for each estimate, so that the search can keep to its time


class SafeMoves(Strategy[State, Move]):
    def __init__(self, game: Game[State, Move]) -> None:
        super().__init__(game)
        self._latest: Regions | None = None

    def candidates(self, state: State) -> Sequence[Move]:
        if state.colours and not state.capture:
            regions, region = self._regions(state), uncoloured(state)
            if not regions.can_trap(region) and (safe := list(regions.safe_moves(region))):
                return [Colouring(COLOURS[colour], state.board.tiles[n]) for n, colour, _ in safe]
        return super().candidates(state)

    def finishing_moves(self, state: State) -> list[Move] | None:
        """Those that take a neighbour's last colour. No move loses at once."""
        if state.capture:
            return None
        playable, board = state.playable, state.board
        return [
            Colouring(last, board.tiles[other])
            for number, last in playable.items()
            if len(last) == 1
            for other in board.neighbours[number]
            if last in playable.get(other, "")
        ]

    def estimate(self, state: State, seat: int) -> float | None:
        if state.capture or not state.colours:
            return None if state.just_trapped else super().estimate(state, seat)
        regions, region = self._regions(state), uncoloured(state)
        for_mover = 1 if seat == state.mover else -1
        if regions.can_trap(region):
            return for_mover
        if state.board.expands:
            return 0.0
        try:
            worth = regions.solve(region, _LARGEST_PART, _EFFORT)
        except TooHard:
            return 0.0
        if worth.may_fill:
            return 0.0
        return for_mover if worth.heap else -for_mover

    def _regions(self, state: State) -> Regions:
        if self._latest is None or self._latest.board is not state.board:
            self._latest = Regions(state.board)
        return self._latest
