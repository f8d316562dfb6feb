"""The tiling in its true shapes. Each coloured tile carries its letter as well as its hue."""

from collections.abc import Sequence

from pbem.drawing import (
    Annotation,
    Coordinate,
    Disc,
    Ink,
    Label,
    Point,
    Polygon,
    Scene,
    Shape,
    Target,
    moved,
    place_under,
)
from pbem.games.kites.colouring import COLOUR_NAMES, PASS, State
from pbem.games.kites.diagram import INKS
from pbem.games.kites.tile import point
from pbem.games.kites.window import tiles_in_view

_NARROWEST = 9.0  # a window that holds the usual board
_WIDEST = 23.0  # one that holds the largest patch
_WIDEST_EXPANDING = 14.0  # where numbers are longer, and the play need never fit
_LEGEND_WIDTH = 24


def draw_picture(state: State, names: Sequence[str]) -> Scene:
    shown = shown_tiles(state)
    shapes, targets = draw_tiles(state, shown), targets_among(state, shown)
    legend = _legend(state, names, len(shown))
    place = place_under(shapes, _LEGEND_WIDTH, 0.25)
    shapes += place.put(legend)
    if state.just_trapped and not state.over:
        centre, scale = place.point(Scene(legend).frame()[3] + 0.4), place.scale
        shapes += moved([Disc((0, 0), 1.2, Ink.WHITE, Ink.BLACK, 0.05)], centre, scale)
        shapes.append(Label(centre, PASS, 0.85 * scale))
        targets.append(Target(centre, 1.2 * scale, PASS, [PASS]))
    return Scene(shapes, targets)


def shown_tiles(state: State) -> list[int]:
    return tiles_in_view(state, point, _window(state))


def draw_tiles(state: State, shown: Sequence[int]) -> list[Shape]:
    shapes: list[Shape] = [
        Polygon(outline(state, number), _fill(state, number), Ink.BLACK, 0.018) for number in shown
    ]
    if state.last:
        shapes.append(Polygon(outline(state, state.last), None, Ink.BLACK, 0.08))
    return shapes + [shape for number in shown for shape in _labels(state, number)]


def targets_among(state: State, shown: Sequence[int]) -> list[Target]:
    board = state.board
    return [
        Target(board.place(number), 0.27, str(number), [f"{colour}{number}" for colour in allowed])
        for number in shown
        if not state.over and (allowed := state.playable.get(number))
    ]


def _window(state: State) -> Point:
    """Just large enough for the play, so that a large board can be read on a small screen."""
    widest = _WIDEST_EXPANDING if state.board.expands and state.last else _WIDEST
    width, height = (
        min(max(max(values) - min(values) + 3, _NARROWEST), widest)
        for values in zip(*map(state.board.place, state.in_play()), strict=True)
    )
    return width, height


def outline(state: State, number: int) -> list[Point]:
    return [point(corner) for corner in state.board.tiles[number].corners()]


def _fill(state: State, number: int) -> Ink:
    if number in state.colours:
        return INKS[state.colours[number]]
    if number in state.trapped:
        return Ink.BLUE
    return Ink.WHITE if number in state.playable and not state.over else Ink.FAINT


def _labels(state: State, number: int) -> list[Shape]:
    tile, text = state.board.tiles[number], str(number)
    x, y = point(tile.centre)
    size = min(0.28, (1.0 if tile.is_kite else 0.62) / len(text))
    if number not in state.colours:
        kind = Coordinate if number in state.playable else Annotation
        return [kind((x, y), text, size, Ink.WHITE if number in state.trapped else Ink.BLACK)]
    letter = state.colours[number].upper()
    if tile.is_kite:
        return [Annotation((x, y + 0.08), text, size), Annotation((x, y - 0.17), letter, 0.2)]
    # A dart has room for its letter only in a wing: the one more nearly above or below.
    wing_x, wing_y = max(outline(state, number)[1::2], key=lambda wing: abs(wing[1] - y))
    in_wing = x + 0.38 * (wing_x - x), y + 0.38 * (wing_y - y)
    return [Annotation((x, y), text, size), Annotation(in_wing, letter, 0.2)]


def _legend(state: State, names: Sequence[str], shown: int) -> list[Shape]:
    """Centred on x = 0, from y = 0 down."""
    rows = [
        [(f"{colour.upper()} {name}", INKS[colour], 0.05) for colour, name in COLOUR_NAMES.items()],
        [
            ("playable", Ink.WHITE, 0.05),
            ("last move", Ink.FAINT, 0.22),
            ("captured" if state.capture else "trapped", Ink.BLUE, 0.05),
        ],
    ]
    shapes: list[Shape] = []
    for y, row in zip((0.6, 2.1), rows, strict=True):
        for x, (text, fill, edge) in zip((-9.5, -2.5, 4.5), row, strict=True):
            square = [(x, y - 0.5), (x + 1, y - 0.5), (x + 1, y + 0.5), (x, y + 0.5)]
            shapes.append(Polygon(square, fill, Ink.BLACK, edge))
            shapes.append(Label((x + 1.5 + 0.21 * len(text), y), text, 0.85))
    lines = []
    if state.capture:
        goal = f" (goal {state.goal})" if state.goal else ""
        lines.append(f"{names[0]} {state.scores[0]}, {names[1]} {state.scores[1]}{goal}")
    if shown < len(state.board.tiles):
        lines.append(f"{shown} of the {len(state.board.tiles)} tiles are shown")
    return shapes + [Label((0, 3.7 + 1.3 * row), text, 0.85) for row, text in enumerate(lines)]
