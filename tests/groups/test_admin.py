"""`pbem admin` for groups."""

import json

import pytest
from click.testing import CliRunner

from pbem.cli.admin import admin as admin_command
from pbem.cli.flags import Flags
from pbem.errors import Refusal
from tests.printing.reading import read_pdf


@pytest.fixture
def admin(empty_club, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, listed=None, exit_code=0, input=None):
        if listed:
            (tmp_path / "list.csv").write_text(listed, "utf-8")
        flags = Flags(str(empty_club.path), json=True)
        result = CliRunner().invoke(
            admin_command, line.split(), input, obj=flags, catch_exceptions=False
        )
        assert result.exit_code == exit_code, result.output
        return result.output if exit_code else json.loads(result.stdout.splitlines()[-1])

    return run


IMPORT = "import list.csv --group 7B"


def members(admin):
    return {row["userid"]: row["name"] for row in admin("players --group 7b")}


def test_importing_again_adds_only_who_is_new(admin, empty_club, tmp_path):
    first = admin(f"{IMPORT} --slips s.pdf", "Ann Lee\nZoë Roe\nAnn Lee\n")
    assert (
        "Rows 1 and 3 have the same name. Each has an account: otter and maple." in first["notes"]
    )
    assert admin(f"{IMPORT} --slips s.pdf")["players"] == []
    again = admin(f"{IMPORT} --slips s.pdf", "Name\nLEE, Ann\nann lee\nAnn Lee\nBen Roe\n")
    assert [player["name"] for player in again["players"]] == ["ann lee", "Ben Roe"]
    assert "In the group but not on this list, and kept: heron." in again["notes"]
    assert len(members(admin)) == 5
    for file, result in (("s-old1.pdf", first), ("s.pdf", again)):
        [page] = read_pdf((tmp_path / file).read_bytes())
        assert (tmp_path / file).stat().st_mode & 0o77 == 0
        assert page.lines.count("Password") == len(result["players"])
        for player in result["players"]:
            assert player["password"] in page.lines
            assert player["password"].encode() not in empty_club.everything_stored()
            empty_club.do(f"group list {player['userid']} {player['password']}")


def test_namesakes_are_told_apart_by_address(admin):
    admin(IMPORT, "Ann Lee,two@example.org\n")
    added = admin(IMPORT, "Ann Lee,one@example.org\nAnn Lee,two@example.org\n")["players"]
    assert [player["addresses"] for player in added] == ["one@example.org"]


def test_a_userid_is_never_one_that_is_taken_or_has_rights(admin, empty_club):
    empty_club.do("signup otter secret1")
    (empty_club.path / "pbem.toml").write_text('organisers = ["heron"]')
    assert admin(IMPORT, "Ann Lee")["players"][0]["userid"] == "maple"


def test_nothing_is_half_done(admin, empty_club, tmp_path, monkeypatch):
    assert len(admin(f"{IMPORT} --dry-run --slips s.pdf", "Ann Lee\nBen Roe\n")["players"]) == 2
    with pytest.raises(Refusal, match="cannot be written"):
        admin(f"{IMPORT} --slips nowhere/s.pdf")
    assert ".pdf" in admin(f"{IMPORT} --slips list.csv", exit_code=2)
    with pytest.raises(Refusal, match="Row 3 has an address"):
        admin(f"{IMPORT} --slips s.pdf", "Name,Email\nAnn Lee,\nBen Roe,ben@\n")
    monkeypatch.setattr("pbem.club.groups.importing.free_userids", lambda _: ["otter", "otter"])
    with pytest.raises(Refusal, match="taken"):
        admin(f"{IMPORT} --slips s.pdf", "Ann Lee\nBen Roe\n")
    assert empty_club.rows("SELECT 1 FROM players UNION SELECT 1 FROM player_groups") == []
    assert {file.name for file in tmp_path.iterdir()} == {"home", "list.csv"}


def test_one_slip_can_be_made_again(admin, empty_club, tmp_path):
    ann, ben = admin(IMPORT, "Ann Lee\nBen Roe\n")["players"]
    [new] = admin("slips ben.pdf heron")["players"]
    [page] = read_pdf((tmp_path / "ben.pdf").read_bytes())
    assert {"Ben Roe", "heron", new["password"]} <= {*page.lines}
    assert "Ann Lee" not in page.lines
    empty_club.do(f"group list otter {ann['password']}", f"group list heron {new['password']}")
    assert empty_club.refusal(f"group list heron {ben['password']}") == "wrong_password"


def test_a_name_can_be_corrected_and_a_child_can_leave(admin, empty_club):
    admin(IMPORT, "Name\nAnnn Lee\nBen Roe\n")
    admin("group 7b --rename otter Anna --drop heron")
    assert members(admin) == {"otter": "Anna"}
    assert b"Annn" not in empty_club.everything_stored()
    assert b"Ben Roe" not in empty_club.everything_stored()
    with pytest.raises(Refusal, match="has no name"):
        admin("group 7b --rename otter 123")


def test_removing_a_group_leaves_no_name_and_keeps_its_boards_hidden(admin, club):
    added = admin(IMPORT, "Ann Quill,ann@example.org\nBen Quill,\nCy Quill,\n")["players"]
    admin("group 7b --boards hidden")
    club.do("brick challenge otter heron", "brick challenge maple bob")
    admin("group 7b --remove", exit_code=1, input="n\n")
    assert len(members(admin)) == 3
    assert b"Quill" in club.everything_stored()
    assert "3 accounts" in admin("group 7b --remove --yes")["text"]
    assert b"Quill" not in club.everything_stored()
    assert club.rows("SELECT 1 FROM addresses WHERE address LIKE 'ann@%'") == []
    assert club.rows("SELECT 1 FROM boards WHERE status = 'active'") == []
    assert not club.shell(f"group list otter {added[0]['password']}")["ok"]
    assert "private to a group" in club.mail("carol", "brick show 101")[0].prose
    assert admin(IMPORT)["players"][0]["userid"] == "comet"


def test_no_name_of_the_largest_group_is_left_in_a_freed_page(admin, empty_club, monkeypatch):
    monkeypatch.setattr("pbem.club.groups.importing.hash_password", lambda _: "$argon2")
    admin(IMPORT, "Name\n" + "".join(f"Quill {'o' * (number % 90)}\n" for number in range(500)))
    assert "500 accounts" in admin("group 7b --remove --yes")["text"]
    assert b"Quill" not in empty_club.everything_stored()
