"""A scene as the PNGs that a mail shows."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.drawing.close_ups import close_ups
from pbem.drawing.render import to_png
from pbem.drawing.scene import Point, Scene
from pbem.drawing.sizing import USUAL_PIXELS


class Picture(NamedTuple):
    png: bytes
    # Each with its place on the board. None if the board is too large even for them.
    close_ups: Sequence[tuple[bytes, Point]] | None

    @property
    def pngs(self) -> list[bytes]:
        return [self.png, *(png for png, _ in self.close_ups or ())]


def rasterise(scene: Scene) -> Picture:
    scene = scene._replace(known_frame=scene.frame())
    parts = close_ups(scene)
    if not parts:
        return Picture(to_png(scene), None if parts is None else [])
    overview = scene._replace(most_pixels=USUAL_PIXELS)
    return Picture(to_png(overview), [(to_png(part.scene), part.place) for part in parts])
