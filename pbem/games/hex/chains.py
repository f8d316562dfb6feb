"""Chains of stones from one side of the board to the other."""

from collections.abc import Set

from pbem.games.kit import Board

EDGES = ("top", "bottom"), ("left", "right")  # by seat


def reached_from(board: Board, stones: Set[str], edge: str) -> set[str]:
    found = set[str]()
    for cell in board.edges[edge] & stones:
        if cell not in found:
            found |= board.group(cell, stones)
    return found


def joins_edges(board: Board, stones: Set[str], seat: int) -> bool:
    start, end = EDGES[seat]
    if len(stones) < board.width or board.edges[end].isdisjoint(stones):
        return False
    return not board.edges[end].isdisjoint(reached_from(board, stones, start))
