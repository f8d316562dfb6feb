"""Smooth-edged masks of single shapes, in pixels. Pillow draws each large, and then reduces it."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from pbem.drawing.stencil import Point, Stencil

FINE = 4  # dots to a pixel, each way, before a mask is reduced
_FINE_TYPE = 2  # type has smooth edges already
_THINNEST = 2  # dots
_THICK = 5  # dots; Pillow's own lines have gaps at their joints, which show from this width
_GENTLE = math.cos(math.radians(30))  # a sharper joint is rounded


class Mask(NamedTuple):
    image: Image.Image
    left: int  # from the pixel that holds the shape's origin
    top: int


# Where in its pixel a shape's origin lies, in dots.
Phase = tuple[int, int]


def filled(stencil: Stencil, scale: float, phase: Phase) -> Mask:
    sheet = _Sheet(stencil, scale, phase, 0)
    sheet.draw.polygon(sheet.points, 255)
    return sheet.reduced()


def stroked(stencil: Stencil, scale: float, phase: Phase, dots: int, closed: bool) -> Mask:
    dots = max(dots, _THINNEST)
    sheet = _Sheet(stencil, scale, phase, dots / 2)
    points = [*sheet.points, sheet.points[0]] if closed else sheet.points
    if dots < _THICK:
        sheet.draw.line(points, 255, dots)
    else:
        # Pillow fills the dots on a shape's edge too, which adds half a dot on each side.
        _thick_line(sheet.draw, points, dots / 2 - 0.5, closed)
    return sheet.reduced()


def disc(radius: float, phase: Phase, rim: int | None) -> Mask:
    """The whole disc, or only a rim of so many dots within it."""
    sheet = _Sheet(Stencil([(0, 0)]), 1, phase, radius * FINE)
    (x, y), reach = sheet.points[0], max(0, radius * FINE - 0.5)
    box = x - reach, y - reach, x + reach, y + reach
    if rim is None:
        sheet.draw.ellipse(box, 255)
    else:
        sheet.draw.ellipse(box, None, 255, max(rim, _THINNEST))
    return sheet.reduced()


def label(text: str, size: float) -> Mask:
    font = _font(max(1, round(size * _FINE_TYPE)))
    box = [edge / _FINE_TYPE for edge in font.getbbox(text, anchor="mm")]
    left, top = math.floor(box[0]), math.floor(box[1])
    width, height = math.ceil(box[2]) - left + 1, math.ceil(box[3]) - top + 1
    image = Image.new("L", (width * _FINE_TYPE, height * _FINE_TYPE))
    ImageDraw.Draw(image).text((-left * _FINE_TYPE, -top * _FINE_TYPE), text, 255, font, "mm")
    return Mask(image.reduce(_FINE_TYPE), left, top)


@lru_cache(maxsize=32)
def _font(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(pixels)


class _Sheet:
    """A blank image with room for a stencil and a margin of dots, and the points on it."""

    def __init__(self, stencil: Stencil, scale: float, phase: Phase, margin: float) -> None:
        left, top, right, bottom = (edge * scale for edge in stencil.bounds)
        spare = 1 + math.ceil(margin / FINE)
        self._left, self._top = math.floor(left) - spare, math.floor(top) - spare
        width, height = math.ceil(right) + spare - self._left, math.ceil(bottom) + spare - self._top
        self._image = Image.new("L", (width * FINE, height * FINE))
        self.draw = ImageDraw.Draw(self._image)
        dx, dy, dots = phase[0] - self._left * FINE, phase[1] - self._top * FINE, scale * FINE
        self.points = [(x * dots + dx, y * dots + dy) for x, y in stencil.points]

    def reduced(self) -> Mask:
        return Mask(self._image.reduce(FINE), self._left, self._top)


def _thick_line(draw: ImageDraw.ImageDraw, points: list[Point], reach: float, closed: bool) -> None:
    """A four-sided patch for each step. At a gentle joint two patches share an edge."""
    steps = [(a, b) for a, b in pairwise(points) if math.dist(a, b) > 0.01]
    if not steps:
        return
    normals = [_unit(a[1] - b[1], b[0] - a[0]) for a, b in steps]
    starts, ends = normals.copy(), normals.copy()
    for after in range(0 if closed else 1, len(steps)):
        (ax, ay), (bx, by) = normals[after - 1], normals[after]
        if (cosine := ax * bx + ay * by) > _GENTLE:
            ends[after - 1] = starts[after] = (ax + bx) / (1 + cosine), (ay + by) / (1 + cosine)
        else:
            x, y = steps[after][0]
            draw.ellipse((x - reach, y - reach, x + reach, y + reach), 255)
    if not closed:
        # Cut square to the curve, not to its last chord, so that it meets the next tile's.
        starts[0], ends[-1] = _mirrored(ends[0], normals[0]), _mirrored(starts[-1], normals[-1])
    for (a, b), start, end in zip(steps, starts, ends, strict=True):
        draw.polygon([*_either_side(a, start, reach), *_either_side(b, end, -reach)], 255)


def _unit(x: float, y: float) -> Point:
    length = math.hypot(x, y)
    return x / length, y / length


def _mirrored(mitre: Point, normal: Point) -> Point:
    return 2 * normal[0] - mitre[0], 2 * normal[1] - mitre[1]


def _either_side(point: Point, direction: Point, reach: float) -> list[Point]:
    (x, y), dx, dy = point, direction[0] * reach, direction[1] * reach
    return [(x + dx, y + dy), (x - dx, y - dy)]
