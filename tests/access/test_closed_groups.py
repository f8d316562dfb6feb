"""A group is closed from the start, and meets outsiders only where its organiser arranges it."""

import pytest

from pbem.workers.tournaments import advance
from tests.groups.test_privacy import on_the_web
from tests.harness import program


def userids(club, viewer, line, key):
    return [entry["userid"] for entry in on_the_web(club, viewer, line)["data"][key]]


def test_a_new_group_is_hidden_unlisted_and_silent(club, pupils):
    otter, heron, _ = pupils
    club.do("brick challenge otter heron", f"brick move 101 {otter} a1+w")
    club.do(f"brick move 101 {heron} +", f"brick resign 101 {otter}")
    assert club.refusal(f"brick chat 101 {otter}", "Hello") == "chat_off"
    for outsider in (None, "bob", "maple"):
        assert on_the_web(club, outsider, "brick show 101")["error"]["code"] == "private_board"
        assert userids(club, outsider, "players", "players") == []
        assert userids(club, outsider, "brick standings", "standings") == []
        assert "heron" not in on_the_web(club, outsider, "brick games herom")["text"]
    assert userids(club, "otter", "brick standings", "standings") == ["heron", "otter"]

    assert program(club.path, "admin", "group", "7b", "--boards", "public").returncode == 0
    assert on_the_web(club, None, "brick show 101")["ok"]
    assert userids(club, None, "players", "players") == ["otter", "heron"]
    assert on_the_web(club, "bob", "brick challenge bob otter")["ok"]


@pytest.mark.parametrize("server_has_chat", [True, False])
def test_a_member_and_the_organiser_can_always_write_to_each_other(club, pupils, server_has_chat):
    club.configure(chat=server_has_chat)
    otter = pupils[0]
    assert club.shell(f"message {otter} alice", "I am stuck")["data"] == {"sent": 1}
    assert club.shell("message alice secret1 otter", "Coming")["data"] == {"sent": 1}
    assert on_the_web(club, "otter", "brick challenge otter alice")["ok"]
    assert club.shell(f"brick chat 101 {otter}", "Is this right?")["ok"]
    assert "Is this right?" in club.newest("alice").text
    assert club.refusal(f"block {otter} alice") == "not_allowed"


def test_with_no_chat_on_the_server_an_organiser_reaches_only_members(club, pupils):
    club.configure(chat=False, broadcasters=("alice",))
    club.do("group set 7b alice secret1 chat on", "tsuro challenge alice otter heron")
    for line in (
        "message alice secret1 otter bob",
        "broadcast alice secret1",
        f"message {pupils[0]} heron",
        f"tsuro chat 101 {pupils[0]}",
    ):
        assert club.refusal(line, "Hello") == "chat_off", line


@pytest.mark.parametrize("chat", ["off", "on"])
def test_no_outsider_reaches_a_pupil(club, pupils, chat):
    otter, _, maple = pupils
    club.configure(broadcasters=("bob",))
    club.do(*(f"group set {name} alice secret1 chat {chat}" for name in ("7b", "8a")))
    club.do(f"brick seek {otter}", "brick challenge bob otter", "brick resign 101 bob secret2")
    club.new_mail()
    for line in (
        "takeup bob secret2 1",
        f"takeup {maple} 1",
        "message bob secret2 otter",
        f"message {maple} otter",
        "invite bob secret2 brick ann@example.org",
        "invite bob secret2 brick Ann+games@example.org",
        "brick rematch 101 bob secret2",
    ):
        assert not club.shell(line, "Hello there")["ok"], line
    for line in ("brick challenge bob otter", "tsuro challenge bob alice otter"):
        assert on_the_web(club, "bob", line)["error"]["code"] == "not_allowed"
    assert club.do("brick seek bob secret2")["data"]["boards"] == []
    assert club.shell("broadcast bob secret2", "Hello all")["data"] == {"sent": 3}
    assert not [mail for mail in club.new_mail() if "ann@" in mail.to]
    assert userids(club, "bob", "seeks", "seeks") == ["bob"]
    assert userids(club, "heron", "seeks", "seeks") == ["otter"]


def test_no_pupil_reaches_an_outsider(club, pupils):
    otter = pupils[0]
    club.do("group set 7b alice secret1 chat on", "brick seek bob secret2")
    club.do("brick tournament bob secret2 cup")
    assert club.refusal(f"invite {otter} brick friend@example.org") == "not_allowed"
    assert club.refusal(f"message {otter} bob", "Hello") == "not_allowed"
    assert club.refusal(f"join cup {otter}") == "not_allowed"
    assert club.refusal(f"takeup {otter} 1") == "unknown_seek"
    assert on_the_web(club, "otter", "brick challenge otter bob")["error"]["code"] == "not_allowed"
    assert on_the_web(club, "otter", "brick challenge otter robot")["ok"]


def test_only_a_proven_organiser_brings_them_together(club, pupils):
    [mail] = club.mail("alice", "brick challenge bob otter")
    assert "only where its organiser arranges it" in mail.prose
    assert club.do("brick pair alice secret1 bob otter")["data"]["boards"] == [101]
    assert on_the_web(club, "alice", "brick challenge maple otter")["ok"]


