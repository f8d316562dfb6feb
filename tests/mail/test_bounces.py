"""Real bounces, and what each kind of bounce does to a player."""

import re

import pytest

from pbem.mail.inbound.bounce_reports import read_bounces
from pbem.mail.transport.refusals import Cause
from tests.harness import case_path, write
from tests.mail.failures import hard_bounces, notice, problems_of, run_for, states

# Model-labelled, from each file's own status and words. The files are sisimai's set-of-emails.
LABELS = {
    Cause.OUR_ACCOUNT: """lhost-dragonfly-01 lhost-dragonfly-02 lhost-mimecast-02 rhost-apple-02
        rhost-cox-01 rhost-godaddy-02 rhost-godaddy-03 rhost-messagelabs-01 rhost-microsoft-01
        rhost-spectrum-01 rhost-tencent-01 rhost-tencent-02""",
    Cause.POLICY: """lhost-amazonses-01 lhost-barracuda-01 lhost-barracuda-02 lhost-bigfoot-02
        lhost-exim-01 lhost-gmail-03 rfc3464-03 rhost-mimecast-01 rhost-mimecast-02
        rhost-yahooinc-01 rhost-zoho-02""",
    Cause.FULL_MAILBOX: """lhost-biglobe-01 lhost-gmx-01 lhost-imailserver-02 lhost-kddi-01
        lhost-kddi-02 lhost-mailfoundry-02 lhost-mailru-02 lhost-messagingserver-02
        lhost-opensmtpd-02 lhost-outlook-01 lhost-x4-01 lhost-yahoo-02 lhost-zoho-02
        rhost-outlook-01""",
    Cause.TOO_LARGE: "lhost-einsundeins-02 lhost-exchange2007-03",
    Cause.UNKNOWN: """lhost-domino-02 lhost-einsundeins-03 lhost-ezweb-01 lhost-googlegroups-01
        lhost-googlegroups-02 lhost-googleworkspace-01 lhost-notes-01 lhost-notes-02
        lhost-surfcontrol-02 lhost-trendmicro-02 lhost-x3-02 lhost-x6-01 rhost-aol-06
        rhost-cloudflare-01 rhost-gsuite-01 rhost-gsuite-02 rhost-iua-01 rhost-yahooinc-02""",
}
NOT_BOUNCES = "arf-01 arf-02 rfc3834-01 rfc3834-02 lhost-fml-02 lhost-fml-03".split()
NOT_UNDERSTOOD = (
    "lhost-apachejames-01 lhost-v5sendmail-01 lhost-verizon-01 lhost-verizon-02".split()
)
TWO_CAUSES = {"lhost-yandex-02": {Cause.NO_SUCH_RECIPIENT, Cause.FULL_MAILBOX}}


def real_mails():
    folders = ("automatic-mail", "second-set/automatic-mail")
    files = [file for folder in folders for file in case_path(folder).glob("*.eml")]
    return {file.stem: file.read_bytes() for file in files}


def test_real_bounces_are_classified():
    found = {name: {b.cause for b in read_bounces(raw)} for name, raw in real_mails().items()}
    labels = {name: {cause} for cause, names in LABELS.items() for name in names.split()}
    labels |= {name: set() for name in NOT_BOUNCES + NOT_UNDERSTOOD} | TWO_CAUSES
    assert found == {name: {Cause.NO_SUCH_RECIPIENT} for name in found} | labels


def test_real_bounces_for_dead_addresses():
    files = list(case_path("dead-addresses").glob("*.eml"))
    causes = [[bounce.cause for bounce in read_bounces(file.read_bytes())] for file in files]
    assert causes == [[Cause.NO_SUCH_RECIPIENT]] * 2


UNAVAILABLE = "Requested action not taken: mailbox unavailable"


