"""Getting back in tells nothing of an address, floods none, and gives no account away."""

import re

import pytest

from pbem.settings import DAY, HOUR
from tests.web.clubs import add_class


def sign_up(club, userid, *addresses):
    """With addresses that are only typed."""
    club.mail("somebody@example.net", f"signup {userid} secret4 {' '.join(addresses)}")


def ask(club, account):
    """The mails that go to anyone but the stranger who asks, and the answer."""
    *mails, answer = club.mail("stranger@example.net", f"forgot {account}")
    assert answer.to == "stranger@example.net"
    return mails, answer.text


def codes(mail):
    return dict(re.findall(r"(?m)^ +reset (\S+) (\w{14})", mail.text))


def addresses_of(club, userid):
    sql = "SELECT address, state FROM addresses JOIN players ON id = player WHERE userid = ?"
    return club.rows(sql, userid)


@pytest.fixture(autouse=True)
def many_answers(club):
    club.configure(limits={"unconfirmed_address_per_hour": 99})


def test_an_unconfirmed_address_gets_a_code_a_day_that_confirms_it(club, clock):
    sign_up(club, "erin", "erin@example.net")
    sign_up(club, "other", "Erin+2@example.net")
    [first], _ = ask(club, "erin")
    assert [ask(club, account)[0] for account in ("erin", "erin@example.net", "other")] == [[]] * 3
    clock.tick(DAY)
    [second], _ = ask(club, "erin@example.net")
    assert club.refusal(f"reset erin {codes(first)['erin']} secret5") == "bad_code"
    clock.tick(DAY - HOUR)
    club.do(f"reset erin {codes(second)['erin']} secret5", "set erin secret5")
    assert addresses_of(club, "erin") == [("erin@example.net", "confirmed")]


def test_an_address_is_told_its_accounts_a_few_times_an_hour(club):
    club.do("signup junior secret4 alice@example.org")
    [mail] = club.mail("alice", "forgot Alice@example.org")
    assert list(codes(mail)) == ["alice", "junior"]
    assert [len(ask(club, "alice@example.org")[0]) for _ in range(3)] == [1, 1, 0]
    assert club.refusal(f"reset alice {codes(mail)['junior']} secret9") == "bad_code"
    club.do(f"reset junior {codes(mail)['junior']} secret9", "set alice secret1")
    assert len(ask(club, "alice")[0]) == 1  # or this would show whose address it is


def test_the_answer_is_the_same_for_any_address(club):
    sign_up(club, "erin", "erin@example.net")
    club.reply(club.mail("bob", "unsubscribe")[0], "yes")
    asked = ["alice@example.org"] * 4 + ["bob@example.org", "erin@example.net", "no@example.net"]
    assert len({ask(club, address)[1] for address in asked}) == 1


@pytest.mark.parametrize("address", ["alice@example.org", "nobody@example.org"])
def test_the_allowance_runs_out_as_soon_for_any_address(club, address):
    club.configure(limits={"mails_caused_per_hour": 10})
    assert ["used up" in ask(club, address)[1] for _ in range(3)] == [False, False, True]


def test_a_typed_address_is_no_way_into_an_account_with_a_better_one(club):
    club.mail("alice", "change address alice secret1 alice@example.org typo@example.net")
    assert ask(club, "typo@example.net")[0] == []
    assert [mail.to for mail in ask(club, "alice")[0]] == ["alice@example.org"]


def test_a_code_to_a_typed_address_ends_when_another_is_confirmed(club):
    sign_up(club, "erin", "erin@example.net", "typo@example.net")
    [stray], _ = ask(club, "typo@example.net")
    club.reply(club.mail("erin@example.net", "verify")[0], "yes")
    assert club.refusal(f"reset erin {codes(stray)['erin']} secret5") == "bad_code"


def test_a_typed_address_is_no_way_into_a_group(club):
    pupil = add_class(club)[0]
    club.home.store.db.execute(
        "UPDATE players SET password_hash = (SELECT password_hash FROM players WHERE id = 1)"
    )
    for userid in (pupil, "alice"):
        club.mail("somebody@example.net", f"change address {userid} secret1 out@example.net")
        assert addresses_of(club, userid) == [("out@example.net", "claimed")]
        assert ask(club, userid)[0] + ask(club, "out@example.net")[0] == []


def test_an_outsider_who_types_a_pupils_address_neither_reaches_nor_finds_it(club):
    pupil = add_class(club)[0]
    sql = "INSERT INTO addresses SELECT id, 'kid@example.net', 'confirmed' FROM players"
    club.home.store.db.execute(f"{sql} WHERE userid = ?", [pupil])
    sign_up(club, "prowler", "kid@example.net")
    sign_up(club, "nowhere", "nobody@example.net")
    mails, answer = ask(club, "prowler")
    assert (mails, answer) == ([], ask(club, "nowhere")[1].replace("nowhere", "prowler"))
    [mail], _ = ask(club, "kid@example.net")
    assert (list(codes(mail)), "prowler" in mail.text) == ([pupil], False)


def test_requests_to_confirm_cannot_flood_an_address(club, clock):
    def is_asked(number):
        line = f"signup user{number} secret4 victim+{number}@example.net"
        return len(club.mail("somebody@example.net", line)) == 2

    assert [is_asked(number) for number in range(4)] == [True, True, True, False]
    clock.tick(7 * DAY)
    assert is_asked(4)
