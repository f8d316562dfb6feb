"""Draws login slips, ten to a page. Lengths are in millimetres."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

import segno

from pbem.drawing import Ink, Line, Point, Polygon, Shape, moved
from pbem.drawing.page import AREA, CUT
from pbem.drawing.pdf import POINTS, Document
from pbem.printing.fonts import Font, lettering
from pbem.printing.slips import Slip

_ACROSS, _DOWN = 2, 5
_WIDTH, _HEIGHT = AREA[0] / _ACROSS, AREA[1] / _DOWN
_MARGIN, _CODE = 5, 28
_NAME_SIZE = 6


def draw_slips(recipe: Mapping[str, Any]) -> bytes:
    document = Document("Login slips", recipe["paper"])
    site, address = recipe["site"], recipe["address"]
    for number, slip in enumerate(recipe["slips"]):
        row, column = divmod(number % (_ACROSS * _DOWN), _ACROSS)
        if not (row or column):
            document.begin("Login slips", "Cut along the lines. Each slip is for one person only.")
        corner = column * _WIDTH, row * _HEIGHT
        outline = Polygon(
            [(0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)], None, Ink.GREY, CUT
        )
        code = _qr_code(_login_link(site, slip)) if site else []
        at_right = moved(code, (_WIDTH - _MARGIN - _CODE, 15), _CODE)
        document.draw(moved([outline, *at_right], corner))
        _write_slip(document, corner, slip, site or (address and f"By mail: {address}"))
    return bytes(document.output())


def _login_link(site: str, slip: Slip) -> str:
    """A browser does not send what follows #, so the password is in no log. A script posts it."""
    _, userid, password = slip
    return f"{site}/login#{urlencode({'userid': userid, 'password': password})}"


def _qr_code(text: str) -> list[Shape]:
    """In a square of side 1. Each run of dark modules in a row is one stroke."""
    rows, shapes = segno.make_qr(text, error="m").matrix, list[Shape]()
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            start, x = x, x + len(list(run))
            if is_dark:  # a little too wide, or a hairline would show between rows
                shapes.append(Line([(start, y + 0.5), (x, y + 0.5)], Ink.BLACK, 1.03))
    return moved(shapes, (0, 0), 1 / len(rows))


def _write_slip(document: Document, corner: Point, slip: Slip, where: str) -> None:
    name, userid, password = slip
    left, top = document.origin[0] + corner[0] + _MARGIN, document.origin[1] + corner[1]
    for y, caption, value in ((18.5, "Userid", userid), (30, "Password", password)):
        document.use_type(3)
        document.text(left, top + y, caption)
        document.use_type(5.5, "B", "Courier")
        document.text(left, top + y + 5, value)
    document.use_type(3.4)
    _shrink_to_fit(document, where, _WIDTH - 2 * _MARGIN)
    document.text(left, top + _HEIGHT - 3, where)
    _write_name(document, (left, top + 3), name)


def _write_name(document: Document, at: Point, name: str) -> None:
    """Shaped, so that Arabic joins up and runs from right to left."""
    text, fonts, is_respelt = lettering(name)
    family, *others = [_family(document, font) for font in fonts] or ["Helvetica"]
    room = (_WIDTH - 2 * _MARGIN) / (2 if is_respelt else 1)
    document.use_type(_NAME_SIZE, family=family)
    document.set_fallback_fonts(others)
    document.set_text_shaping(bool(fonts))
    _shrink_to_fit(document, text, room)
    document.set_xy(*at)
    document.cell(room, 9, text)
    document.set_text_shaping(False)
    if is_respelt:
        x, y = at[0] - document.origin[0] + room, at[1] - document.origin[1] + 8
        document.draw([Line([(x + 2, y), (x + room, y)], Ink.GREY, CUT)])


def _family(document: Document, font: Font) -> str:
    family = f"{font.file}#{font.number}".lower()
    if family not in document.fonts:
        document.add_font(family, fname=font.file, collection_font_number=font.number)
    return family


def _shrink_to_fit(document: Document, text: str, room: float) -> None:
    if (width := document.get_string_width(text)) > room:
        document.set_font_size(document.font_size * POINTS * room / width)
