"""Whom a real Postfix's refusals and bounces fall on."""

import freezegun
import pytest

from pbem.settings import Relay
from tests.harness import eventually, program
from tests.mail.failures import hard_bounces, problems_of, run_for, states
from tests.service.daemons import Dovecot, Postfix, need, open_folder

# An alias makes Postfix take the mail first, and bounce it afterwards.
BOUNCES = {
    "full": "5.2.2 Mailbox full",
    "blocked": "5.7.1 Service unavailable",
    "sender": "5.1.8 Access denied",
    "quota": "5.1.90 Your message cannot be sent",
    "dead": "5.1.1 User unknown",
}
ALIASES = ", ".join(f"{name}@players.example={name}@far.example" for name in BOUNCES)
ERRORS = ", ".join(f"{{ {name}@far.example=error:{why} }}" for name, why in BOUNCES.items())
SETTINGS = f"""
virtual_mailbox_domains = players.example example.org
mydestination =
message_size_limit = 6000
bounce_size_limit = 1
smtpd_sender_restrictions = check_sender_access inline:{{ banned@example.org=REJECT }}
body_checks = regexp:{{ {{ /cheap watches/ REJECT }} }}
virtual_alias_maps = inline:{{ {ALIASES} }}
transport_maps = inline:{{ {ERRORS} }}
smtpd_error_sleep_time = 0
"""


@pytest.fixture(scope="module")
def daemons():
    need("dovecot")
    with open_folder() as folder, Dovecot(folder) as dovecot, Postfix(dovecot, SETTINGS) as postfix:
        yield dovecot, postfix


@pytest.fixture
def arrived(daemons):
    """Gives a user's mail of this test, once there is so much."""
    dovecot, _ = daemons
    old = {mail.raw for user in ("alice", "bob", "games") for mail in dovecot.mails(user)}

    def new(user):
        return [mail for mail in dovecot.mails(user) if mail.raw not in old]

    return lambda user, count: eventually(lambda: len(new(user)) >= count and new(user))


@pytest.fixture
def club(club, daemons):
    club.do("change address alice secret1 alice@players.example", "set alice secret1 format text")
    club.do("change address bob secret2 bob@players.example", "set bob secret2 format text")
    club.configure(address="games@example.org", relay=Relay("127.0.0.1", daemons[1].port, "none"))
    return club


def test_a_mail_over_the_size_limit_holds_up_no_other(club, arrived):
    club.do("trilbert challenge alice bob")
    assert club.shell("trilbert move 101 alice secret1 a7", "long words\n" * 360)["ok"]
    club.play("a8")
    assert states(club) == ["sent", "sent", "failed", "failed", "sent", "sent"]
    assert arrived("alice", 2)[-1].subject == "Trilbert Board 101 alice"
    assert (problems_of(club), hard_bounces(club)) == (["failed mail"], 0)
    assert not club.home.store.outbox.has_relay_fault()


def test_a_mail_that_is_too_large_with_its_picture_goes_without(club, arrived):
    club.do("set bob secret2 format html", "trilbert challenge alice bob")
    assert arrived("bob", 1)[0].parts("image/png") == []
    assert problems_of(club) == []


def test_a_refusal_of_our_sender_at_rcpt_stops_the_clocks_and_keeps_the_mail(club, arrived):
    club.configure(address="banned@example.org")
    with freezegun.freeze_time() as clock:
        club.do(*["trilbert challenge -nagtime=1 -forfeittime=2 alice bob"] * 3)
        run_for(club, clock, 4 * 24)
        assert (problems_of(club), hard_bounces(club)) == (["sending account"], 0)
        club.configure(address="games@example.org")
        run_for(club, clock, 6)
        assert (problems_of(club), states(club)) == ([], ["sent"] * 6)
    assert len(arrived("alice", 3)) == 3
    assert club.board()["status"] == "active"


def test_only_an_unknown_recipient_is_stopped(club):
    club.do("change address bob secret2 nobody@players.example")
    club.do(*["trilbert challenge alice bob"] * 4)
    assert club.rows("SELECT hard_bounces, stopped FROM mailboxes") == [(3, "bouncing")]
    assert (states(club).count("sent"), problems_of(club)) == (4, [])


def test_a_mail_whose_text_is_refused_holds_up_neither_the_turn_nor_later_mail(club, arrived):
    club.do("trilbert challenge alice bob")
    with freezegun.freeze_time() as clock:
        assert club.shell("trilbert move 101 alice secret1 a7", "cheap watches")["ok"]
        club.mail("alice@players.example", "list", To="games@example.org")
        run_for(club, clock, 2, step=1)
        assert "here it is again" in arrived("bob", 2)[-1].prose
        club.play("a8")
    assert arrived("alice", 3)[-1].subject == "Trilbert Board 101 alice"
    assert club.rows("SELECT blame FROM deliveries WHERE state != 'sent'") == [("content",)] * 2
    assert (problems_of(club), hard_bounces(club)) == (["failed mail"], 0)


@pytest.mark.parametrize("name", BOUNCES)
def test_of_postfixs_bounces_only_user_unknown_counts(club, arrived, name):
    club.do(f"change address alice secret1 {name}@players.example")
    club.do(*["trilbert challenge alice bob"] * 3)
    for bounce in arrived("games", 3):
        club.receive(bounce.raw)
    assert states(club).count("bounced") == 3
    assert hard_bounces(club) == (3 if name == "dead" else 0)
    assert problems_of(club) == ([] if name in ("dead", "full") else ["bounces"])
    club.do("change address alice secret1 alice@players.example")
    with freezegun.freeze_time() as clock:
        run_for(club, clock, 1, step=1)
    assert states(club).count("sent") == (3 if name == "dead" else 6)


@pytest.mark.parametrize(
    ("address", "words"),
    [("games", "the relay said 250 2.1.5 Ok"), ("banned", "554 5.7.1 ADDRESS Sender address rej")],
)
def test_doctor_goes_as_far_as_rcpt(tmp_path, daemons, address, words):
    home, relay = tmp_path / "home", f"127.0.0.1:{daemons[1].port}"
    mine = ["--address", f"{address}@example.org", "--contact", "alice@players.example"]
    program(home, "init", *mine, "--relay", relay)
    settings = home / "pbem.toml"
    settings.write_text(settings.read_text().replace('#security = "starttls"', 'security = "none"'))
    assert words in " ".join(program(home, "doctor").stdout.split())
