"""`sheet` by each door."""

from xml.etree import ElementTree

import pytest
from PIL import Image

from pbem.drawing import Ink
from pbem.drawing.blocks import Printout
from pbem.games import load_game
from pbem.printing import to_pdf
from pbem.printing.sheet_pages import draw_sheet
from tests.harness import program
from tests.printing.reading import read_pdf


def test_the_shell_saves_a_pdf_with_no_fonts(tmp_path):
    file = tmp_path / "brick.pdf"
    words = "brick", "sheet", "-paper=letter", "--pdf", file
    assert program(tmp_path / "home", *words, env={"PATH": ""}).returncode == 0
    assert read_pdf(file.read_bytes())[0].size == pytest.approx((215.9, 279.4), abs=0.02)
    assert "add: --pdf kites.pdf" in program(tmp_path / "home", "kites", "sheet").stdout


def test_the_shell_saves_the_same_pages_as_an_svg_and_the_first_as_a_png(tmp_path):
    pdf, svg, png = (tmp_path / f"sheet.{kind}" for kind in ("pdf", "svg", "png"))
    program(tmp_path / "home", "looptrax", "sheet", "--pdf", pdf, "--svg", svg, "--png", png)
    _, *pages = read_pdf(pdf.read_bytes())
    column = ElementTree.parse(svg).getroot()
    assert (column.get("width"), column.get("height")) == ("210.0mm", f"{297 * len(pages)}.0mm")
    headings = [text.text for text in column.findall("{*}text")][::2]
    assert headings == [page.lines[0] for page in pages]
    for ink in (Ink.RED, Ink.BLUE):
        assert sum(shape.get("stroke") == ink for shape in column) == 144
    with Image.open(png) as page:
        assert page.width / page.height == pytest.approx(210 / 297, abs=0.01)


def test_a_mail_has_the_pdf_attached(empty_club):
    [mail] = empty_club.mail("dave", "kites sheet -size=2")
    [pdf] = mail.parts("application/pdf")
    assert [page.lines[0] for page in read_pdf(pdf)] == ["Kites", "Kites board: the sun of size 2"]
    [mail] = empty_club.mail("dave", "looptrax sheet")
    files = {part.get_filename() for part in mail.message.iter_attachments()}
    assert files == {"looptrax.pdf"}


def test_what_cannot_be_drawn_is_refused_at_once(empty_club):
    for line in (
        "kites sheet -patch=star -size=2",
        "brick sheet -hex -size=5x4",
        "brick sheet -hex -size=20",
        "tsuro sheet -paper=a3",
    ):
        assert empty_club.refusal(line) == "bad_option"


def test_a_game_with_no_sheet_prints_its_help_and_its_start(monkeypatch):
    monkeypatch.setattr(load_game("tsuro"), "sheet", None)
    monkeypatch.setattr("pbem.printing.sheet_pages.draw_sheet", draw_sheet.__wrapped__)
    pages = read_pdf(to_pdf(Printout("", {"game": "tsuro", "paper": "a4", "options": {}})))
    assert "Tom McMurchie" in pages[0].lines[2]
    assert pages[-1].lines[0] == "Tsuro: the start"
    assert len(pages[-1].regular(4)) >= 36
