"""Scene to SVG."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from pbem.drawing.ink import Ink
from pbem.drawing.scene import Disc, Label, Line, Point, Polygon, Scene, Shape
from pbem.drawing.sizing import exact_scale
from pbem.drawing.stencil import Stencil, Traced


def to_svg(scene: Scene) -> str:
    left, top, width, height = scene.frame()
    scale, unit = (scene.millimetres, "mm") if scene.millimetres else (0.0, "")
    scale = scale or exact_scale(scene, width, height)
    box = f'x="{left:.3f}" y="{top:.3f}" width="{width:.3f}" height="{height:.3f}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.1f}{unit}"'
            f' height="{height * scale:.1f}{unit}"'
            f' viewBox="{left:.3f} {top:.3f} {width:.3f} {height:.3f}" stroke-linejoin="round"'
            ' font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
            f'<rect {box} fill="{Ink.WHITE if scene.millimetres else Ink.PAPER}"/>',
            *elements(scene.shapes),
            "</svg>\n",
        ]
    )


def elements(shapes: Sequence[Shape]) -> list[str]:
    return [*definitions(shapes), *map(element, shapes)]


def element(shape: Shape) -> str:
    if isinstance(shape, Label):
        # Browsers round tiny type sizes, so the text is set large and scaled down.
        x, y = shape.centre
        return (
            f'<text transform="translate({x:.3f} {y:.3f}) scale({shape.size / 20:.5f})" y="7"'
            f' font-size="20" fill="{shape.ink}">{escape(shape.text)}</text>'
        )
    fill, outline = (None, shape.ink) if isinstance(shape, Line) else (shape.fill, shape.outline)
    paint = f'fill="{fill or "none"}"'
    traced = None if isinstance(shape, Disc) else _traced(shape)
    if outline:
        width = shape.width / traced.scale if traced else shape.width
        paint += f' stroke="{outline}" stroke-width="{width:.3f}"'
    if isinstance(shape, Disc):
        x, y = shape.centre
        return f'<circle cx="{x:.3f}" cy="{y:.3f}" r="{shape.radius:.3f}" {paint}/>'
    if traced:
        (x, y), name = traced.origin, _name(_tag(shape), traced.stencil)
        place = f"translate({x:g} {y:g})"
        if traced.scale != 1:
            place += f" scale({traced.scale:g})"
        return f'<use href="#{name}" transform="{place}" {paint}/>'
    return f'<{_tag(shape)} points="{listed(shape.points)}" {paint}/>'


def definitions(shapes: Sequence[Shape]) -> list[str]:
    """Each stencil, written once."""
    used = dict.fromkeys(
        (_tag(shape), traced.stencil)
        for shape in shapes
        if isinstance(shape, Polygon | Line) and (traced := _traced(shape))
    )
    return [
        f'<defs><{tag} id="{_name(tag, stencil)}" points="{listed(stencil.points)}"/></defs>'
        for tag, stencil in used
    ]


@lru_cache(maxsize=64)
def _name(tag: str, stencil: Stencil) -> str:
    """From its points, since all the pictures on a web page share their names."""
    return f"s{zlib.crc32(f'{tag} {listed(stencil.points)}'.encode()):x}"


def _traced(shape: Polygon | Line) -> Traced | None:
    return shape.points if isinstance(shape.points, Traced) else None


def _tag(shape: Polygon | Line) -> str:
    return "polyline" if isinstance(shape, Line) else "polygon"


def listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
