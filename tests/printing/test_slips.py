"""Login slips, read back from the PDF."""

import pytest
import zxingcpp

from pbem.club.groups.class_list import read_class_list
from pbem.club.groups.columns import Choices
from pbem.club.groups.spreadsheet import read_sheets
from pbem.printing import fonts, to_pdf
from pbem.printing.slips import font_warnings, slips_printout
from pbem.settings import Settings
from tests.groups.classes import CLASS_LIST
from tests.harness import missing
from tests.printing.reading import read_pdf, rendered

SITE = "https://games.example.org"
_ROWS = read_sheets(CLASS_LIST.read_bytes())[""]
NAMES = [pupil.name for pupil in read_class_list(_ROWS, Choices()).pupils]


def slips_of(*names):
    return [(name, f"user{n}", f"word{n}") for n, name in enumerate(names)]


def pdf_of(slips, paper="a4", site=SITE):
    return to_pdf(slips_printout("", slips, Settings(public_url=site), paper))


@pytest.fixture
def fonts_for_the_class():
    for name in NAMES:
        if fonts.lettering(name).is_respelt:
            missing(f"fontconfig and a font for {name}")


def texts_by_slip(pdf):
    for page in read_pdf(pdf):
        for frame in (path for path in page.paths if path.is_closed):
            (x, y), (width, height) = frame.centre, frame.size
            yield [
                text
                for text, at in page.labels
                if abs(at[0] - x) < width / 2 and abs(at[1] - y) < height / 2
            ]


def test_each_slip_has_its_own_name_in_its_own_script_and_its_login(fonts_for_the_class):
    slips = slips_of(*NAMES)
    assert not font_warnings(slips)
    for (name, userid, password), texts in zip(slips, texts_by_slip(pdf_of(slips)), strict=True):
        assert texts[:5] == ["Userid", userid, "Password", password, SITE]
        # Shaping reorders letters, and adds glyphs that stand for none.
        assert {c for c in "".join(texts[5:]) if c > " "} == set(name) - {" "}


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_each_qr_code_has_the_site_and_its_own_login(paper, size):
    pdf = pdf_of(slips_of(*["Ann Lee"] * 10), paper)
    assert [page.size for page in read_pdf(pdf)] == [pytest.approx(size, abs=0.02)]
    links = [f"{SITE}/login#userid=user{n}&password=word{n}" for n in range(10)]
    assert sorted(code.text for code in zxingcpp.read_barcodes(rendered(pdf))) == links


def test_a_long_name_stays_on_its_slip():
    [page] = read_pdf(pdf_of(slips_of("W" * 100), site=f"{SITE}/{'w' * 70}"))
    assert max(right for _, top, right, _ in page.bounds if top > 35) < 105.5


def test_with_no_fonts_a_name_is_respelt_and_the_teacher_is_told(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(fonts, "installed_fonts", fonts.installed_fonts.__wrapped__)
    slips = slips_of("Zoë Müller", "Даша Иванова")
    assert [texts[-1] for texts in texts_by_slip(pdf_of(slips))] == ["Zoë Müller", "Dasha Ivanova"]
    [warning] = font_warnings(slips)
    assert "names of: user1." in warning
    assert "fonts-noto-core" in warning
