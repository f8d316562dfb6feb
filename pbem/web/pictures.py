"""Scenes as SVG for pages. The style sheet gives them their table, light or dark."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import groupby

from markupsafe import Markup

from pbem.club.model.position import Position
from pbem.drawing import Coordinate, Disc, Ink, Label, Line, Plate, Polygon, Scene, Shape, moved
from pbem.drawing.stencil import Bounds, bounds_of
from pbem.drawing.svg import definitions, element, elements, listed
from pbem.drawing.time_limit import in_time
from pbem.games import Display, Spot, Steps

_TARGET_PIXELS = 41
_TYPE_PIXELS = 12
_USUAL_PIXELS, _MOST_PIXELS = 360, 8000
# In tiles, so that a board of one or two is not blown up to fill its frame.
_NARROWEST_BOARD, _NARROWEST_THUMBNAIL = 5, 3
_PREVIEW_SHAPE = 1.91  # its width over its height
_DOT_IN_A_CIRCLE = 0.42
_DOT = 0.15  # the radius of a spot's mark, as a part of the spot's breadth


def _svg(frame: Bounds, inside: str, attributes: str) -> Markup:
    box = " ".join(f"{value:.3f}" for value in frame)
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" stroke-linejoin="round"'
        f' text-anchor="middle" {attributes}>{inside}</svg>'
    )


def _drawn(shapes: Sequence[Shape]) -> str:
    """In groups, by which the style sheet hides coordinates and lightens type on a dark table."""
    classes, grounds = list[str](), list[Bounds]()
    for shape in shapes:
        if isinstance(shape, Polygon | Disc) and shape.fill:
            grounds.append(_bounds(shape))
        is_bare = (
            isinstance(shape, Label)
            and shape.ink in (Ink.BLACK, Ink.GREY)
            and not any(
                left < shape.centre[0] < right and top < shape.centre[1] < bottom
                for left, top, right, bottom in reversed(grounds)
            )
        )
        names = {"coordinate": isinstance(shape, Coordinate | Plate), "bare": is_bare}
        classes.append(" ".join(name for name, applies in names.items() if applies))
    drawn = definitions(shapes)
    for name, run in groupby(zip(classes, shapes, strict=True), lambda pair: pair[0]):
        inside = "".join(element(shape) for _, shape in run)
        drawn.append(f'<g class="{name}">{inside}</g>' if name else inside)
    return "".join(drawn)


def _bounds(shape: Polygon | Disc) -> Bounds:
    if isinstance(shape, Polygon):
        return bounds_of(shape.points)
    (x, y), radius = shape.centre, shape.radius
    return x - radius, y - radius, x + radius, y + radius


def _area(spot: Spot) -> Polygon | Disc:
    return Polygon(spot.outline, None) if spot.outline else Disc(spot.centre, spot.radius, None)


def _breadth(spot: Spot) -> float:
    left, top, right, bottom = _bounds(_area(spot))
    return min(right - left, bottom - top)


def picture(shapes: Sequence[Shape], tiles_across: int = 0) -> Markup:
    """A tile, or a figure beside text that says the same."""
    shown = _without_coordinates(shapes)
    return _svg(
        _with_room(Scene(shown).frame(), shown, tiles_across),
        _drawn(shown),
        'class="picture" aria-hidden="true"',
    )


def _without_coordinates(shapes: Sequence[Shape]) -> list[Shape]:
    """Nor the unseen shapes that keep room for them, and for the next move."""
    return [
        shape
        for shape in shapes
        if not isinstance(shape, Coordinate | Plate)
        and (isinstance(shape, Label | Line) or shape.fill or shape.outline)
    ]


def _in_small(scene: Scene) -> tuple[list[Shape], Bounds]:
    """Too small for type."""
    shapes: list[Shape] = [
        s for s in _without_coordinates(scene.shapes) if not isinstance(s, Label)
    ]
    return shapes, _with_room(Scene(shapes).frame(), shapes, _NARROWEST_THUMBNAIL)


def thumbnail(scene: Scene) -> Markup:
    """A file of its own."""
    shapes, frame = _in_small(scene)
    return _svg(frame, "".join(elements(shapes)), "")


def link_preview(scene: Scene) -> Scene:
    """As wide as such previews are, so that none of the board is cropped."""
    shapes, (left, top, width, height) = _in_small(scene)
    across = max(width, _PREVIEW_SHAPE * height)
    down = across / _PREVIEW_SHAPE
    corner = (across - width) / 2 - left, (down - height) / 2 - top
    return Scene(moved(shapes, corner), paper=(across, down))


def _with_room(frame: Bounds, shapes: Sequence[Shape], tiles: int) -> Bounds:
    areas = [_bounds(shape) for shape in shapes if isinstance(shape, Polygon)]
    sizes = sorted(min(right - left, bottom - top) for left, top, right, bottom in areas)
    least = tiles * sizes[len(sizes) // 2] if sizes else 0
    left, top, width, height = frame
    if (more := least - max(width, height)) <= 0:
        return frame
    return left - more / 2, top - more / 2, width + more, height + more


def board(
    scene: Scene, spots: Sequence[Spot], link: Callable[[Steps], str], laid: Sequence[Polygon] = ()
) -> Markup:
    """Each spot is a link. The width and height are those of the board when it is zoomed."""
    frame = Scene([*scene.shapes, *map(_area, spots)]).frame()
    _, _, width, height = frame = _with_room(frame, scene.shapes, _NARROWEST_BOARD)
    sizes = [shape.size for shape in scene.shapes if isinstance(shape, Label)]
    scale = max(_USUAL_PIXELS / max(width, height), _TYPE_PIXELS / min(sizes) if sizes else 0)
    if spots:
        scale = _TARGET_PIXELS / min(map(_breadth, spots))
    scale = min(scale, _MOST_PIXELS / max(width, height))
    covers = "".join(map(_cover, laid))
    links = "".join(_link(spot, link(spot.steps)) for spot in spots)
    return _svg(
        frame,
        f'<g aria-hidden="true">{_drawn(scene.shapes)}<g>{covers}</g></g>{links}',
        f'class="picture" width="{width * scale:.0f}" height="{height * scale:.0f}"',
    )


def _cover(place: Polygon) -> str:
    paint = f'class="cover" fill="{place.fill}"' if place.fill else 'class="cover bare"'
    return f'<polygon {paint} points="{listed(place.points)}"/>'


def _link(spot: Spot, address: str) -> str:
    (x, y), name = spot.centre, escape(spot.name)
    area = (
        f'<polygon class="area" points="{listed(spot.outline)}"/>'
        if spot.outline
        else f'<circle class="area" cx="{x:.3f}" cy="{y:.3f}" r="{spot.radius:.3f}"/>'
    )
    if spot.is_empty and not spot.is_chosen:
        radius = _DOT * _breadth(spot) if spot.outline else _DOT_IN_A_CIRCLE * spot.radius
        area += f'<circle class="dot" cx="{x:.3f}" cy="{y:.3f}" r="{radius:.3f}"/>'
    mark = ' id="chosen" aria-current="true"' if spot.is_chosen else ""
    return (
        f'<a class="spot" href="{escape(address)}" aria-label="Choose {name}"{mark}'
        f' data-step="spot {name}">{area}</a>'
    )


def display_of(position: Position, seat: int | None) -> Display:
    game = position.game
    return in_time(game.name, partial(game.display, position.state, position.view(seat)))
