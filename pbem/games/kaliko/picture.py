"""Kaliko's table, with the hand below it in every rotation."""

from collections.abc import Sequence
from functools import cache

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
    stencilled,
)
from pbem.games import View
from pbem.games.grids.hexagons import centre, corners, track
from pbem.games.grids.paths import links
from pbem.games.kaliko.notation import write_move
from pbem.games.kaliko.plays import bridges
from pbem.games.kaliko.state import Move, State
from pbem.games.kaliko.tiles import Face, rotations

_INKS = {"R": Ink.RED, "W": Ink.WHITE, "B": Ink.BLUE}
_ORIGIN = (0, 0)
_LEGEND_WIDTH = 8.6
_TYPE = 0.33
_LINE = 0.44
_SPACE_TYPE, _LARGEST_SPACE_TYPE = 0.38, 0.7


def draw_picture(state: State, view: View) -> Scene:
    xs, ys = zip(*map(centre, state.layout.pairings), strict=True)
    width, height = max(xs) - min(xs) + 3, max(ys) - min(ys) + 3
    size = legible_size(width, height + 1.3 * width, _SPACE_TYPE, _LARGEST_SPACE_TYPE)
    shapes = draw_table(state, size)
    place = place_under(shapes, _LEGEND_WIDTH, 0.8)
    lines = _captions(state, view.names)
    legend: list[Shape] = [Label((0, _LINE * n), line, _TYPE) for n, line in enumerate(lines, 1)]
    y, targets = _LINE * (len(lines) + 1), []
    if view.seat == state.mover and not state.over:
        legend.append(Label((0, y), "Play, exchange or pass. Your tiles:", _TYPE))
        targets = _space_targets(state)
        targets.append(Target(place.point(y), 0.3 * place.scale, "pass", ["pass"]))
    if view.seat is not None and not state.over:
        legend += moved(_draw_hand(state.hands[view.seat]), (0, y + 0.8))
    return Scene(shapes + place.put(legend), targets)


def draw_table(state: State, size: float = _SPACE_TYPE) -> list[Shape]:
    layout = state.layout
    shapes: list[Shape] = []
    for number, cell in enumerate([] if state.over else layout.spaces(), 1):
        shapes.append(Plate(corners(cell), None, Ink.FAINT, 0.03))
        shapes.append(
            Coordinate(centre(cell), str(number), size if number < 100 else min(size, 0.55))
        )
    newest = {cell for cell, _ in state.last_play}
    for cell in layout.pairings:
        ground = Ink.YELLOW if cell in newest else Ink.GREY
        shapes += moved(draw_tile(layout.face(cell), ground), centre(cell))
    return shapes


def _captions(state: State, names: Sequence[str]) -> list[str]:
    lines = [
        f"{name}: {state.scores[seat]}{'' if seat in state.seats else ', has left'}"
        for seat, name in enumerate(names)
    ]
    facts = [] if state.over else [f"Tiles in the bag: {len(state.bag)}."]
    facts += ["The last play is yellow."] if state.last_play else []
    return [*lines, " ".join(facts)] if facts else lines


def _space_targets(state: State) -> list[Target]:
    plays = list(bridges(state.layout, state.hands[state.mover], 1))
    targets = []
    for number, cell in enumerate(state.layout.spaces(), 1):
        if here := [write_move(state.layout, Move(play)) for play in plays if play[0].cell == cell]:
            targets.append(Target(centre(cell), 0.5, str(number), here))
    return targets


def _draw_hand(hand: Sequence[int]) -> list[Shape]:
    """A column for each tile, centred on x = 0."""
    shapes: list[Shape] = []
    for column, number in enumerate(hand):
        for tile in rotations(number):
            x, y = 1.25 * (column - (len(hand) - 1) / 2), 1.42 * tile.rotation
            shapes += moved(draw_tile(tile.face, Ink.GREY), (x, y), 0.88)
            shapes.append(Label((x, y + 0.63), tile.name, _TYPE))
    return shapes


@cache
def draw_tile(face: Face, ground: Ink) -> list[Shape]:
    shapes: list[Shape] = [Polygon(corners(_ORIGIN), ground, Ink.FAINT, 0.02)]
    for edge, other in links(face.pairing):
        points = track(_ORIGIN, edge, other)
        shapes += [Line(points, Ink.BLACK, 0.2), Line(points, _INKS[face.colours[edge]], 0.14)]
    return stencilled(shapes)
