"""Class lists as people save them."""

import csv
import datetime
import io
import re
import unicodedata
import zipfile

import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from pbem.club.groups.class_list import Pupil, chosen_sheet, read_class_list
from pbem.club.groups.columns import Choices
from pbem.club.groups.spreadsheet import read_sheets
from pbem.errors import Refusal
from pbem.workers.spreadsheets import sheets_of
from tests.groups.classes import CLASS_LIST
from tests.harness import program

THREE = ["Ann Lee", "Zoë Müller", "Ben O'Brien"]


def saved(content):
    if isinstance(content, openpyxl.Workbook):
        content.save(file := io.BytesIO())
        return file.getvalue()
    return content.encode() if isinstance(content, str) else content


def read(content, sheet=None, **choices):
    rows, _ = chosen_sheet(read_sheets(saved(content)), sheet)
    return read_class_list(rows, Choices(**choices))


def edited(book, part, old, new):
    """As another program would have saved it."""
    source, file = zipfile.ZipFile(io.BytesIO(saved(book))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            copy.writestr(name, re.sub(old, new, content) if part in name else content)
    assert file.getvalue() != saved(book)
    return file.getvalue()


def names(class_list):
    return [pupil.name for pupil in class_list.pupils]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë Müller\nBen O'Brien",
        "\ufeffName\r\nAnn Lee\r\n\r\nZoë Müller\r\nBen O'Brien\r\n",
        "First,Last\rAnn,Lee\rZoë,Müller\rBen,O'Brien\r",
        "LAST_NAME_OF_PUPIL;FIRST_NAME_OF_PUPIL;NO\nLee;Ann;01\nMüller;Zoë;02\nO'Brien;Ben;03\n",
        'Student,ID,Quiz 1\n,,Manual\n  Points Possible,,10\n"Lee, Ann",1,9\n"Müller, Zoë",2,7\n'
        '"O\'Brien, Ben",3,\n"Student, Test",4,\n',
        "Forename,Known as,Surname\nAnnabel,Ann,Lee\nZoë,-,Müller\nB.,Ben O'Brien,O'Brien\n",
        'Name,Preferred name\nAnnabel Lee,Ann\nZoë Müller,\n"O\'Brien, Benedict",Ben\n',
        "Vorname;Rufname;Nachname\nAnna Maria;Ann;Lee\nZoë;;Müller\nBen;;O'Brien\n",
        "Name,Status\nAnn Lee,Faol\nZoë Müller,Faol\nBen O'Brien,Faol\n",
        "Class 7B\n\n1. Ann Lee\n2. Zoë Müller\n3. Ben O'Brien\n",
        "Spring 2031\nAnn  Lee \nZoe\u0308 Mu\u0308ller\nBen\u00a0O'Brien\n-----\nTotal: 3\n",
        "Tigers;;\n;;\nNr;Name;Vorname\n1;Lee;Ann\n2;Müller;Zoë\n3;O'Brien;Ben\n4;;\n",
        "SURNAME\tForename\tForm\nLee\tAnn\t7B\nMüller\tZoë\t7B\nO'Brien\tBen\t7B\n",
        'sep=;\n"Pupil";"Born"\n"Ann Lee";1.2.2014\n"Zoë\nMüller";\n"Ben O\'Brien";\n',
        "Full name,First name\nAnn Lee,Ann\nZoë Müller,Zoë\nBen O'Brien,Ben\n",
        "Name\nAnn Lee\nZoë Müller\nName\nBen O'Brien\nPage 2\n",
        "1,Ann Lee,12\n2,Zoë Müller,11\n3,Ben O'Brien,12\n",
    ],
)
def test_each_way_of_saving_gives_the_same_names(text):
    assert names(read(text)) == THREE


@pytest.mark.parametrize(
    "listed",
    [
        ["Ann Lee", "Sum Yee Chan", "Nimi", "Ben Player", "Nev", "Sam 2", "Null"],
        ["مهدی علی\u200cزاده", "प्रिया शर्मा", "王小明", "ʻAulani Kaʻeo", "'t Hart"],
    ],
)
def test_no_name_is_lost_or_changed(listed):
    assert names(read("\n".join(listed))) == listed


