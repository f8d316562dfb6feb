"""The organiser's commands."""

from pbem.club import admin
from pbem.club.actors import OPERATOR


def test_only_an_organiser_may(club, logins):
    before = club.game_tables()
    assert club.refusal("group set 7b bob secret2 chat off") == "not_allowed"
    assert club.refusal("group slip bob secret2 otter") == "not_allowed"
    assert club.refusal("brick pair bob secret2 otter heron") == "not_allowed"
    assert club.game_tables() == before


def test_list_gives_an_organiser_every_group_and_a_member_their_own(club, logins):
    entry = {"name": "7b", "chat": False, "hidden": True, "size": 3}
    assert club.do("group list alice secret1")["data"]["groups"] == [entry]
    assert club.do(f"group list otter {logins[0].password}")["data"]["groups"] == [entry]
    assert club.do("group list bob secret2")["data"]["groups"] == []


def test_a_setting_that_is_not_one_changes_nothing(club, logins):
    for words in ("chat", "chat hidden", "colour on", "chat on boards"):
        assert club.refusal(f"group set 7b alice secret1 {words}") == "bad_argument"
    assert not club.do("group show 7b alice secret1")["data"]["chat"]


def test_a_new_slip_ends_the_old_password(club, logins):
    new = club.do("group slip alice secret1 otter letter")["data"]
    assert club.refusal(f"group list otter {logins[0].password}") == "wrong_password"
    club.do(f"group list otter {new['password']}")
    assert new["password"].encode() not in club.everything_stored()


def test_an_organiser_cannot_take_over_any_other_account(club, logins):
    assert club.refusal("group slip alice secret1 bob") == "not_a_member"
    club.configure(organisers=("alice", "heron"))
    assert club.refusal("group slip alice secret1 heron") == "not_allowed"


def test_pair_starts_boards_that_show_lists(club, logins):
    paired = club.do("brick pair alice secret1 -size=5x5 otter heron maple robot")
    assert paired["data"]["boards"] == [101, 102]
    club.do("brick challenge alice bob", f"brick resign 101 otter {logins[0].password}")
    assert club.do("group show 7b alice secret1")["data"]["boards"] == [102]
    assert club.refusal("brick pair alice secret1 otter heron maple") == "wrong_player_count"


def test_a_group_is_entered_at_once_without_the_suspended(club, logins):
    club.do("brick tournament alice secret1 spring", "enter spring alice secret1 otter")
    with club.home.store.writing():
        admin.set_suspended(club.home.club(OPERATOR), "maple", True)
    assert club.refusal("group enter 7b bob secret2 spring") == "not_allowed"
    assert "Entered heron." in club.do("group enter 7b alice secret1 spring")["text"]
    assert club.refusal("group enter 7b alice secret1 spring") == "already_entered"
    assert club.refusal("group enter 8a alice secret1 spring") == "unknown_group"
