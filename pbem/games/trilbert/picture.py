"""Trilbert's pieces in their true shapes: discs joined by the spaces between discs."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from pbem.drawing import (
    Disc,
    Ink,
    Label,
    LegendPlace,
    Line,
    Polygon,
    Scene,
    Shape,
    Stencil,
    Traced,
    arc,
    legible_size,
    moved,
    place_under,
)
from pbem.games.trilbert.diagram import INKS
from pbem.games.trilbert.layout import Layout
from pbem.games.trilbert.numbers import LARGEST_TYPE, TYPE, draw_positions
from pbem.games.trilbert.piece import COLOURS, ROTATIONS, Piece

_KNOB = math.sqrt(0.5)
_LEGEND_WIDTH = 22
_REACH = 5.2  # from the outermost centres to the edge of the numbers beyond them

# The rim of an upright piece's top left quarter, from the waist to the middle knob, as arcs
# of the discs on these cells.
_QUARTER = [
    ((-1, 0), 0, -135),
    ((-2, -1), 45, 225),
    ((-3, -2), 45, -45),
    ((-2, -3), 135, 405),
    ((-1, -2), 225, 45),
    ((0, -1), 225, 270),
]


def draw_picture(layout: Layout, names: Sequence[str], numbered: bool) -> Scene:
    width, height = layout.box.width + 2 * _REACH, layout.box.height + 2 * _REACH
    size = legible_size(width, height + width / 3, TYPE, LARGEST_TYPE)
    plates, targets = draw_positions(layout, size) if numbered else ([], [])
    shapes = draw_pieces(layout, size) + plates
    legend = _legend_place(shapes).put(_draw_legend(tuple(names), numbered))
    return Scene(shapes + legend, targets)


def draw_pieces(layout: Layout, size: float = TYPE) -> list[Shape]:
    """The last one's rim grows with the size of the type."""
    pieces = layout.pieces()
    shapes = [shape for piece in pieces for shape in draw_piece(piece)]
    if len(pieces) > 1:
        shapes.append(Polygon(outline(pieces[-1]), None, Ink.BLACK, 0.25 * size))
    for colour in layout.loops:
        shapes += _draw_loop(layout, colour)
    return shapes


@cache
def _half_stencil(upright: bool, first: bool) -> Stencil:
    """The first half is on top or on the left."""
    left = [point for centre, start, end in _QUARTER for point in arc(centre, _KNOB, start, end)]
    rim, sign = left + [(-x, y) for x, y in reversed(left)], 1 if first else -1
    return Stencil((sign * x, sign * y) if upright else (sign * y, sign * x) for x, y in rim)


@cache
def _whole_stencil(upright: bool) -> Stencil:
    return Stencil(_half_stencil(upright, True).points + _half_stencil(upright, False).points)


def _half(piece: Piece, colour: int) -> Traced:
    return Traced(_half_stencil(piece.upright, colour == piece.rotation), (piece.x, piece.y))


def halves(piece: Piece) -> list[Traced]:
    """By colour."""
    return [_half(piece, 0), _half(piece, 1)]


def outline(piece: Piece) -> Traced:
    return Traced(_whole_stencil(piece.upright), (piece.x, piece.y))


def draw_piece(piece: Piece) -> list[Shape]:
    halves: list[Shape] = [Polygon(_half(piece, colour), ink) for colour, ink in enumerate(INKS)]
    return [*halves, Polygon(outline(piece), None, Ink.BLACK, 0.05)]


def _draw_loop(layout: Layout, colour: int) -> list[Shape]:
    """A line through the loop's knobs and necks, and a dot on each cell inside."""
    cells = layout.loop_cells(colour)
    steps = [
        Line([(x, y), (x + dx, y + dy)], Ink.WHITE, 0.26)
        for x, y in sorted(cells)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if (x + dx, y + dy) in cells and not (dx and dy and {(x + dx, y), (x, y + dy)} & cells)
    ]
    joints = [Disc(cell, 0.13, Ink.WHITE) for cell in sorted(cells)]
    dots = [
        Disc(cell, 0.2, Ink.YELLOW, Ink.BLACK, 0.06) for cell in sorted(layout.enclosed(colour))
    ]
    return [*steps, *joints, *dots]


def _legend_place(picture: Sequence[Shape]) -> LegendPlace:
    """Rounded, so that the samples drawn for one picture serve for the next."""
    (x, y), scale = place_under(picture, _LEGEND_WIDTH, 0.85)
    return LegendPlace((round(x), math.ceil(y)), round(8 * scale) / 8)


@lru_cache(maxsize=64)
def _draw_legend(names: tuple[str, ...], with_rotations: bool) -> Sequence[Shape]:
    """Centred on x = 0, from y = 0 down."""
    shapes: list[Shape] = []
    for colour, x in enumerate((-5.0, 5.0)):
        text = f"{COLOURS[colour]}: {names[colour]}"
        size = min(0.9, 14 / len(text))
        shapes.append(Disc((x - 0.28 * size * len(text) - 0.3, 0.6), 0.45, INKS[colour]))
        shapes.append(Label((x + 0.5, 0.6), text, size))
    if with_rotations:
        samples = [Piece(0, 0, 0), Piece(0, 0, 1), Piece(2, 0, 0), Piece(2, 0, 1)]
        for piece, x in zip(samples, (-7.5, -2.8, 2.4, 7.5), strict=True):
            shapes += moved(draw_piece(piece), (x - 0.3 * piece.x, 2.7), 0.3)
            caption = f"{ROTATIONS[piece.rotation]} {'upright' if piece.upright else 'lying'}"
            shapes.append(Label((x, 4.4), caption, 0.8))
        shapes.append(Label((0, 5.5), "Bars show the colours for a; b swaps them.", 0.8))
    return shapes