def test_a_surname_is_not_taken_for_a_heading():
    assert names(read("1,Ann,Lee\n2,Jo,Child\n3,Al,Player\n")) == [
        "Ann Lee",
        "Jo Child",
        "Al Player",
    ]


def test_a_surname_before_a_comma_goes_last():
    for text in ('Name\n"Lee, Ann"\n', "Name\nLee, Ann\n", "Name;Email\nLee, Ann;\n"):
        assert names(read(text)) == ["Ann Lee"]
    assert names(read("Name\nAl Lee, Jr.\n")) == ["Al Lee, Jr."]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_east_asian_family_name_comes_first(form):
    text = unicodedata.normalize(form, "First name,Last name\n민준,김\n小明,王\nMei,王\n")
    assert names(read(text)) == ["김 민준", "王 小明", "Mei 王"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,E-mail\nAnn Lee,ann@example.org\nBen Roe,n/a\n",
        "Ann Lee <ann@example.org>\nBen Roe\n",
        "ann@example.org;Ann;Lee\n;Ben;Roe\n",
        "Name,Address,Email\nAnn Lee,1 High St,mailto:ann@example.org\nBen Roe,2 Low St,\n",
    ],
)
def test_addresses_are_optional(text):
    found = [(pupil.name, pupil.addresses) for pupil in read(text).pupils]
    assert found == [("Ann Lee", ["ann@example.org"]), ("Ben Roe", [])]


def test_what_is_left_out_is_told():
    found = read("Tigers\nName,Parent's email\nAnn Lee,mum@example.org\nTotal,1\n")
    assert found.pupils == [Pupil(3, "Ann Lee", [])]
    assert "rows 1 and 4" in found.notes[0]
    assert "column 2" in found.notes[1]


def test_a_workbook_reads_as_its_csv_does():
    header, *rows = csv.reader(CLASS_LIST.read_text("utf-8").splitlines())
    typed = [[None, *row[:3], datetime.date.fromisoformat(row[3])] for row in rows]
    book = workbook(Notes=[["Bring scissors"]], Pupils=[["7B"], [], [None, *header], *typed])
    from_text, from_book = read(CLASS_LIST.read_bytes()).pupils, read(book).pupils
    assert len(from_text) == 20
    assert from_book == [pupil._replace(row=pupil.row + 2) for pupil in from_text]


