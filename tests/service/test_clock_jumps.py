"""The system clock jumps a year ahead, and is then put right."""

from contextlib import contextmanager

from pbem.service.tick import tick
from pbem.settings import DAY, MINUTE
from tests.harness import write
from tests.mail.failures import problems_of
from tests.mail.relays import plain_relay, running_relay


@contextmanager
def a_year_ahead(club, clock):
    tick(club.home)
    clock.tick(365 * DAY)
    yield
    for _ in range(3):
        clock.tick(MINUTE)
        tick(club.home)
    clock.tick(-365 * DAY)


def test_a_resent_challenge_still_runs_once(clock, club):
    raw = write("alice", "trilbert challenge alice bob")
    club.receive(raw)
    with a_year_ahead(club, clock):
        pass
    assert club.receive(raw) == []
    assert club.rows("SELECT number, status FROM boards") == [(101, "active")]


def test_mail_does_not_wait_for_the_future(clock, club):
    port = plain_relay(club)
    with a_year_ahead(club, clock):
        club.do("trilbert challenge alice bob")
    with running_relay(port) as relay:
        tick(club.home)
    assert [mail["Date"].datetime.year for mail in relay.mails] == [2030, 2030]
    assert problems_of(club) == []


def test_a_lock_out_and_the_quota_do_not_last_a_year(clock, club):
    club.configure(limits={"sent_per_day": 22, "player_percent": 100})
    with a_year_ahead(club, clock):
        for _ in range(10):
            club.mail("alice", "set alice wrong")
        assert "too many wrong" in club.mail("alice", "set alice secret1")[0].prose
    assert club.mail("alice", "set alice secret1")[0].subject == "pbem: preferences of alice"
