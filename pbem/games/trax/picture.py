"""Trax's tiles as they look on a table. A tile is one unit wide."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from pbem.drawing import (
    Coordinate,
    Ink,
    Label,
    Line,
    Plate,
    Polygon,
    Scene,
    Shape,
    Target,
    legible_size,
    moved,
    place_under,
)
from pbem.games.grids.paths import links
from pbem.games.grids.squares import TILES, corners, track
from pbem.games.trax.diagram import INKS
from pbem.games.trax.layout import Layout, Move
from pbem.games.trax.notation import cell_name, spell
from pbem.games.trax.tile import COLOURS, OPENINGS, RED, Tile
from pbem.games.trax.wins import Win

TRACK_WIDTH = 0.2
_ORIGIN = (0, 0)
_LEGEND_WIDTH = 7.5
_TYPE, _LARGEST_TYPE = 0.36, 0.53


def draw_picture(
    layout: Layout, moves: Sequence[Move], win: Win | None, names: Sequence[str]
) -> Scene:
    width, height = layout.box.width + 2, layout.box.height + 2
    size = legible_size(width, height + width / 3, _TYPE, _LARGEST_TYPE)
    shapes, targets = draw_spaces(layout, moves, size)
    shapes += draw_tiles(layout, win)
    legend = _draw_players(names) + _draw_samples(layout, bool(moves))
    return Scene(shapes + place_under(shapes, _LEGEND_WIDTH, 0.7).put(legend), targets)


def draw_spaces(
    layout: Layout, moves: Sequence[Move], size: float = _TYPE
) -> tuple[list[Shape], list[Target]]:
    shapes: list[Shape] = []
    targets = []
    for cell, here in groupby(moves, lambda move: move.cell):
        name = cell_name(layout.box, cell)
        plate = Plate(corners(_ORIGIN), Ink.FAINT)
        shapes += [
            *moved([plate], cell, 0.86 if size == _TYPE else 0.96),
            Coordinate(cell, name, min(size, 1.46 / len(name))),
        ]
        targets.append(Target(cell, 0.45, name, [spell(layout.box, move) for move in here]))
    return shapes, targets


def draw_tiles(layout: Layout, win: Win | None) -> list[Shape]:
    shapes: list[Shape] = []
    for cell, tile in layout.tiles.items():
        shapes += moved(
            draw_tile(tile, Ink.YELLOW if cell in layout.last_laid else Ink.WHITE), cell
        )
    if win:
        for ink, width in ((Ink.BLACK, 1.7 * TRACK_WIDTH), (INKS[win.colour], TRACK_WIDTH)):
            shapes += [Line(track(*segment), ink, width) for segment in win.segments]
    if layout.last_laid:
        shapes.append(Polygon(corners(layout.last_laid[0]), None, Ink.BLACK, 0.07))
    return shapes


@cache
def draw_tile(tile: Tile, ground: Ink) -> Sequence[Shape]:
    """Centred on the origin. Red crosses over blue."""
    shapes: list[Shape] = [Polygon(corners(_ORIGIN), ground)]
    for side, other in sorted(links(TILES[tile.sign]), key=lambda link: -tile.colours[link[0]]):
        points = track(_ORIGIN, side, other)
        if tile.sign == "+" and tile.colours[side] == RED:
            shapes.append(Line(points[3:-3], ground, 1.6 * TRACK_WIDTH))
        shapes.append(Line(points, INKS[tile.colours[side]], TRACK_WIDTH))
    return [*shapes, Polygon(corners(_ORIGIN), None, Ink.GREY, 0.02)]


def _draw_players(names: Sequence[str]) -> list[Shape]:
    """The legend is centred on x = 0, from y = 0 down."""
    shapes: list[Shape] = []
    for colour, x in enumerate((-1.8, 1.8)):
        text = f"{COLOURS[colour]}: {names[colour]}"
        size = min(0.32, 5 / len(text))
        start = x - 0.28 * size * len(text)
        shapes.append(Line([(start - 0.3, 0.35), (start + 0.15, 0.35)], INKS[colour], 0.16))
        shapes.append(Label((x + 0.25, 0.35), text, size))
    return shapes


def _draw_samples(layout: Layout, in_play: bool) -> list[Shape]:
    samples: list[tuple[str, Sequence[Shape]]] = []
    if not layout.tiles:
        samples += [(f"@0{sign}", draw_tile(tile, Ink.WHITE)) for sign, tile in OPENINGS.items()]
    else:
        if in_play:
            samples += [
                (f"{sign} or {letter}", _draw_sign(sign))
                for sign, letter in zip("+/\\", "xfb", strict=True)
            ]
        samples.append(("played", [Polygon(corners(_ORIGIN), Ink.YELLOW, Ink.BLACK, 0.09)]))
    if len(layout.last_laid) > 1:
        samples.append(("forced", [Polygon(corners(_ORIGIN), Ink.YELLOW, Ink.GREY, 0.02)]))
    shapes: list[Shape] = []
    for index, (caption, sample) in enumerate(samples):
        x = 1.4 * (index - (len(samples) - 1) / 2)
        shapes += [*moved(sample, (x, 1.15), 0.7), Label((x, 1.8), caption, 0.3)]
    return shapes


def _draw_sign(sign: str) -> list[Shape]:
    """In grey, because a tile takes its colours from its neighbours."""
    tracks = [Line(track(_ORIGIN, *link), Ink.GREY, TRACK_WIDTH) for link in links(TILES[sign])]
    return [Polygon(corners(_ORIGIN), Ink.WHITE, Ink.GREY, 0.02), *tracks]
