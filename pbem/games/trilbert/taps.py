"""Trilbert on a page."""

import math
from itertools import combinations

from pbem.drawing import Disc, Polygon, Scene, Shape, Target
from pbem.games.partial_moves import (
    Choice,
    Display,
    PartialMove,
    buttons,
    one_step,
    spots_at,
    ways_at,
)
from pbem.games.trilbert.diagram import INKS
from pbem.games.trilbert.numbers import draw_positions
from pbem.games.trilbert.picture import draw_piece, draw_pieces, outline
from pbem.games.trilbert.piece import ROTATIONS, Piece
from pbem.games.trilbert.state import State

_REACH = 3.8  # of a piece from its centre
_WIDEST_SPOT, _MOST_WIDENED = 1.4, 40


def _room(state: State) -> list[Shape]:
    """Unseen, and as wide as any next piece, so that the board stays put as pieces are tried."""
    centres = [centre for _, centre in state.layout.allowed_positions()]
    ends = [f(centres, key=lambda c: c[axis]) for f in (min, max) for axis in (0, 1) if centres]
    return [Disc(centre, _REACH, None) for centre in ends]


def _laid(state: State) -> list[Polygon]:
    newest = state.layout.pieces()[1:][-1:]  # nobody laid the first
    return [Polygon(outline(piece), None) for piece in newest]


def _widened(targets: list[Target]) -> list[Target]:
    """As far as they have room, so that a finger can hit them on a young board without zooming."""
    if len(targets) > _MOST_WIDENED:
        return targets
    gaps = (math.dist(one.centre, other.centre) for one, other in combinations(targets, 2))
    radius = min(_WIDEST_SPOT, min(gaps, default=math.inf) / 2)
    return [target._replace(radius=max(radius, target.radius)) for target in targets]


def display(state: State) -> Display:
    plates = [] if state.over else _room(state) + draw_positions(state.layout)[0]
    return Display(Scene(plates + draw_pieces(state.layout)), inks=INKS, laid=_laid(state))


def partial_move(state: State, chosen: str, after: State) -> PartialMove:
    plates, targets = draw_positions(state.layout)

    def picture(name: str) -> list[Shape]:
        x, y = state.layout.positions()[int(name[1:]) - 1]
        return draw_piece(Piece(x, y, ROTATIONS.index(name[0])))

    trays = ways_at(targets, chosen, "Way round", picture)
    trays += buttons(["pass"] if state.must_pass else [], chosen)
    scene = Scene(_room(state) + plates + draw_pieces(after.layout))
    spots = spots_at(_widened(targets), chosen)
    shown = Display(scene, trays, inks=INKS, laid=_laid(after))
    return one_step(shown, spots, chosen, "Tap a marked place.")


def sample_tiles() -> list[Choice]:
    ways = {"Upright": 0, "Lying": 2}
    return [
        Choice(name, picture=draw_piece(Piece(x, 0, rotation)))
        for name, x in ways.items()
        for rotation in (0, 1)
    ]
