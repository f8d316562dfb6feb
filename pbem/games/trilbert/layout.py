"""The pieces on the table: where the next may go, groups and loops."""

from collections import Counter
from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from pbem.games.grids.box import Box
from pbem.games.trilbert.piece import (
    Cell,
    Piece,
    interlocks,
    is_upright,
    overlaps,
    surroundings,
    touches,
)

# The furthest that two centres may be apart, across or down. Without it, a diagonal string of
# pieces would need a diagram that grows as the square of their number.
WIDEST = 200
_REACH = 4  # from a centre to those that interlock with it

# For one colour: each half, named by its piece's centre, points towards its group's newest half.
Groups = Mapping[Cell, Cell]


class Layout(NamedTuple):
    rotations: Mapping[Cell, int]  # by centre, in the order laid
    open_centres: frozenset[Cell]
    groups: tuple[Groups, Groups]
    loops: tuple[int, ...]  # the colours that have one
    box: Box  # of the centres

    def pieces(self) -> list[Piece]:
        return [Piece(x, y, rotation) for (x, y), rotation in self.rotations.items()]

    def positions(self) -> list[Cell]:
        """The open centres in reading order; a position's number is its index plus one."""
        return sorted(self.open_centres, key=itemgetter(1, 0))

    @property
    def nears_limit(self) -> bool:
        return self.box.longer_side - 1 + _REACH > WIDEST

    def allows(self, centre: Cell) -> bool:
        """Whether a piece there would keep the layout within the limit on size."""
        return self.box.including(centre).longer_side - 1 <= WIDEST

    def has_room(self) -> bool:
        return not self.nears_limit or any(map(self.allows, self.open_centres))

    def allowed_centres(self) -> frozenset[Cell]:
        centres = self.open_centres
        return frozenset(filter(self.allows, centres)) if self.nears_limit else centres

    def allowed_positions(self) -> Iterator[tuple[int, Cell]]:
        """With their numbers. Those past the limit are skipped, and keep theirs."""
        numbered = enumerate(self.positions(), 1)
        if not self.nears_limit:
            return numbered
        return ((number, centre) for number, centre in numbered if self.allows(centre))

    def with_piece(self, piece: Piece) -> "Layout":
        x, y = centre = piece.x, piece.y
        rotations = {**self.rotations, centre: piece.rotation}
        upright = is_upright(centre)
        blocked = [(x + dx, y + dy) for dx, dy in overlaps(upright)]
        near = {(dx, dy) for dx, dy in surroundings(upright) if (x + dx, y + dy) in rotations}
        opened = [(x + dx, y + dy) for (dx, dy), way in interlocks(upright) if near.isdisjoint(way)]
        (o_groups, o_loop), (x_groups, x_loop) = self._joined(piece, 0), self._joined(piece, 1)
        loops = tuple(seat for seat, has_loop in enumerate((o_loop, x_loop)) if has_loop)
        open_centres = self.open_centres.difference(blocked).union(opened)
        return Layout(
            rotations, open_centres, (o_groups, x_groups), loops, self.box.including(centre)
        )

    def _joined(self, piece: Piece, colour: int) -> tuple[Groups, bool]:
        """The groups with a new half, and whether it closes a loop.

        Two halves meet in at most one stretch and three never meet at a point, so a loop is
        closed exactly when the new half touches one group twice.
        """
        x, y, groups, laid = piece.x, piece.y, self.groups[colour], self.rotations
        joined, closed = {**groups, (x, y): (x, y)}, False
        for dx, dy, rotation in touches(piece.upright, piece.rotation, colour):
            if laid.get(half := (x + dx, y + dy)) == rotation:
                newest = newest_half(half, groups)
                closed = closed or joined[newest] != newest
                joined[newest] = x, y
        return joined, closed

    def largest_group(self, colour: int) -> int:
        groups = self.groups[colour]
        return max(Counter(newest_half(half, groups) for half in groups).values())

    def enclosed(self, colour: int) -> set[Cell]:
        """The cells that a colour cuts off from the outside."""
        wall = {cell for piece in self.pieces() for cell in piece.cells(colour)}
        xs, ys = zip(*wall, strict=True)
        columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
        unreached = {(x, y) for x in columns for y in rows} - wall
        frontier = [(columns[0], rows[0])]
        while frontier:
            x, y = cell = frontier.pop()
            if cell in unreached:
                unreached.remove(cell)
                frontier += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        return unreached

    def loop_cells(self, colour: int) -> set[Cell]:
        """The colour's cells that border on what it encloses."""
        inside = self.enclosed(colour)
        near = {(x + dx, y + dy) for x, y in inside for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return near & {cell for piece in self.pieces() for cell in piece.cells(colour)}


def newest_half(half: Cell, groups: Groups) -> Cell:
    while groups[half] != half:
        half = groups[half]
    return half


def first_layout() -> Layout:
    return Layout({}, frozenset(), ({}, {}), (), Box(0, 0, 0, 0)).with_piece(Piece(0, 0, 0))
