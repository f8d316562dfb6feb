"""Faults of a relay that Postfix cannot be made to show."""

import sqlite3

import pytest
from aiosmtpd.smtp import AuthResult

from pbem.drawing import raster
from pbem.mail.outbound import outcomes
from pbem.mail.outbound.delivery import deliver_due
from pbem.mail.transport.interface import Fault
from pbem.mail.transport.relay import refusal
from pbem.settings import HOUR
from tests.mail.failures import hard_bounces, problems_of, run_for, states
from tests.mail.relays import plain_relay, running_relay

ALICE, BOB = "alice@example.org", "bob@example.org"


OUTLOOK = "554 5.2.0 STOREDRV.Submission.Exception:{}; Failed to process message"
GMX = "{0}-Requested action not taken: mailbox unavailable\r\n{0} {1}"
ABOUT_US = [
    ("DATA", OUTLOOK.format("OutboundSpamException")),
    ("DATA", OUTLOOK.format("SubmissionQuotaExceededException")),
    ("DATA", OUTLOOK.format("SendAsDeniedException.MapiExceptionSendAsDenied")),
    ("DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
    ("RCPT", GMX.format(550, "Failure sending mail. Try again later")),
    ("RCPT", GMX.format(450, "Mail send limit exceeded.")),
    ("DATA", "550 Request failed; Mailbox unavailable"),
]
UNKNOWN = [("RCPT", "550 Nein"), ("DATA", "554 5.6.0 Non"), ("RCPT", "451 Not now")]


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("550 5.1.1 The account does not exist", Fault.NO_SUCH_ADDRESS),
        ("450 4.1.1 Recipient address rejected: User unknown", Fault.FOR_NOW),
        ("550 5.1.0 <a@b>: Sender address rejected: User unknown", Fault.LIKELY_ACCOUNT),
        ("550 5.7.1 You have exceeded your daily sending limit.", Fault.ACCOUNT),
        ("554 5.7.1 <a@b>: Relay access denied", Fault.LIKELY_ACCOUNT),
        ("530 5.7.0 Must issue a STARTTLS command first", Fault.LIKELY_ACCOUNT),
        ("554 5.7.1 Rejected", Fault.UNKNOWN),
        ("552 5.2.2 Over quota", Fault.FOR_NOW),
        ("552 5.3.4 Message too big", Fault.TOO_LARGE),
        ("550 <user.unknown@example.org> No", Fault.UNKNOWN),
        ("550 Requested action not taken: mailbox unavailable", Fault.UNKNOWN),
        ("550 Your session is no longer valid", Fault.UNKNOWN),
        ("550 Your account is disabled", Fault.LIKELY_ACCOUNT),
        ("550 Sending account is inactive", Fault.LIKELY_ACCOUNT),
        ("550 Sender address <a@b> does not exist", Fault.LIKELY_ACCOUNT),
        ("553 5.1.2 Sender domain not found", Fault.LIKELY_ACCOUNT),
        ("550 Authenticated user does not exist", Fault.LIKELY_ACCOUNT),
        ("554 This mailbox is disabled", Fault.NO_SUCH_ADDRESS),
        ("550 The account is disabled temporarily", Fault.UNKNOWN),
        ("554 You have sent too much mail today", Fault.UNKNOWN),
        ("552 Too much mail data", Fault.TOO_LARGE),
    ],
)
def test_what_an_answer_is_about(answer, fault):
    faults = {refusal(int(answer[:3]), answer[4:], is_rcpt).fault for is_rcpt in (True, False)}
    assert faults == {fault}


def refuse(relay, step, answer):
    if step == "DATA":
        relay.data_answer = answer
    else:
        relay.rcpt_answers = dict.fromkeys([ALICE, BOB], answer) if answer else {}


@pytest.mark.parametrize(("step", "answer"), ABOUT_US + UNKNOWN)
def test_a_refusal_of_our_account_loses_no_mail_and_no_time(clock, club, step, answer):
    club.do("set alice secret1 format text", "set bob secret2 format text")
    club.do("trilbert challenge -nagtime=1 -forfeittime=2 carol bob")  # whose mail has arrived
    with running_relay(plain_relay(club)) as relay:
        refuse(relay, step, answer)
        club.do("trilbert challenge alice bob")
        run_for(club, clock, 4 * 24, step=12)
        assert (problems_of(club), states(club)[2:]) == (["sending account"], ["waiting"] * 2)
        refuse(relay, step, None)
        run_for(club, clock, 1, step=1)
    assert (problems_of(club), states(club), hard_bounces(club)) == ([], ["sent"] * 4, 0)
    assert club.board()["status"] == "active"


@pytest.mark.parametrize(("step", "answer"), ABOUT_US + UNKNOWN)
def test_one_recipient_is_enough_only_for_a_known_refusal(club, step, answer):
    with running_relay(plain_relay(club)) as relay:
        refuse(relay, step, answer)
        club.mail("alice", "list")
    problems = ["sending account"] if (step, answer) in ABOUT_US else []
    assert (states(club), problems_of(club)) == (["waiting"], problems)