def test_of_two_lists_in_a_workbook_the_teacher_must_choose():
    book = workbook(Tigers=[["Name"], ["Ann Lee"]], Lions=[["Name"], ["Ben Roe"]])
    with pytest.raises(Refusal, match=r"--sheet.*Tigers or Lions"):
        read(book)
    assert names(read(book, "lions")) == ["Ben Roe"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name\nZoë Müller\n".encode("cp1252"), 'not UTF-8.*save it as "CSV UTF-8"'),
        ("Name\nAnn Lee\n".encode("utf-16"), "not UTF-8"),
        ("Name\nAnn Lee\n".encode("utf-16-le"), "not UTF-8"),
        ("Name\nAnn Lee\nZoÃ« Roe\n", "Row 3 .* garbled"),
        ("Name\nAnn Lee\n?? ???\n", "Row 3 .* lost"),
        ("Name,Email\nAnn,ann@\n\nBen,ben at home\n", "Row 2 has an address.*\nRow 4 has an ad"),
        ("Name,Email\nAnn Lee,\n,ben@example.org\n", "Row 3 has no name"),
        ("Name,Email\nLee, Ann,ann@example.org\n", "Row 2 has more cells"),
        ('Name\n"Ann Lee\nBen Roe\n', 'Row 2 has a " that is not closed'),
        ("Name\n#REF!\n", "Row 2 has a formula or an error"),
        ("Name\n\x1b[32mAnn\n", "Row 2 has a control character"),
        (f"Name\n{'a' * 101}\n", "Row 2 has a name of over 100"),
        ("Name,Email\n", "no names"),
        ("", "empty"),
        pytest.param("Ann Lee\n" * 501, "over 500 names", id="long"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"%PDF-1.7", "is a document"),
        (workbook(Sheet=[["Name"], ["=B2&C2"]]), "Row 2 has a formula"),
    ],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("text", "flag", "choices"),
    [
        ("Ann,Lee\nBen,Roe\n", "--no-heading", {"has_heading": False}),
        ("Ism;Familiya\nAnn;Lee\nBen;Roe\n", "--heading", {"names": ["ism", "Familiya"]}),
        ("Jina\nAnn Lee\nBen Roe\n", "--heading", {"has_heading": True, "names": ["1"]}),
        ("Jina kamili\nAnn Lee\nBen Roe\n", "--heading", {"has_heading": True, "names": ["1"]}),
        ("Vardas,Pavardė,Email\nAnn,Lee,\nBen,Roe,\n", "--names", {"names": ["1", "2"]}),
        ("Vorname;Zuname\nAnn;Lee\nBen;Roe\n", "--names", {"names": ["1", "2"]}),
        ("1,Ann Lee,Enrolled\n2,Ben Roe,Pending\n", "--names", {"names": ["2"]}),
        ("1,Lee,Ann,Tigers\n2,Roe,Ben,Lions\n", "--names", {"names": ["3", "2"]}),
        ("1,Ann Lee,7B\n2,Ben Roe,7B\n", "--names", {"names": ["2"]}),
        ("Name,Name\nAnn,Lee\nBen,Roe\n", "--names", {"names": ["1", "2"]}),
        ("Name,Role\nAnn Lee,pupil\nEva Holm,mwalimu\nBen Roe,\n", "--rows", {"rows": {2, 4}}),
        ("Name,Status\nAnn Lee,A\nBen Roe,A\nPer Lind,W\n", "--rows", {"rows": {2, 3}}),
        ("Name,Exit date\nAnn Lee,\nBen Roe,\nPer Lind,1.2.2030\n", "--rows", {"rows": {2, 3}}),
        ("Student,ID\nMögliche Punkte,\nAnn Lee,1\nBen Roe,2\n", "--rows", {"rows": {3, 4}}),
    ],
)
def test_a_doubt_imports_nobody_until_it_is_settled(text, flag, choices):
    with pytest.raises(Refusal, match=flag):
        read(text)
    assert names(read(text, **choices)) == ["Ann Lee", "Ben Roe"]


FIVE = ["Ann Lee", "Ben Roe", "Cai Wu", "Dev Rao", "Eva Holm"]


@pytest.mark.parametrize(
    "heading",
    [
        *("Talaba Ismi", "Nama Siswa", "Oppilaan Nimi", "Öğrencinin Adı", "Jina La Mwanafunzi"),
        *("Ime Učenika", "Tên Học Sinh", "Όνομα Μαθητή", "Імя Учня", "שם התלמיד"),
        *("Numele Elevului", "Pangalan Ng Mag-aaral", "Talaba Familiyasi", "Amagama Abafundi"),
        *("Aaa Bbb", "Ainmneacha Daltaí", "Attendance Sheet", "Blue Team", "Apelyido, Ngalan"),
        *("Mark Sheet", "Max Points", "Poppy Room", "Rosa Completa", "Dan Tjedna"),
        *(
            "Mrs Anna Smith",
            "Gruppe Marie",
            "1. osztály",
            "* Obligatoriu",
            "Kontakt eva@example.org",
        ),
    ],
)
def test_a_heading_that_looks_like_a_whole_name_is_asked_about(heading):
    with pytest.raises(Refusal, match="--heading"):
        read(f"{heading}\nAnn Lee\nBen Roe")
    assert names(read(f"{heading}\nAnn Lee", has_heading=True, names=["1"])) == ["Ann Lee"]


@given(st.from_regex(r"[A-Z][a-z]{2,9}q [A-Z][a-z]{1,9}", fullmatch=True))
def test_no_first_row_in_unknown_words_becomes_a_pupil(heading):
    with pytest.raises(Refusal, match="--heading or --no-heading"):
        read("\n".join([heading, *sorted(FIVE, key=len)]))


@pytest.mark.parametrize(
    "first",
    ["Ann Lee", '"Müller, Zoë"', "Jean-Luc Roy", "JOSÉ Díaz", "Nguyễn Văn An", "Иван Петров"],
)
def test_a_list_that_opens_with_a_common_name_needs_no_flag(first):
    assert len(read(f"{first}\nTamsin Ife Okafor").pupils) == 2