OPENINGS = {
    "by a pupil": ["brick tournament OTTER cup", "join cup OTTER"],
    "filled with the group": [
        "brick tournament alice secret1 cup",
        "group enter 7b alice secret1 cup",
    ],
    "with -group": ["brick tournament alice secret1 cup -group=7B", "join cup OTTER"],
    "with --group": ["admin tournament brick cup --group 7b"],
    "with its pupils": ["admin tournament brick cup otter heron"],
    "filled by name": ["brick tournament alice secret1 cup", "enter cup alice secret1 otter heron"],
    "filled by the operator, by name": ["admin tournament brick cup", "admin enter cup otter"],
    "filled by the operator": ["admin tournament brick cup", "admin enter cup --group 7b"],
}


@pytest.mark.parametrize("way", OPENINGS)
def test_a_class_has_its_tournament_to_itself(club, pupils, way):
    for line in OPENINGS[way]:
        if line.startswith("admin"):
            assert program(club.path, *line.split()).returncode == 0
        else:
            club.do(line.replace("OTTER", pupils[0]))
    for login in ("bob secret2", pupils[2]):
        assert club.refusal(f"join cup {login}") == "private_board"
    for outsider in (None, "bob"):
        assert on_the_web(club, outsider, "tournaments")["data"]["tournaments"] == []
        assert "otter" not in on_the_web(club, outsider, "crosstable cup")["text"]
    assert "otter" in on_the_web(club, "heron", "crosstable cup")["text"]


def test_a_groups_tournament_is_private_before_anyone_has_entered(club, pupils):
    assert "private to 7b" in club.do("brick tournament alice secret1 cup -group=7b")["text"]
    assert club.refusal("join cup bob secret2") == "private_board"
    assert club.refusal("brick tournament bob secret2 mine -group=7b") == "not_allowed"
    assert club.refusal(f"brick tournament {pupils[2]} mine -group=7b") == "not_allowed"
    assert club.refusal("brick tournament alice secret1 mine -group=9z") == "unknown_group"


def test_whoever_enters_pupils_is_told_who_will_see_them(club, pupils):
    club.do("brick tournament alice secret1 ours", "brick tournament bob secret2 theirs")
    assert "It is private to 7b" in club.do("group enter 7b alice secret1 ours")["text"]
    assert "It is public" in club.do("group enter 7b alice secret1 theirs")["text"]
    assert "It is public" in program(club.path, "admin", "enter", "theirs", "maple").stdout


def test_a_match_between_two_classes_is_not_public(club, pupils):
    club.do("brick tournament alice secret1 cup", "enter cup alice secret1 otter maple")
    assert club.refusal("join cup bob secret2") == "private_board"
    assert on_the_web(club, "maple", "crosstable cup")["ok"]


def test_a_class_does_not_take_over_a_players_tournament(club, pupils):
    club.do("brick tournament bob secret2 cup", "group enter 7b alice secret1 cup")
    club.do("join cup carol secret3", "start cup bob secret2")


def test_only_an_organiser_brings_back_whoever_was_withdrawn(club, pupils):
    club.do(
        "brick tournament alice secret1 ours -format=ladder", "group enter 7b alice secret1 ours"
    )
    club.do("brick tournament bob secret2 theirs -format=ladder", "join theirs bob secret2")
    for name, login, code in (
        ("ours", "bob secret2", "private_board"),
        ("theirs", pupils[0], "not_allowed"),
    ):
        userid = login.split()[0]
        club.do(f"enter {name} alice secret1 {userid}", f"start {name} alice secret1")
        assert program(club.path, "admin", "withdraw", name, userid).returncode == 0
        assert club.refusal(f"join {name} {login}") == code
        club.do(f"enter {name} alice secret1 {userid}")


def test_an_outsider_who_claims_a_pupils_address_sends_it_nothing(club, pupils):
    club.new_mail()
    mails = club.mail("bob", "signup call-me secret4 ann@example.org")
    assert [mail.to for mail in mails] == ["bob@example.org"]
    [asked_for] = club.mail("ann", "verify")  # as a parent who shares the address would
    assert "is confirmed" in club.reply(asked_for, "yes")[0].prose


def test_a_signup_with_a_pupils_address_as_its_from_opens_no_way_to_them(club, pupils):
    [answer] = club.mail("ann", "signup mallory secret4")
    assert "send verify" in answer.prose
    mails = club.mail("bob", "message mallory secret4 mallory", "Call me")
    assert [mail.to for mail in mails] == ["bob@example.org"]
    [asked_for] = club.mail("ann", "verify")
    assert "is confirmed" in club.reply(asked_for, "yes")[0].prose


def test_two_outsiders_do_not_make_a_class_table_public(club, pupils):
    club.do("brick tournament alice secret1 cup", "group enter 7b alice secret1 cup")
    club.do("enter cup alice secret1 bob carol", "start cup alice secret1")
    advance(club.home)
    assert on_the_web(club, None, "crosstable cup")["error"]["code"] == "private_board"
    assert on_the_web(club, None, "brick games")["data"]["boards"] == []
    assert on_the_web(club, "bob", "crosstable cup")["ok"]


def test_a_pupils_game_does_not_hide_a_public_ladder(club, pupils):
    club.do("brick tournament alice secret1 top -format=ladder", "join top bob secret2")
    club.do("join top carol secret3", "enter top alice secret1 otter", "start top alice secret1")
    club.do(f"climb top {pupils[0]} carol")
    assert on_the_web(club, "bob", "crosstable top")["ok"]
    assert on_the_web(club, "bob", "brick show 101")["error"]["code"] == "private_board"
