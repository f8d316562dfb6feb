"""Scenes as SVG for pages. The style sheet gives them their table, light or dark."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape

from markupsafe import Markup

from pbem.club.model.position import Position
from pbem.drawing import Disc, Ink, Label, Polygon, Scene, Shape
from pbem.drawing.stencil import Bounds, bounds_of
from pbem.drawing.svg import elements, listed
from pbem.drawing.time_limit import in_time
from pbem.games import Display, Spot, Steps

_TARGET_PIXELS = 41
_TYPE_PIXELS = 12
_USUAL_PIXELS, _MOST_PIXELS = 360, 8000
_SPOTS_ACROSS = 6  # a board of a tile or two is not blown up to fill the page


def _svg(frame: Bounds, inside: str, attributes: str) -> Markup:
    box = " ".join(f"{value:.3f}" for value in frame)
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" stroke-linejoin="round"'
        f' text-anchor="middle" {attributes}>{inside}</svg>'
    )


def _drawn(shapes: Sequence[Shape]) -> str:
    """Type that lies on the bare table is set apart, to be light where the table is dark."""
    kept, bare, grounds = list[Shape](), list[Shape](), list[Bounds]()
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
        (bare if is_bare else kept).append(shape)
    return f'{"".join(elements(kept))}<g class="bare">{"".join(elements(bare))}</g>'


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


def picture(shapes: Sequence[Shape]) -> Markup:
    """A tile, or a figure beside text that says the same."""
    return _svg(Scene(shapes).frame(), _drawn(shapes), 'class="picture" aria-hidden="true"')


def thumbnail(scene: Scene) -> Markup:
    """A file of its own, too small for type."""
    shapes = [shape for shape in scene.shapes if not isinstance(shape, Label)]
    return _svg(_with_room(Scene(shapes).frame(), shapes), "".join(elements(shapes)), "")


def _with_room(frame: Bounds, shapes: Sequence[Shape]) -> Bounds:
    areas = [_bounds(shape) for shape in shapes if isinstance(shape, Polygon)]
    sizes = sorted(min(right - left, bottom - top) for left, top, right, bottom in areas)
    least = _SPOTS_ACROSS * sizes[len(sizes) // 2] if sizes else 0
    left, top, width, height = frame
    if (more := least - max(width, height)) <= 0:
        return frame
    return left - more / 2, top - more / 2, width + more, height + more


def board(scene: Scene, spots: Sequence[Spot], link: Callable[[Steps], str]) -> Markup:
    """Each spot is a link. The width and height are those of the board when it is zoomed."""
    frame = Scene([*scene.shapes, *map(_area, spots)]).frame()
    _, _, width, height = frame = _with_room(frame, scene.shapes)
    sizes = [shape.size for shape in scene.shapes if isinstance(shape, Label)]
    scale = max(_USUAL_PIXELS / max(width, height), _TYPE_PIXELS / min(sizes) if sizes else 0)
    if spots:
        scale = _TARGET_PIXELS / min(map(_breadth, spots))
    scale = min(scale, _MOST_PIXELS / max(width, height))
    links = "".join(_link(spot, link(spot.steps)) for spot in spots)
    return _svg(
        frame,
        f'<g aria-hidden="true">{_drawn(scene.shapes)}</g>{links}',
        f'class="picture" width="{width * scale:.0f}" height="{height * scale:.0f}"',
    )


def _link(spot: Spot, address: str) -> str:
    (x, y), name = spot.centre, escape(spot.name)
    area = (
        f'<polygon points="{listed(spot.outline)}"/>'
        if spot.outline
        else f'<circle cx="{x:.3f}" cy="{y:.3f}" r="{spot.radius:.3f}"/>'
    )
    mark = ' id="chosen" aria-current="true"' if spot.is_chosen else ""
    return (
        f'<a class="spot" href="{escape(address)}" aria-label="Choose {name}"{mark}'
        f' data-step="spot {name}">{area}</a>'
    )


def display_of(position: Position, seat: int | None) -> Display:
    game = position.game
    return in_time(game.name, partial(game.display, position.state, position.view(seat)))