@pytest.mark.parametrize(
    ("answer", "is_dead"),
    [
        ("550 5.2.1 The email account that you tried to reach is inactive.", True),
        ("550-5.2.1 The email account that you tried to reach is\n 550 5.2.1 inactive.", True),
        ("550 5.2.1 The user you are trying to contact is receiving mail too quickly", False),
        ("554 delivery error: alice@example.org is no longer valid. - mta1.example.net", True),
        (f"550 {UNAVAILABLE}", True),
        (f"550 5.5.0 {UNAVAILABLE} (S2017062302). [AM0.example.com 2030-01-01T12:00Z 08D]", True),
        (f"550-{UNAVAILABLE}\n 550 invalid DNS MX or A/AAAA resource record", False),
        (f"550 {UNAVAILABLE} (your server is not trusted)", False),
        (f"550-{UNAVAILABLE}\n 550 Failure sending mail. Try again later", False),
    ],
)
def test_which_answers_in_a_bounce_mean_a_dead_address(game, answer, is_dead):
    text = f"It could not be delivered.\n\n<alice@example.org>: host said: {answer}\n\nSorry."
    game.receive(notice(game.newest("alice"), text))
    assert (states(game)[0], hard_bounces(game)) == ("bounced", is_dead)


def test_no_real_bounce_with_5_7_x_or_5_2_2_counts_against_an_address(club):
    def as_bounce_of_a_new_mail(raw):
        [mail] = club.mail("alice", "list")
        club.receive(f"X-Was: {mail['Message-ID']}\n".encode() + raw, "<>")

    club.configure(rate_limits=False)
    mails = real_mails()
    chosen = [raw for raw in mails.values() if re.search(rb"\b5\.(7\.\d+|2\.2)\b", raw)]
    for raw in chosen:
        as_bounce_of_a_new_mail(raw)
    assert len(chosen) >= 20
    assert (states(club), hard_bounces(club)) == (["bounced"] * len(chosen), 0)
    as_bounce_of_a_new_mail(mails["lhost-postfix-01"])
    assert hard_bounces(club) == 1


@pytest.fixture
def game(clock, club):
    club.do("trilbert challenge -nagtime=2 -forfeittime=4 alice bob")
    return club


def test_gmails_limit_notice_costs_no_time_and_reaches_the_host(game, clock):
    mail = game.newest("alice")
    for _ in range(8):
        game.receive(notice(mail, "You have reached a limit for sending mail. It was not sent."))
        assert problems_of(game) == ["bounces"]
        run_for(game, clock, 24, step=24)
        [mail] = game.new_mail()
        assert (mail.to, mail.subject) == ("alice@example.org", "Trilbert Board 101 alice")
    game.reply(mail, "a7")
    assert (game.board()["moves"], hard_bounces(game)) == (["a7"], 0)


def test_a_mailbox_that_stays_full_ends_the_game_unrated_and_suspends_nobody(game, clock):
    days = 0
    while game.board()["status"] == "active" and days < 30:
        for mail in game.new_mail():
            if "alice" in mail.to:
                game.receive(notice(mail, "alice@example.org: 552 5.2.2 Mailbox full"))
        run_for(game, clock, 24, step=24)
        days += 1
    assert days > 14
    assert (game.board()["status"], hard_bounces(game)) == ("cancelled", 0)


@pytest.mark.parametrize(
    ("subject", "text", "state"),
    [
        ("Undeliverable", "Es ging nicht.", "bounced"),
        ("Delivery delayed", "Sending failed, and will be retried.", "sent"),
        ("Successful delivery", "It was delivered to alice@example.org.", "sent"),
    ],
)
def test_a_daemons_mail_in_no_known_form(game, subject, text, state):
    game.receive(notice(game.newest("alice"), text, subject))
    assert (states(game), hard_bounces(game)) == ([state, "sent"], 0)


def test_a_bounce_is_known_although_the_relay_replaced_the_message_id(game):
    mail = game.newest("alice")
    returned = (
        mail.raw.partition(b"\n\n")[0].decode().replace(mail["Message-ID"], "<1@ses.example>")
    )
    text = f"alice@example.org: 550 5.1.1 User unknown\n\nReceived: by ses.example\n{returned}"
    raw = write("mailer-daemon@ses.example", "Failure", Return_Path="<>") + text.encode()
    game.receive(raw)
    assert hard_bounces(game) == 1
