"""How many pixels a picture gets."""

import math

from pbem.drawing.scene import Label, Scene

USUAL_PIXELS = 640
MOST_PIXELS = 2000
SMALLEST_TYPE_PIXELS = 13
_STEPS_TO_DOUBLE = 8


def exact_scale(scene: Scene, width: float, height: float) -> float:
    """Pixels to a unit: the usual size, or larger where labels could not be read."""
    return min(max(_usual(width, height), _legible(scene)), MOST_PIXELS / max(width, height))


def stepped_scale(scene: Scene, width: float, height: float) -> float:
    """Near the exact scale, but one of a few, so that one picture's masks serve the next."""
    usual, legible = _usual(width, height), _legible(scene)
    if scene.most_pixels:
        usual, legible = (min(scale, scene.most_pixels / width) for scale in (usual, legible))
    step = 2.0 ** math.floor(math.log2(max(usual, legible))) / _STEPS_TO_DOUBLE
    steps = max(round(usual / step), math.ceil(legible / step))
    return min(steps * step, MOST_PIXELS / max(width, height))


def _usual(width: float, height: float) -> float:
    return min(USUAL_PIXELS / width, 1.25 * USUAL_PIXELS / height)


def _legible(scene: Scene) -> float:
    smallest = min((s.size for s in scene.shapes if isinstance(s, Label)), default=None)
    return SMALLEST_TYPE_PIXELS / smallest if smallest else 0
