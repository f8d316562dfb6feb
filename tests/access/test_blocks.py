"""A block holds for the blocked player's addresses, and on every path."""

import pytest

from pbem.workers.tournaments import advance
from tests.groups.test_privacy import on_the_web


@pytest.fixture
def blocked(club):
    club.do("block bob secret2 carol")
    club.new_mail()
    return club


@pytest.mark.parametrize(
    "steps",
    [
        ["signup cara secret4 carol@example.org"],
        ["signup cara secret4 Carol+again@example.org"],
        ["signoff carol secret3", "signup cara secret4 carol@example.org"],
        ["change address carol secret3 new@example.org", "signup cara secret4 carol@example.org"],
        ["change address carol secret3 new@example.org", "signup cara secret4 new@example.org"],
    ],
)
def test_a_new_account_at_her_address_is_blocked_too(blocked, steps):
    blocked.do(*steps)
    assert blocked.shell("message cara secret4 bob", "Me again")["data"] == {"sent": 0}
    assert on_the_web(blocked, "cara", "brick challenge cara bob")["error"]["code"] == "unwilling"
    assert not [mail for mail in blocked.new_mail() if "bob" in mail.to]


def test_she_cannot_get_another_player_blocked_by_claiming_their_address(blocked):
    blocked.mail("alice", "change address carol secret3")
    assert blocked.shell("message alice secret1 bob", "Hello")["data"] == {"sent": 1}


def test_no_invitation_gets_through(blocked):
    assert blocked.refusal("invite carol secret3 brick bob@example.org", "Hello") == "limit"
    assert blocked.new_mail() == []


@pytest.mark.parametrize("line", ["change address carol secret3", "signup its-me-again secret4"])
def test_claiming_his_address_sends_him_nothing(blocked, line):
    mails = blocked.mail("carol", f"{line} carol@example.org bob@example.org")
    assert [mail.to for mail in mails] == ["carol@example.org"]


def test_she_climbs_past_him_on_a_ladder(blocked):
    blocked.do("brick tournament alice secret1 top -format=ladder", "join top alice secret1")
    blocked.do("join top bob secret2", "join top carol secret3", "start top alice secret1")
    assert blocked.refusal("climb top carol secret3 bob") == "cannot_climb"
    blocked.do("climb top carol secret3 alice")


def test_a_tournament_pairs_them_without_her_words(blocked):
    blocked.do(
        "brick tournament alice secret1 cup", "join cup bob secret2", "join cup carol secret3"
    )
    blocked.do("start cup alice secret1")
    advance(blocked.home)
    blocked.shell("brick chat 101 carol secret3", "Me again")
    assert not [mail for mail in blocked.new_mail() if "bob" in mail.to and "again" in mail.text]
    assert blocked.do("brick talk 101 bob secret2")["data"]["talk"] == []