def test_a_first_row_that_breaks_the_order_or_the_style_is_asked_about():
    unknown = ("Xyz Abc", FIVE), ("ABC XYZ", FIVE[::-1]), ("Абв Где", FIVE[::-1])
    for heading, pupils in (*unknown, ("Mary Zane", FIVE), ("MARY ZANE", FIVE[::-1])):
        with pytest.raises(Refusal, match="--heading"):
            read("\n".join([heading, *pupils]))
    for pupils in (["Abe Fox", *FIVE], ["Zoë Müller", *FIVE[3:], *FIVE[:3]]):
        assert names(read("\n".join(pupils))) == pupils


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Name\nNom\nAnn Lee\nBen Roe", "row 2"),
        ("Name,Surname\nNimi,Sukunimi\nAnn,Lee", "row 2"),
        ("Name,Surname\nIsm,Familiya\n" + "\n".join(FIVE).replace(" ", ","), "row 2"),
        ("Nr,Name\nEil.,Vardas Pavardė\n1,Ann Lee\n2,Ben Roe", "row 2"),
        ("Pupils\nVardas Pavardė\nAnn Lee\nBen Roe", "row 2"),
        ("Pupils\nVardas,Pavardė\nAnn,Lee\nBen,Roe", "row 2"),
        ("Name\nTytöt\nAnn Lee\nEva Holm\nPojat\nBen Roe", "rows 2 and 5"),
        ("Ann Lee\nBen Roe\nGroup B\nCai Wu", "row 3"),
        ("First name,Surname\nEnw cyntaf,Cyfenw\nRhys,Jones\nCerys,Evans", "row 2"),
        ("Name\nRed Table\nAnn Lee\nBlue Table\nBen Roe", "rows 2 and 4"),
        ("Ann Lee\nBen Roe\nEva Holm\n\nLate Joiners\nCai Wu", "row 5"),
        ("1. Ann Lee\n2. Ben Roe\nLate Joiners\n3. Cai Wu", "row 3"),
        ("Name\nMrs Taylor\nAnn Lee\nBen Roe (left)", "rows 2 and 4"),
        ("Nom;Prénom;Profil\nLee;Ann;Élève\nRoy;Eva;Enseignant\nLee;Marc;Parent", "rows 3 and 4"),
        ("Name,Notes\nAnn Lee,\nBen Roe,Left school", "row 3"),
        ("Emma Wilson 7B\nAnn Lee\nBen Roe", "row 1"),
        ("Ava List\nAnn Lee\nBen Roe", "row 1"),
    ],
)
def test_a_row_that_may_be_no_childs_is_asked_about_and_either_answer_works(text, doubtful):
    with pytest.raises(Refusal, match=f"takes in {doubtful} ") as refusal:
        read(text)
    yes, no = (
        {pupil.row for pupil in read(text, rows=rows_in(ranges)).pupils}
        for ranges in re.findall(r"--rows (\S+)", refusal.value.message)
    )
    assert no < yes
    assert yes - no == set(map(int, re.findall(r"\d+", doubtful)))


def rows_in(ranges):
    ends = [[*map(int, each.split("-"))] for each in ranges.split(",")]
    return {number for each in ends for number in range(each[0], each[-1] + 1)}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("school", ["Anne Frank Gymnasium", "Victoria Park Primary"])
def test_a_school_with_a_persons_name_is_asked_about(school, gap):
    with pytest.raises(Refusal, match="--heading"):
        read(f"{school}{gap}Ann Lee\nBen Roe")
    assert len(read(f"{school}{gap}Ann Lee\nBen Roe", has_heading=True).pupils) == 2


@pytest.mark.parametrize("text", ["Emma\nNoah\nAva", "DUPONT Marie\nPETIT Hugo\nROY Maëlys"])
def test_given_names_alone_or_last_need_no_flag(text):
    assert names(read(text)) == text.split("\n")