def test_two_refused_recipients_are_their_own_problem_once_other_mail_goes(clock, club):
    with running_relay(plain_relay(club)) as relay:
        refuse(relay, "RCPT", "550 Nein")
        club.do("trilbert challenge alice bob")
        assert problems_of(club) == ["sending account"]
        club.mail("carol", "list")
        run_for(club, clock, 12)
    assert "sending account" not in problems_of(club)
    assert not club.home.store.outbox.has_relay_fault()


def test_a_relay_that_hangs_on_one_recipient_is_waited_for_once_a_round(club, monkeypatch):
    monkeypatch.setattr("pbem.mail.transport.relay.TIMEOUT_SECONDS", 2)
    club.configure(address="games@example.org")
    port = plain_relay(club)
    club.do(*["trilbert challenge alice bob"] * 3)
    with running_relay(port) as relay:
        relay.hangs_on = {ALICE}
        club.rows("UPDATE deliveries SET due_at = 0")
        deliver_due(club.home)
    assert ([mail.to for mail in relay.mails], relay.hangs) == ([BOB] * 3, 1)
    assert (problems_of(club), club.home.store.outbox.has_relay_fault()) == ([], False)


def test_with_the_disk_full_a_sent_mail_is_not_sent_again(club, clock, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with running_relay(plain_relay(club)) as relay:
        with monkeypatch.context() as patch:
            patch.setattr(outcomes, "record", full)
            club.do("trilbert challenge alice bob")
            for _ in range(5):
                clock.tick(7)
                with pytest.raises(sqlite3.OperationalError):
                    deliver_due(club.home)
        deliver_due(club.home)
    assert [mail.to for mail in relay.mails] == [ALICE, BOB]


def test_no_picture_is_drawn_for_a_relay_that_is_down_or_refuses(club, clock, monkeypatch):
    drawn, port = [], plain_relay(club)
    monkeypatch.setattr(raster, "to_png", lambda scene: drawn.append(scene) or b"")
    club.do("trilbert challenge alice bob")
    run_for(club, clock, 12)
    assert problems_of(club) == ["relay"]
    with running_relay(port) as relay:
        relay.rcpt_answers = dict.fromkeys([ALICE, BOB], "450 4.7.1 Greylisted")
        run_for(club, clock, 12)
        assert (drawn, problems_of(club)) == ([], ["held mail"])
        relay.rcpt_answers = {}
        run_for(club, clock, 6)
    assert (len(drawn), problems_of(club)) == (1, [])  # both players get the same


def test_greylisting_keeps_a_boards_mails_in_order(club, clock):
    with running_relay(plain_relay(club)) as relay:
        relay.rcpt_answers = {BOB: "450 4.7.1 Greylisted"}
        club.do("trilbert challenge alice bob")
        relay.rcpt_answers = {}
        club.play("a7 a8")
        club.do("brick challenge alice bob")
        clock.tick(HOUR)
        deliver_due(club.home)
    assert [mail.subject for mail in relay.mails if mail.to == BOB] == [
        "New Brick Board 102 alice",
        "New Trilbert Board 101 alice",
        "Trilbert Board 101 bob",
        "Trilbert Board 101 alice",
    ]


def test_a_policy_against_one_recipient_stops_only_their_clock(clock, club):
    with running_relay(plain_relay(club)) as relay:
        relay.rcpt_answers = {ALICE: "550 5.7.1 Not allowed"}
        for first in ("alice", "carol"):
            club.do(f"trilbert challenge -nagtime=1 -forfeittime=2 {first} bob")
        for session in range(12):
            relay.rcpt_answers = {ALICE: f"550 5.7.1 Not allowed (session {session})"}
            run_for(club, clock, 6)
    assert [club.board(number)["status"] == "active" for number in (101, 102)] == [True, False]
    assert hard_bounces(club) == 0


def test_a_turn_mail_that_is_given_up_in_a_long_outage_is_written_again(clock, club):
    port = plain_relay(club)
    club.do("trilbert challenge -nagtime=1 -forfeittime=2 alice bob")
    run_for(club, clock, 7 * 24)
    assert states(club)[:2] == ["failed"] * 2
    with running_relay(port) as relay:
        run_for(club, clock, 6)
    assert [(mail.to, mail.subject) for mail in relay.mails] == [
        (ALICE, "Trilbert Board 101 alice")
    ]
    assert club.board()["status"] == "active"


def test_a_dkim_key_that_cannot_be_read_keeps_the_mail(club):
    club.configure(dkim=club.home.settings.dkim._replace(key_file=str(club.path / "none.pem")))
    club.do("trilbert challenge alice bob")
    assert (states(club), problems_of(club)) == (["waiting"] * 2, ["sending account"])


@pytest.mark.parametrize(("password", "state"), [("Grüße-€", "sent"), ("Grüße-$", "waiting")])
def test_a_password_that_is_not_ascii(club, password, state):
    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == "Grüße-€", handled=False)

    options = {"authenticator": check, "auth_require_tls": False}
    with running_relay(plain_relay(club), **options):
        club.configure(relay=club.home.settings.relay._replace(user="club", password=password))
        club.mail("alice", "list")
    assert states(club) == [state]
