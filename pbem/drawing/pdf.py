"""Scenes and text on the pages of a PDF. Lengths are in millimetres."""

from collections.abc import Iterable

from fpdf import FPDF
from fpdf.enums import StrokeCapStyle, StrokeJoinStyle

from pbem.drawing.ink import Ink
from pbem.drawing.page import AREA, HEADING, PAPERS
from pbem.drawing.scene import Disc, Label, Line, Shape, moved

POINTS = 72 / 25.4  # to the millimetre
_RULER = 50


class Document(FPDF):
    """Every page has the same area to draw in, whatever the paper, under a heading."""

    def __init__(self, title: str, paper: str) -> None:
        super().__init__(format=PAPERS[paper])
        self.set_title(title)
        self.set_lang("en")
        self.core_fonts_encoding = "windows-1252"
        across, down = (PAPERS[paper][0] - AREA[0]) / 2, (PAPERS[paper][1] - AREA[1]) / 2
        self.origin = across, down + HEADING / 3
        self.set_margins(across, self.origin[1])
        self.set_auto_page_break(True, down - HEADING / 3)
        self.c_margin = 0
        self.alias_nb_pages("")  # or {nb} in a text would become the number of pages

    def begin(self, heading: str, note: str = "") -> None:
        self.add_page()
        left, top = self.origin
        self.use_type(5, "B")
        self.text(left, top - HEADING + 4, heading)
        self.use_type(3.2)
        self.text(left, top - HEADING + 9, note)

    def use_type(self, size: float, style: str = "", family: str = "Helvetica") -> None:
        self.set_font(family, style, size * POINTS)
        self.set_text_color(Ink.BLACK)

    def add_ruler(self) -> None:
        """By which to see that a printer has not shrunk the page."""
        y = AREA[1] + 3
        ticks = [Line([(x, y - 1), (x, y + 1)], Ink.BLACK, 0.2) for x in range(0, _RULER + 1, 10)]
        self.draw([Line([(0, y), (_RULER, y)], Ink.BLACK, 0.2), *ticks])
        self.use_type(2.8)
        advice = f"Print at actual size: this line is {_RULER} mm long."
        self.text(self.origin[0] + _RULER + 3, self.origin[1] + y + 1, advice)

    def draw(self, shapes: Iterable[Shape]) -> None:
        """From the top left of the area."""
        style = {
            "stroke_join_style": StrokeJoinStyle.ROUND,
            "stroke_cap_style": StrokeCapStyle.BUTT,
        }
        with self.local_context(**style):
            for shape in moved(shapes, self.origin):
                self._draw_shape(shape)

    def _draw_shape(self, shape: Shape) -> None:
        if isinstance(shape, Label):
            self.use_type(shape.size)
            self.set_text_color(shape.ink)
            text, (x, y) = printable(shape.text), shape.centre
            self.text(x - self.get_string_width(text) / 2, y + 0.35 * shape.size, text)
            return
        fill, outline = (
            (None, shape.ink) if isinstance(shape, Line) else (shape.fill, shape.outline)
        )
        outline = outline if shape.width else None
        if fill:
            self.set_fill_color(fill)
        if outline:
            self.set_draw_color(outline)
            self.set_line_width(shape.width)
        if not (outline or fill):
            return
        style = "DF" if outline and fill else "D" if outline else "F"
        if isinstance(shape, Disc):
            self.circle(*shape.centre, shape.radius, style)
        else:
            self.polyline(list(shape.points), polygon=not isinstance(shape, Line), style=style)


def printable(text: str) -> str:
    """For the fonts that every PDF reader has."""
    return text.encode("windows-1252", "replace").decode("windows-1252")
