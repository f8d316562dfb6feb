"""A teacher adds a class from its list, and prints the slips."""

import html
import re

import pytest
import zxingcpp

from tests.groups.classes import import_names, make_teacher
from tests.groups.test_class_list import saved, workbook
from tests.printing.reading import rendered
from tests.web.serving import words

LIST = "/groups/7b/list"


@pytest.fixture
def teacher(club, site):
    make_teacher(club, "alice")
    club.do("group new 7b alice secret1")
    return site.visitor().log_in("alice")


def post(teacher, fields, file=b""):
    boundary = "----FormBoundary7MA4YWxk"
    named = [(f'name="{k}"', v.encode()) for k, v in [("form", teacher.form_key()), *fields]]
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {name}\r\n\r\n".encode() + value + b"\r\n"
        for name, value in [*named, ('name="file"; filename="list"', file)]
    )
    kind = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'}
    return teacher.get(LIST, body + f"--{boundary}--\r\n".encode(), **kind)


def answer(teacher, page, **changes):
    """Posts the preview's form as a browser would, with some fields changed."""
    form = page[page.index("<main") :]
    inputs = re.findall(r'<input type="(\w+)" name="(\w+)" value="([^"]*)"([^>]*)>', form)
    fields = [(k, v) for kind, k, v, rest in inputs if kind == "hidden" or "checked" in rest]
    for name, options in re.findall(r'(?s)<select name="(\w+)"(.*?)</select>', form):
        fields += [(name, value) for value in re.findall(r'value="([^"]*)" selected', options)]
    kept = [(k, html.unescape(v)) for k, v in fields if k not in (*changes, "once")]
    return post(teacher, kept + [(k, v) for k, values in changes.items() for v in values.split()])


def slips(page):
    return re.findall(r"<bdi>(.*?)</bdi></td><td[^>]*>(\w+)</td><td[^>]*>(\w+)<", page)


def members(club):
    return [name for (name,) in club.rows("SELECT name FROM group_members")]


def test_rows_that_may_be_no_childs_are_shown_unticked_and_can_be_added(club, teacher):
    page = post(teacher, [("pasted", "Emma Wilson 7B\nAnn Lee\nSukarno\nBen Roe\nEva Holm")])
    assert re.search("Emma Wilson 7B.*perhaps a title.*Sukarno.*perhaps a heading", words(page))
    answer(teacher, page, rows="1 2 3 4 5", add="yes")
    assert sorted(members(club)) == ["Ann Lee", "Ben Roe", "Emma Wilson 7B", "Eva Holm", "Sukarno"]


def test_a_doubtful_list_is_put_right_before_anyone_is_added(club, teacher):
    text = "Familiya;Ism;Parol\nLee;Ann;S@fe1\nHolm;Eva;S@fe2\n<b>Roe;Ben;S@fe3\n"
    page = post(teacher, [("pasted", text)])
    assert "Row 1 may be a heading" in words(page)
    assert "--" not in words(page)
    page = answer(teacher, page, add="yes")
    page = answer(teacher, page, heading="yes", names="2 1", add="yes")
    assert "Nobody has been added yet" in words(page)
    assert "Ben &lt;b&gt;Roe" in page
    assert members(club) == []
    answer(teacher, page, rows="2 4", add="yes")
    assert teacher.path == "/groups/7b/slips"
    assert members(club) == ["Ann Lee", "Ben <b>Roe"]
    assert b"S@fe" not in club.everything_stored()


def test_a_workbook_with_two_classes_and_a_row_that_cannot_be_read(club, teacher):
    rows = [["Name", "Role", "Email"], ["Ann Lee", "pupil", "ann@example.org"], ["Eva", "teacher"]]
    book = workbook(Lions=[["Name"], ["Per Lind"]], Tigers=[*rows, ["Ben Roe", "pupil", "ben@"]])
    page = answer(teacher, post(teacher, [], saved(book)), sheet="Tigers")
    assert "Eva Left out, as a teacher" in words(page)
    page = answer(teacher, page, add="yes")
    assert (teacher.status, members(club)) == (422, [])
    answer(teacher, page, rows="2", add="yes")
    assert club.rows("SELECT state FROM addresses WHERE address LIKE 'ann@%'") == [("confirmed",)]
    assert "In the group already" in post(teacher, [("pasted", "Ann Lee\nJo Reed")])


@pytest.mark.parametrize("file", [b"", b"%PDF-1.7", "Zoë Roe".encode("utf-16"), b"a\n" * 1001])
def test_what_is_no_list_is_refused_on_the_first_form(teacher, file):
    assert "Paste the names" in post(teacher, [], file)
    assert teacher.status == 422


def test_slips_can_be_printed_again_until_a_new_one_ends_them(club, site, teacher):
    page = answer(teacher, post(teacher, [("pasted", "Ann Lee\nBen Roe")]), add="yes")
    assert slips(teacher.get(teacher.path)) == slips(page)
    [(_, otter, first), (_, heron, second)] = slips(page)
    with teacher.open("/groups/7b/slips.pdf") as pdf:
        codes = {code.text for code in zxingcpp.read_barcodes(rendered(pdf.read()))}
    assert f"{teacher.url}/login#userid={otter}&password={first}" in codes
    [(_, _, third)] = slips(teacher.post("/groups/7b/slip", userid=otter))
    assert [slip[2] for slip in slips(teacher.get("/groups/7b/slips"))] == [third, second]
    assert site.visitor().log_in(otter, first).status == 401
    assert site.visitor().log_in(heron, second).status == 200
    club.do(f"change password {heron} {second} of-my-own")
    assert "Make new slips for all 2" in teacher.get("/groups/7b/slips")
    assert third not in {slip[2] for slip in slips(teacher.post("/groups/7b/slips"))}


def test_only_its_teachers_get_a_groups_slips(club, site, teacher):
    page = answer(teacher, post(teacher, [("pasted", "Ann Lee\nBen Roe")]), add="yes")
    [(_, *child), (_, _, password)] = slips(page)
    make_teacher(club, "bob")
    for other in (site.visitor().log_in("bob"), site.visitor().log_in(*child)):
        for path in ("/groups/7b/slips", "/groups/7b/slips.pdf", LIST):
            assert password not in other.get(path)
            assert other.status in (403, 404)
    [mail] = club.mail("alice", "group slips 7b alice secret1")
    assert "never mailed" in mail.prose


def test_a_list_opens_no_way_to_a_child_of_another_class(club, teacher):
    import_names(club, "8a", "Ann Lee")
    club.new_mail()
    page = post(teacher, [("pasted", "Al Lee ann@example.org")])
    [(_, userid, password)] = slips(answer(teacher, page, add="yes"))
    assert club.shell(f"message {userid} {password} {userid}", "Hello")["ok"]
    assert club.new_mail() == []


def test_a_slips_code_logs_its_child_in(club, site, phone):
    [login] = import_names(club, "7b", "Ann Lee")
    page = phone(site)
    page.goto(f"{site.url}/login#userid={login.userid}&password={login.password}")
    page.wait_for_url(f"{site.url}/")
    assert login.userid in page.locator("#menu").text_content()
    page.goto(f"{site.url}/login#userid=bob&password=secret2")
    page.get_by_text("not from a class's slip").wait_for()
    assert login.userid in page.locator("#menu").text_content()
