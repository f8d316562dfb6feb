"""The eleven knot-mosaic tiles."""

from typing import NamedTuple

from pbem.games.grids.squares import BOTTOM, LEFT, RIGHT, TOP

Strand = tuple[int, int]  # the two sides that it joins

BLANK, ELBOW, LINE, DOUBLE_ELBOW, CROSSING = "blank", "elbow", "line", "double elbow", "crossing"


class Tile(NamedTuple):
    kind: str
    rotation: int  # from 1, as typed
    strands: tuple[Strand, ...]  # on a crossing, the second passes over the first
    exits: tuple[int | None, ...]  # for each side, where the strand that enters there leaves

    def has_point(self, side: int) -> bool:
        return self.exits[side] is not None


def _rotations(kind: str, count: int, *strands: Strand) -> tuple[Tile, ...]:
    """Each is a quarter turn clockwise from the one before."""
    tiles = []
    for turns in range(count):
        turned = tuple(((one + turns) % 4, (other + turns) % 4) for one, other in strands)
        exits = dict(turned) | {other: one for one, other in turned}
        tiles.append(Tile(kind, turns + 1, turned, tuple(map(exits.get, range(4)))))
    return tuple(tiles)


ROTATIONS = {
    BLANK: _rotations(BLANK, 1),
    ELBOW: _rotations(ELBOW, 4, (TOP, RIGHT)),
    LINE: _rotations(LINE, 2, (LEFT, RIGHT)),
    DOUBLE_ELBOW: _rotations(DOUBLE_ELBOW, 2, (TOP, RIGHT), (BOTTOM, LEFT)),
    CROSSING: _rotations(CROSSING, 2, (TOP, BOTTOM), (LEFT, RIGHT)),
}
TILES = tuple(tile for tiles in ROTATIONS.values() for tile in tiles)
