"""A Scene as JSON values, for a picture that waits to be mailed. Its targets are left out."""

from typing import Any

from pbem.drawing.scene import (
    Annotation,
    Coordinate,
    Disc,
    Label,
    Line,
    Plate,
    Polygon,
    Scene,
    Shape,
)
from pbem.drawing.stencil import Stencil, Traced

_SHAPES: dict[str, type[Shape]] = {
    kind.__name__: kind for kind in (Polygon, Plate, Disc, Line, Label, Coordinate, Annotation)
}


def pack_scene(scene: Scene) -> list[Any]:
    """Its shapes, its printed scale, and then the points of each stencil."""
    stencils: dict[Stencil, int] = {}

    def packed(field: object) -> object:
        if not isinstance(field, Traced):
            return field
        number = stencils.setdefault(field.stencil, len(stencils))
        return {"stencil": number, "origin": field.origin, "scale": field.scale}

    shapes = [[type(shape).__name__, *map(packed, shape)] for shape in scene.shapes]
    return [shapes, scene.millimetres, *(stencil.points for stencil in stencils)]


def unpack_scene(packed: list[Any]) -> Scene:
    shapes, millimetres, *outlines = packed
    stencils = [Stencil((x, y) for x, y in points) for points in outlines]

    def unpacked(field: Any) -> Any:
        if not isinstance(field, dict):
            return field
        return Traced(stencils[field["stencil"]], tuple(field["origin"]), field["scale"])

    return Scene([_SHAPES[kind](*map(unpacked, rest)) for kind, *rest in shapes], (), millimetres)
