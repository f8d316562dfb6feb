import errno
import os

import pytest

from pbem.club.letters import sending
from pbem.club.letters.letter import Letter
from pbem.drawing import Prose
from pbem.mail.outbound.delivery import deliver_due
from pbem.settings import DAY, HOUR, Relay
from tests.mail.failures import states
from tests.mail.relays import certificates, check_login, free_port, plain_relay, running_relay

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


def later(club, clock, seconds):
    clock.tick(seconds)
    deliver_due(club.home)


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize("wrong", [{}, {"password": "wrong"}, {"ca_file": ""}], ids=str)
def test_relay_with_tls_and_a_login(club, tmp_path, security, wrong, caplog):
    port, context = free_port(), certificates(tmp_path)
    relay = Relay(
        "127.0.0.1", port, security, "club", "relay-pass", ca_file=str(tmp_path / "ca.pem")
    )
    club.configure(relay=relay._replace(**wrong))
    tls = {"tls_context": context, "require_starttls": True}
    if security == "tls":
        tls = {"ssl_context": context, "auth_require_tls": False}
    with running_relay(port, authenticator=check_login, auth_required=True, **tls) as recorder:
        club.do("trilbert challenge alice bob")
    assert len(recorder.mails) == (0 if wrong else 2)
    assert states(club) == ["waiting" if wrong else "sent"] * 2
    assert "relay-pass" not in caplog.text


def test_relay_with_xoauth2(club):
    port = free_port()
    club.configure(relay=Relay("127.0.0.1", port, "none", "club", token_command="echo fresh"))
    with running_relay(port, auth_required=True, auth_require_tls=False) as recorder:
        club.do("trilbert challenge alice bob")
    assert len(recorder.mails) == 2


def test_a_relay_without_starttls_gets_nothing(club):
    port = free_port()
    club.configure(relay=Relay("127.0.0.1", port))
    with running_relay(port) as recorder:
        club.do("trilbert challenge alice bob")
    assert (recorder.mails, states(club)) == ([], ["waiting"] * 2)


def test_mail_waits_for_a_dead_relay_and_keeps_its_order(club, clock):
    port = plain_relay(club)
    club.do("trilbert challenge alice bob")
    later(club, clock, 4 * DAY)
    with running_relay(port) as recorder:
        club.play("a7")
    assert [mail.subject[:3] for mail in recorder.mails] == ["New", "New", "Tri", "Tri"]


@pytest.mark.parametrize("answer", ["451 4.3.0 Later", "550 5.4.5 Daily sending quota exceeded"])
def test_retries_back_off_for_five_days_with_one_message_id(club, clock, answer):
    club.do("set alice secret1 format text", "change address bob secret2")
    with running_relay(plain_relay(club)) as recorder:
        recorder.data_answer = answer
        club.do("trilbert challenge alice bob")
        for _ in range(60):
            later(club, clock, 60)
        assert 5 < len(recorder.attempts) < 15
        later(club, clock, 5 * DAY - 2 * HOUR)
        assert states(club) == ["waiting"]
        later(club, clock, HOUR)
    assert states(club) == ["failed"]
    assert len({mail["Message-ID"] for mail in recorder.attempts}) == 1


def test_one_dead_address_holds_up_no_other(club, clock, caplog):
    club.do("change address alice secret1 gone@example.org full@example.org alice@example.org")
    with running_relay(plain_relay(club)) as recorder:
        recorder.rcpt_answers = {
            "gone@example.org": "550 5.1.1 <gone@example.org> unknown",
            "full@example.org": "552 5.2.2 Mailbox full",
        }
        club.do("trilbert challenge alice bob")
        assert states(club) == ["failed", "waiting", "sent", "sent"]
        recorder.rcpt_answers = {}
        later(club, clock, 60)
    assert [mail.recipients[0][:3] for mail in recorder.mails] == ["ali", "bob", "ful"]
    assert "gone@" not in "".join(r.getMessage() for r in caplog.records if r.name == "pbem")


def test_unconfirmed_addresses_board_mail_waits_and_other_mail_is_dropped(club, clock, caplog):
    club.mail("dave", "signup dave secret4")
    assert [len(club.mail("dave", "list")) for _ in range(10)] == [1] * 9 + [0]
    assert "not sent" in caplog.text
    club.do("trilbert challenge dave bob")
    assert [mail.to for mail in club.new_mail()] == ["bob@example.org"]
    clock.tick(HOUR)
    assert [mail.subject for mail in club.new_mail()] == ["New Trilbert Board 101 dave"]


