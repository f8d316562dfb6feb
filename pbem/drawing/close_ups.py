"""Enlarged parts of a picture whose coordinates cannot be read when it is shrunk to a phone."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pbem.drawing.scene import (
    PHONE_TYPE,
    Annotation,
    Coordinate,
    Label,
    Point,
    Scene,
    Shape,
    extent,
    moved,
)
from pbem.drawing.stencil import Bounds

_SMALLEST_TYPE = 11 / 359  # pixels: a browser's margins leave 359 of a screen's 375
_CONTEXT = 2.5  # how much of the board shows round a coordinate, in heights of its type
# A close-up's least width and its greatest height, by the greatest width that can be read.
_NARROWEST, _TALLEST = 0.75, 1.2
_CLOSE_UP_PIXELS = 450
_MOST_CLOSE_UPS = 16


class CloseUp(NamedTuple):
    scene: Scene
    place: Point  # of its middle, from 0 to 1 across and down the board


def close_ups(scene: Scene) -> list[CloseUp] | None:
    """Parts that show each coordinate that is too small in the whole. None if it takes too many."""
    names = [s for s in scene.shapes if isinstance(s, Coordinate) and not isinstance(s, Annotation)]
    least = scene.frame()[2] * _SMALLEST_TYPE if names else 0
    small = [name for name in names if name.size < least]
    if not small:
        return []
    size = min(name.size for name in small)
    width, context = size / PHONE_TYPE, size * _CONTEXT
    board, windows = _bounds(names), []
    for column in _groups(small, 0, width - 2 * context):
        for group in _groups(column, 1, _TALLEST * width - 2 * context):
            left, top, right, bottom = _bounds(group)
            across = max(right - left + 2 * context, _NARROWEST * width)
            # As much as can be of the board, and not of the paper beside it.
            left = min((left + right - across) / 2, board[2] + context - across)
            left = max(left, board[0] - context)
            windows.append((left, top - context, left + across, bottom + context))
    if len(windows) > _MOST_CLOSE_UPS:
        return None
    extents = [extent(shape) for shape in scene.shapes]
    return [
        CloseUp(_cut(scene.shapes, extents, window), _place(window, board)) for window in windows
    ]


def _groups(names: Sequence[Coordinate], axis: int, most: float) -> list[list[Coordinate]]:
    """Bands of equal size along one axis, as few as keep each within `most`."""
    places = [name.centre[axis] for name in names]
    first, span = min(places), max(places) - min(places)
    count = max(1, math.ceil(span / most))
    bands: list[list[Coordinate]] = [[] for _ in range(count)]
    for name, place in zip(names, places, strict=True):
        bands[min(int((place - first) / (span or 1) * count), count - 1)].append(name)
    return [band for band in bands if band]


def _bounds(names: Sequence[Coordinate]) -> Bounds:
    xs, ys = zip(*(name.centre for name in names), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _place(window: Bounds, board: Bounds) -> Point:
    def share(axis: int) -> float:
        middle, span = (window[axis] + window[axis + 2]) / 2, board[axis + 2] - board[axis]
        return (middle - board[axis]) / span if span else 0.5

    return share(0), share(1)


def _cut(shapes: Sequence[Shape], extents: Sequence[Bounds], window: Bounds) -> Scene:
    """Without any label that the edge would cut, since half of 113 reads as 13."""
    left, top, right, bottom = window
    kept = []
    for shape, (x0, y0, x1, y1) in zip(shapes, extents, strict=True):
        is_inside = left <= x0 and x1 <= right and top <= y0 and y1 <= bottom
        overlaps = left < x1 and x0 < right and top < y1 and y0 < bottom
        if is_inside or (overlaps and not isinstance(shape, Label)):
            kept.append(shape)
    paper = right - left, bottom - top
    return Scene(moved(kept, (-left, -top)), paper=paper, most_pixels=_CLOSE_UP_PIXELS)
