"""A position as sets of bits, which plays by the same rules as a Layout several times as fast.

Each bit stands for a piece: a centre and a rotation. A group is known by its reach, which is the
set of pieces that would touch it. A piece in the reach of two groups that become one closes a loop.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from pbem.games import Game, Outcome
from pbem.games.grids.box import Box
from pbem.games.trilbert.layout import WIDEST, newest_half
from pbem.games.trilbert.piece import INTERLOCKS, Cell, Piece, is_upright, overlaps, touches
from pbem.games.trilbert.state import State

Pieces = int
_ROOM = 16  # a layout with this much to spare cannot reach the limit on size in the next few moves
_LOOPS = None, Outcome((0,), ""), Outcome((1,), ""), Outcome((), "")


class Numbering:
    """Gives each piece a bit when it is first met, so that the sets stay small."""

    def __init__(self) -> None:
        self._numbers: dict[Cell, int] = {}  # of rotation 0; the other has the next
        self._pieces: list[Piece] = []
        self._columns, self._rows = defaultdict[int, Pieces](int), defaultdict[int, Pieces](int)
        self.effects = cache(self._effects)

    def bit(self, x: int, y: int, rotation: int) -> Pieces:
        if (x, y) not in self._numbers:
            self._numbers[x, y] = len(self._pieces)
            self._columns[x] |= 3 << len(self._pieces)
            self._rows[y] |= 3 << len(self._pieces)
            self._pieces += [Piece(x, y, 0), Piece(x, y, 1)]
        return 1 << self._numbers[x, y] + rotation

    def members(self, pieces: Pieces) -> Iterator[Piece]:
        while pieces:
            number = pieces.bit_length() - 1
            pieces ^= 1 << number
            yield self._pieces[number]

    def around(self, x: int, y: int, distance: int) -> Pieces:
        """Those met so far that are no further off than that, across and down."""
        steps = range(-distance, distance + 1, 2)
        columns = sum([self._columns[x + step] for step in steps])
        return columns & sum([self._rows[y + step] for step in steps])

    def _effects(self, piece: Piece) -> tuple[Pieces, Pieces, Pieces, tuple[Pieces, Pieces]]:
        """Its bit, what it interlocks with and overlaps, and what it touches in each colour."""
        x, y, rotation = piece
        upright = is_upright((x, y))
        o, x_reach = (
            sum(self.bit(x + dx, y + dy, r) for dx, dy, r in touches(upright, rotation, colour))
            for colour in (0, 1)
        )
        return (
            self.bit(*piece),
            sum(3 * self.bit(x + dx, y + dy, 0) for dx, dy in INTERLOCKS),
            sum(3 * self.bit(x + dx, y + dy, 0) for dx, dy in overlaps(upright)),
            (o, x_reach),
        )


class Sketch:
    __slots__ = (
        "before", "blocked", "box", "closers", "count", "groups", "laid", "last", "loops",
        "nears_limit", "numbering", "open", "reached", "shared",
    )  # fmt: skip

    numbering: Numbering
    box: Box
    nears_limit: bool
    laid: Pieces
    open: Pieces
    blocked: Pieces
    groups: list[list[Pieces]]  # by colour, the reach of each, with the newest first
    reached: list[Pieces]  # by colour, those that would touch any half
    shared: list[Pieces]  # by colour, those that would touch two or more
    closers: list[Pieces]  # by colour, those that would close a loop if they are open
    loops: int  # a bit for each colour
    count: int  # of pieces laid
    last: Piece | None
    before: "Sketch | State"  # without the last piece

    def passed(self) -> "Sketch":
        """As if the mover had laid nothing."""
        other = Sketch()
        for name in self.__slots__:
            setattr(other, name, getattr(self, name))
        other.count, other.last, other.before = self.count + 1, None, self
        return other

    def groups_touched(self, bit: Pieces, colour: int) -> list[Pieces]:
        """By an open piece. Most touch one at most, and that is usually a new one."""
        if self.shared[colour] & bit:
            return [group for group in self.groups[colour] if group & bit]
        if self.reached[colour] & bit:
            for group in self.groups[colour]:
                if group & bit:
                    return [group]
        return []


def _nears_limit(box: Box) -> bool:
    return box.longer_side + _ROOM > WIDEST


class SketchRules:
    def __init__(self, game: Game[State, Piece]) -> None:
        self._game, self._numbering = game, Numbering()
        # A piece is tried to see whether it is a threat, and soon afterwards is played.
        self.play = lru_cache(maxsize=50)(self._after)
        self.num_tiles: int | None = None

    def sketch(self, state: State) -> Sketch:
        layout, sketch, numbering = state.layout, Sketch(), self._numbering
        sketch.numbering = numbering
        sketch.closers, sketch.reached, sketch.shared = [0, 0], [0, 0], [0, 0]
        sketch.box, sketch.nears_limit = layout.box, _nears_limit(layout.box)
        sketch.laid = sketch.blocked = 0
        reaches: list[dict[Cell, Pieces]] = [{}, {}]
        for piece in layout.pieces():
            bit, _, overlapped, touched = numbering.effects(piece)
            sketch.laid |= bit
            sketch.blocked |= overlapped
            for colour, groups in enumerate(reaches):
                group = newest_half((piece.x, piece.y), layout.groups[colour])
                sketch.closers[colour] |= groups.get(group, 0) & touched[colour]
                groups[group] = groups.get(group, 0) | touched[colour]
                sketch.shared[colour] |= sketch.reached[colour] & touched[colour]
                sketch.reached[colour] |= touched[colour]
        sketch.open = sum(3 * numbering.bit(x, y, 0) for x, y in layout.allowed_centres())
        sketch.groups = [
            [reach for group in reversed(each.values()) if (reach := group & ~sketch.blocked)]
            for each in reaches
        ]
        sketch.loops = sum(1 << colour for colour in layout.loops)
        sketch.count, sketch.last, sketch.before = len(layout.rotations), None, state
        self.num_tiles = state.num_tiles
        return sketch

    def in_full(self, state: Sketch | State) -> State:
        if isinstance(state, State):
            return state
        before = self.in_full(state.before)
        return self._game.play(before, state.last) if state.last else before

    def to_move(self, state: Sketch) -> int:
        return (state.count - 1) % 2

    def legal_moves(self, state: Sketch) -> list[Piece]:
        if not state.open:
            return list(self._game.legal_moves(self.in_full(state)))
        return list(state.numbering.members(state.open))

    def outcome(self, state: Sketch) -> Outcome | None:
        if state.loops or (state.open and state.count != self.num_tiles):
            return _LOOPS[state.loops]
        return self._game.outcome(self.in_full(state))

    def _after(self, state: Sketch, move: Piece) -> Sketch:
        numbering, after = state.numbering, Sketch()
        bit, opened, overlapped, touched = numbering.effects(move)
        after.numbering, after.laid, after.count = numbering, state.laid | bit, state.count + 1
        after.last, after.before = move, state
        after.blocked = state.blocked | overlapped
        after.box = box = state.box.including((move.x, move.y))
        after.nears_limit = state.nears_limit if box is state.box else _nears_limit(box)
        if after.nears_limit:
            for piece in numbering.members(opened if box is state.box else state.open | opened):
                if box.including((piece.x, piece.y)).longer_side - 1 > WIDEST:
                    after.blocked |= numbering.bit(*piece)
        free = ~after.blocked
        after.open = (state.open | opened) & free
        after.groups, after.closers, after.reached, after.shared = [], [], [], []
        after.loops = 0
        for colour in (0, 1):
            closers, reached, reach = state.closers[colour], state.reached[colour], touched[colour]
            if closers & bit:
                after.loops |= 1 << colour
            after.reached.append(reached | reach)
            after.shared.append(state.shared[colour] | reached & reach)
            groups = state.groups[colour].copy()
            for group in state.groups_touched(bit, colour):
                closers |= group & reach
                reach |= group
                groups.remove(group)
            groups.insert(0, reach & free)
            after.groups.append(groups)
            after.closers.append(closers)
        return after
