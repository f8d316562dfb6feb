"""What robots know of Hex: which cells win at once, and how to play a game out quickly."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from random import Random

from pbem.games import Playout
from pbem.games.hex.chains import EDGES, joins_edges, reached_from
from pbem.games.kit import Board, Stones, StoneStrategy


class HexStrategy(StoneStrategy):
    def candidates(self, state: Stones) -> Sequence[str]:
        """A win, or else the cell that stops one."""
        urgent = _winning_cells(state, state.mover) or _winning_cells(state, state.last_mover)
        return urgent[:1] or state.empty

    def reserves(self, state: Stones, candidates: Sequence[str]) -> Iterable[str]:
        return ()

    def finishing_moves(self, state: Stones) -> Iterable[str]:
        """No move can lose at once, since a stone of one's own never helps the other side."""
        return _winning_cells(state, state.mover)

    def play_out(self, state: Stones, chance: Random) -> Playout[str]:
        """A full board has just one winner, who was also the first to join. So it is filled.

        Whoever has one of a bridge's two cells taken answers on the other.
        """
        owners = {cell: seat for seat, own in enumerate(state.by_seat) for cell in own}
        waiting, bridges = [*state.empty], _bridges(state.board)
        chance.shuffle(waiting)
        moves, seat, cell = list[tuple[int, str]](), state.mover, state.last
        for _ in state.empty:
            for other, one_end, other_end in bridges.get(cell, ()):
                if owners.get(one_end) == seat == owners.get(other_end) and other not in owners:
                    cell = other
                    break
            else:
                while (cell := waiting.pop()) in owners:
                    pass
            owners[cell] = seat
            moves.append((seat, cell))
            seat = 1 - seat
        first = {cell for cell, owner in owners.items() if owner == 0}
        return Playout((0 if joins_edges(state.board, first, 0) else 1,), moves)


def _winning_cells(state: Stones, seat: int) -> list[str]:
    board, own = state.board, state.by_seat[seat]
    if len(own) < board.width - 1:
        return []
    one, other = (
        board.edges[edge].union(*map(board.neighbours, reached_from(board, own, edge)))
        for edge in EDGES[seat]
    )
    return [cell for cell in state.empty if cell in one and cell in other]


@cache
def _bridges(board: Board) -> dict[str, list[tuple[str, str, str]]]:
    """For each cell, each neighbour, with the two cells that touch them both."""
    found: dict[str, list[tuple[str, str, str]]] = {cell: [] for cell in board.cells}
    for cell in board.cells:
        for other in board.neighbours(cell):
            shared = [end for end in board.neighbours(cell) if end in board.neighbours(other)]
            found[cell] += [(other, *ends) for ends in combinations(shared, 2)]
    return found