def test_all_unconfirmed_addresses_share_a_limit(empty_club):
    empty_club.configure(limits={"unconfirmed_total_per_hour": 2})
    assert [len(empty_club.mail(f"n{n}@example.net", "list")) for n in range(3)] == [1, 1, 0]
    empty_club.configure(rate_limits=False)
    assert len(empty_club.mail("n3@example.net", "list")) == 1


def test_under_a_quota_your_turn_goes_first(club, clock):
    """But not ahead of an older mail about the same board, which would then come last."""
    club.configure(limits={"sent_per_day": 1})
    club.do("trilbert challenge bob carol", "trilbert challenge bob alice")
    club.play("a7", 102)
    sent = club.new_mail()
    for _ in range(5):
        clock.tick(DAY)
        sent += club.new_mail()
    assert [(mail.to[:3], mail.subject) for mail in sent] == [
        ("bob", "New Trilbert Board 101 bob"),
        ("bob", "New Trilbert Board 102 bob"),
        ("ali", "New Trilbert Board 102 bob"),
        ("ali", "Trilbert Board 102 alice"),
        ("car", "New Trilbert Board 101 bob"),
    ]  # and bob's copy of his move is dropped


def test_a_mail_that_waited_shows_the_board_as_it_was(club, clock):
    club.do("trilbert challenge alice bob")
    at_start = club.newest("alice").parts("image/png")
    port = plain_relay(club)
    club.do("trilbert challenge alice bob")
    club.play("a7", 102)
    with running_relay(port) as recorder:
        later(club, clock, 60)
    assert [mail.parts("image/png") == at_start for mail in recorder.mails] == [1, 1, 0, 0]


def test_the_parts_and_headers_of_a_board_mail(game):
    mail = game.newest("alice")
    assert [part.get_content_type() for part in mail.message.walk()] == [
        "multipart/alternative",
        "text/plain",
        "multipart/related",
        "text/html",
        "image/png",
    ]
    assert mail.text.encode() in mail.raw
    image = list(mail.message.walk())[-1]
    [html] = mail.parts("text/html")
    assert f'src="cid:{image["Content-ID"][1:-1]}"' in html
    assert "http" not in html
    assert ("o---o---o" in mail.text, "o---o---o" in html) == (True, False)
    assert all(mail[name] for name in ("Date", "X-Auto-Response-Suppress", "List-Unsubscribe"))
    assert mail["Auto-Submitted"] == "auto-generated"
    assert not any(part.defects for part in mail.message.walk())


def fail_to_flush(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_no_mail_goes_while_its_move_cannot_be_flushed(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_to_flush)
        game.play("a7")
        assert states(game)[-2:] == ["waiting"] * 2
    assert len(game.new_mail()) == 2


def test_the_record_that_a_mail_has_gone_is_flushed(game, monkeypatch):
    flushed = []
    monkeypatch.setattr("pbem.store.Store.flush", lambda _: flushed.append(states(game)[-2:]))
    game.play("a7")
    assert flushed[-1] == ["sent"] * 2


@pytest.mark.parametrize(
    "subject", ["Plain; short, too", "Zoë's", "long " * 197 + "end", "long " * 300 + "end"], ids=len
)
def test_a_subject_arrives_whole_in_lines_that_smtp_allows(club, subject):
    with club.home.store.writing():
        sending.to_address(club.home.club(), "alice@example.org", Letter(subject, [Prose("Hi")]))
    mail = club.newest("alice")
    assert mail.raw.isascii()
    assert max(map(len, mail.raw.splitlines())) <= 998
    assert mail.subject == subject


def test_mail_that_cannot_be_flushed_is_not_counted_as_sent(game, clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pbem.store.Store.flush", lambda store: None)  # only the Maildir is full
        patch.setattr(os, "fsync", fail_to_flush)
        game.play("a7")
        assert (states(game)[-2:], game.new_mail()) == (["waiting"] * 2, [])
    clock.tick(HOUR)
    assert [mail.to for mail in game.new_mail()] == ["alice@example.org", "bob@example.org"]
