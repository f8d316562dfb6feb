"""What replies are made of: text blocks, ASCII canvases and Scenes."""

from pbem.drawing.blocks import Attachment, Block, Figure, Prose, Verbatim, table
from pbem.drawing.canvas import Canvas, beside, stacked, with_legend
from pbem.drawing.ink import Ink
from pbem.drawing.legend import LegendPlace, place_under
from pbem.drawing.scene import (
    Annotation,
    Coordinate,
    Disc,
    Label,
    Line,
    Plate,
    Point,
    Polygon,
    Scene,
    Shape,
    Target,
    arc,
    legible_size,
    moved,
    stencilled,
)
from pbem.drawing.stencil import Stencil, Traced

__all__ = [
    "Annotation",
    "Attachment",
    "Block",
    "Canvas",
    "Coordinate",
    "Disc",
    "Figure",
    "Ink",
    "Label",
    "LegendPlace",
    "Line",
    "Plate",
    "Point",
    "Polygon",
    "Prose",
    "Scene",
    "Shape",
    "Stencil",
    "Target",
    "Traced",
    "Verbatim",
    "arc",
    "beside",
    "legible_size",
    "moved",
    "place_under",
    "stacked",
    "stencilled",
    "table",
    "with_legend",
]