def test_a_particle_stays_in_a_name_and_same_is_no_name():
    text = "Achternaam;Tussenvoegsel;Voornaam;Roepnaam\nBerg;van der;Daan;same\nVisser;;Sanne;San"
    assert names(read(text)) == ["Daan van der Berg", "San Visser"]


def test_a_second_column_of_children_is_not_left_out_in_silence():
    found = read("No,Name,No,Name\n1,Ann Lee,3,Eva Holm\n2,Ben Roe,4,Dev Rao", names=["2"])
    assert found.notes == ["Column 4 has names too, and was left out."]


def test_the_shell_takes_the_flags_that_it_names(club, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Familiya;Ism;Pochta\nLee;Ann;ann@example.org\nHolm;Eva;\nRoe;Ben;\n")
    words = "admin", "import", file, "--group", "7b", "--dry-run"
    assert "--heading" in program(club.path, *words).stderr
    flags = "--heading", "--names", "2,1", "--addresses", "3", "--rows", "2,4-9"
    told = program(club.path, *words, *flags).stdout
    assert re.search(r"ann@example.org +Ann Lee\n.*Ben Roe\n", told)
    assert "Eva" not in told


def test_staff_families_and_leavers_are_left_out_and_told():
    found = read(
        "sourcedId,status,role,givenName,familyName\n1,active,student,Ann,Lee\n"
        "2,tobedeleted,student,Per,Lind\n3,active,Teacher,Eva,Holm\n4,,guardian,Jo,Lee\n"
    )
    assert names(found) == ["Ann Lee"]
    assert re.search("has left: row 3.*teacher.*row 4.*guardian: row 5", " ".join(found.notes))


@pytest.mark.parametrize("heading", ["Password", "Parol"])
def test_passwords_are_not_addresses(heading):
    found = read(f"First name,Last name,{heading}\nAnn,Lee,S@fe123\n")
    assert found == ([Pupil(2, "Ann Lee", [])], [])


def test_a_preferred_name_makes_no_second_account(club, tmp_path):
    for text in ("Name\nAnnabel Lee\n", "Name,Preferred name\nAnnabel Lee,Ann\n"):
        (tmp_path / "list.csv").write_text(text)
        told = program(club.path, "admin", "import", tmp_path / "list.csv", "--group", "7b").stdout
    assert "Added 0" in told
    assert "new name" in told


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        (
            "",
            rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            rb"purl.oclc.org/ooxml/\1",
        ),
        ("styles", rb"<fill>.*?</fill>", b"<fill/>"),
        ("", b"Ann Lee", b"Ann_x000D_\nLee_x000D_"),
    ],
)
def test_workbooks_from_other_programs(part, old, new):
    book = workbook(Sheet=[["Name"], *([name] for name in THREE)])
    assert names(read(edited(book, part, old, new))) == THREE


def ods(*rows):
    space = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    table = "".join(
        f'<table:table-row table:visibility="{shown}">{cell.format(text)}</table:table-row>'
        for text, shown in rows
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def test_rows_that_a_filter_hides_are_left_out_and_told():
    book = workbook(Sheet=[["Name"], ["Per Lind"], ["Ann Lee"]])
    book.active.row_dimensions[2].hidden = True
    old = xlwt.Workbook()
    sheet = old.add_sheet("Sheet")
    for number, text in enumerate(["Name", "Per Lind", "Ann Lee"]):
        sheet.write(number, 0, text)
    sheet.row(1).hidden = True
    old.save(xls := io.BytesIO())
    filtered = ods(("Name", "visible"), ("Per Lind", "filter"), ("Ann Lee", "visible"))
    for content in (book, filtered, xls.getvalue()):
        notes = ["Left out, as hidden in the workbook: row 2."]
        assert read(content) == ([Pupil(3, "Ann Lee", [])], notes)
        assert names(read(content, rows={2, 3})) == ["Per Lind", "Ann Lee"]


@pytest.mark.parametrize("corner", ["XFD5000", "XFD1048576"])
def test_a_cell_in_the_far_corner_is_refused_and_costs_only_a_worker(corner):
    book = workbook(Sheet=[["Name"], ["Ann Lee"]])
    book.active[corner] = "x"
    with pytest.raises(Refusal, match="Save the list by itself"):
        sheets_of(saved(book))
