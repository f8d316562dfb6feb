"""A teacher has an organiser's rights over their own classes, and over nothing else."""

import pytest

from pbem.club import admin
from pbem.club.groups import teachers
from pbem.errors import Refusal
from tests.harness import program
from tests.tournaments.events import operate


def classes_of(club, login):
    return [group["name"] for group in club.do(f"group list {login}")["data"]["groups"]]


def test_one_command_makes_a_teacher_while_the_home_is_open(club):
    assert club.refusal("group new 7b alice secret1") == "not_allowed"
    assert program(club.path, "admin", "teacher", "alice").returncode == 0
    club.do("group new 7b alice secret1")
    assert classes_of(club, "alice secret1") == ["7b"]
    assert (
        "7b with no teacher" in program(club.path, "admin", "teacher", "alice", "--remove").stdout
    )
    assert classes_of(club, "alice secret1") == []
    assert program(club.path, "admin", "teacher").stdout.split()[-2:] == ["-", "7b"]
    program(club.path, "admin", "teacher", "bob", "--group", "7b")
    assert classes_of(club, "bob secret2") == ["7b"]
    assert ("Made the group 7b. (By alice.)",) in club.rows("SELECT act FROM admin_log")


def test_another_class_is_refused_as_if_it_were_not_there(club, two_classes):
    club.do("brick pair alice secret1 otter heron")
    answers = [club.shell(f"group show {name} bob secret2")["error"] for name in ("7b", "9z")]
    assert answers[0] == answers[1]
    assert "private to a group" in club.mail("bob", "brick show 101")[0].prose
    assert "otter" in club.mail("alice", "brick show 101")[0].prose
    assert club.refusal("group new 7b bob secret2") == "bad_name"
    club.configure(organisers=("carol",))
    assert classes_of(club, "carol secret3") == ["7b", "8a"]


def test_a_teacher_brings_together_only_their_own_pupils(club, two_classes):
    club.configure(tournaments="organisers")
    club.do("brick tournament alice secret1 cup -group=7b", "enter cup alice secret1 otter alice")
    before = club.game_tables(), club.rows("SELECT * FROM entrants")
    for other in ("comet", "carol", "bob"):
        assert club.refusal(f"brick pair alice secret1 otter {other}") == "not_allowed"
        assert club.refusal(f"enter cup alice secret1 heron {other}") == "not_allowed"
        assert club.refusal(f"group slip alice secret1 {other}") == "not_allowed"
    assert club.refusal("group enter 8a alice secret1 cup") == "unknown_group"
    assert club.refusal("enter cup bob secret2 comet") == "private_board"
    assert club.refusal("brick tournament alice secret1 open") == "not_allowed"
    assert club.refusal(f"group set 7b {two_classes['otter']} chat on") == "not_allowed"
    assert (club.game_tables(), club.rows("SELECT * FROM entrants")) == before


def test_a_teacher_and_a_pupil_reach_each_other_only_within_a_class(club, two_classes):
    club.do("group set 7b alice secret1 chat on")
    assert club.shell(f"message {two_classes['otter']} alice", "I am stuck")["ok"]
    assert club.refusal(f"message {two_classes['otter']} bob", "I am stuck") == "not_allowed"
    assert club.refusal("message bob secret2 otter", "Are you stuck?") == "not_allowed"


def test_a_from_line_alone_gives_a_teacher_no_right_to_act(club, two_classes):
    club.mail("alice", "brick challenge otter heron")
    assert club.rows("SELECT * FROM boards") == []


def test_a_class_is_shared_only_with_a_teacher_and_keeps_one(club, two_classes):
    assert club.refusal("group share 7b alice secret1 carol") == "unknown_player"
    assert club.refusal("group share 7b alice secret1 alice off") == "not_allowed"
    club.do("group share 7b alice secret1 bob", "brick pair bob secret2 otter comet")
    club.do("group share 7b bob secret2 alice off")
    assert classes_of(club, "alice secret1") == []


def test_a_pupil_cannot_be_made_a_teacher(club, two_classes):
    with pytest.raises(Refusal, match="member of 7b"):
        operate(club, teachers.appoint, "otter")


def test_an_erased_teacher_leaves_the_class_to_the_operator(club, two_classes):
    club.do("signoff alice secret1")
    operate(club, admin.remove, "bob")
    assert club.rows("SELECT * FROM teachers") + club.rows("SELECT * FROM group_teachers") == []
    assert operate(club, teachers.listing) == [("-", "7b, 8a")]
