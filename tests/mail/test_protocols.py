"""What the standards and the large providers expect of our mail and our doors."""

import base64
import mailbox
import re
import smtplib
from urllib.parse import parse_qs, urlsplit

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from pbem.mail.outbound.signing import signed
from pbem.settings import Dkim, Relay, Settings
from tests.harness import Server, write
from tests.mail.failures import problems_of

OURS = ["pbem@localhost"]


def test_postmasters_mail_goes_to_the_contact_and_is_never_run(game, monkeypatch):
    monkeypatch.setenv("PBEM_CONTACT", "host@example.net")
    raw = write("alice", "trilbert move 101 alice secret1 a7", "Your server is odd.")
    with Server(game.path) as server, server.smtp() as client:
        for address in ("Postmaster", "postmaster@localhost"):
            client.sendmail("alice@example.org", [address], raw)
        with pytest.raises(smtplib.SMTPRecipientsRefused):
            client.sendmail("alice@example.org", ["postmaster@example.org"], raw)
    mails = game.new_mail()
    assert [mail.to for mail in mails] == ["host@example.net"] * 2
    assert "Your server is odd." in mails[0].text
    assert game.board()["moves"] == []


def test_without_a_contact_postmasters_mail_is_kept_up_to_a_limit(empty_club, monkeypatch):
    monkeypatch.setenv("PBEM_LIMITS_POSTMASTER_MAILS_PER_HOUR", "1")
    with Server(empty_club.path) as server, server.smtp() as client:
        client.sendmail("a@example.org", ["postmaster"], write("a", "Abuse"))
        with pytest.raises(smtplib.SMTPDataError, match=r"451.*postmaster_mails_per_hour"):
            client.sendmail("a@example.org", ["postmaster"], write("a", "More"))
    kept = mailbox.Maildir(empty_club.path / "postmaster")
    assert ([mail["Subject"] for mail in kept], problems_of(empty_club)) == (
        ["Abuse"],
        ["postmaster"],
    )


def test_international_addresses_are_answered_rightly_or_refused(empty_club):
    def send(envelope, author):
        raw = f"From: {author}\r\nSubject: help\r\n\r\n".encode()
        client.sendmail(envelope, OURS, raw, ["SMTPUTF8"])

    with Server(empty_club.path) as server, server.smtp() as client:
        with pytest.raises(smtplib.SMTPSenderRefused, match="553"):
            send("jürgen@example.org", "jürgen@example.org")
        with pytest.raises(smtplib.SMTPDataError, match="553"):
            send("forwarder@example.org", "Jürgen <jürgen@example.org>")
        send("j@example.org", "Jürgen <j@example.org>")
        send("a@straße.example", "a@straße.example")
    assert [mail.to for mail in empty_club.new_mail()] == [
        "j@example.org",
        "a@xn--strae-oqa.example",
    ]


def test_lmtp_pipelines_and_gives_enhanced_codes(game):
    with (
        Server(game.path, "--lmtp", "127.0.0.1:0") as server,
        smtplib.LMTP("127.0.0.1", server.port_of("LMTP"), "localhost") as client,
    ):
        client.ehlo()
        assert all(map(client.has_extn, ("pipelining", "enhancedstatuscodes", "8bitmime")))
        recipients = "".join(f"RCPT TO:<{name}@localhost>\r\n" for name in ("pbem", "x", "pbem+y"))
        client.send(f"MAIL FROM:<alice@example.org>\r\n{recipients}DATA\r\n")
        replies = [client.getreply() for _ in range(5)]
        client.send("Subject: trilbert move 101 alice secret1 a7\r\n\r\n.\r\nNONSENSE\r\n")
        replies += [client.getreply() for _ in range(3)]
    assert [code for code, _ in replies] == [250, 250, 550, 250, 354, 250, 250, 500]
    assert all(re.match(rb"\d\.\d\.\d ", words) for code, words in replies if code != 354)
    assert game.board()["moves"] == ["a7"]


def test_a_long_mailbox_name_makes_no_local_part_over_64(club):
    club.configure(address=f"{'n' * 40}@example.net")
    club.do("trilbert challenge alice bob")
    mail = club.newest("alice")
    headers = f"{mail['Reply-To']} {mail['List-Unsubscribe']}"
    assert max(map(len, re.findall(r"([\w+-]+)@", headers))) <= 64
    club.reply(mail, "a7")
    assert club.board()["moves"] == ["a7"]


@pytest.mark.parametrize("plus_addresses", [True, False])
def test_list_unsubscribe_works_at_once(club, plus_addresses):
    club.configure(plus_addresses=plus_addresses)
    club.do("trilbert challenge alice bob")
    link = urlsplit(str(club.newest("bob")["List-Unsubscribe"]).strip("<>"))
    assert ("+" in link.path) == plus_addresses
    club.mail("bob", parse_qs(link.query)["subject"][0], To=link.path)
    club.play("a7")
    assert [mail.to for mail in club.new_mail()] == ["alice@example.org"]


@pytest.mark.parametrize(
    ("host", "unsigned", "survives"),
    [
        ("email-smtp.eu-west-1.amazonaws.com", (), True),
        ("relay.example", ("date", "message-id"), True),
        ("smtp-mail.outlook.com", ("date",), True),
        ("relay.example", (), False),
    ],
)
def test_dkim_survives_a_new_message_id_and_date(tmp_path, host, unsigned, survives):
    key, forms = rsa.generate_private_key(65537, 1024), serialization
    (tmp_path / "key").write_bytes(
        key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, forms.NoEncryption())
    )
    public = key.public_key().public_bytes(
        forms.Encoding.DER, forms.PublicFormat.SubjectPublicKeyInfo
    )
    settings = Settings(relay=Relay(host), dkim=Dkim(str(tmp_path / "key"), "pbem", unsigned))
    raw = signed(write("pbem@localhost", "Hello"), settings)
    changed = re.sub(rb"(?m)^(Message-ID|Date): .*", rb"\1: new", raw)
    record = b"v=DKIM1; p=" + base64.b64encode(public)
    assert dkim.verify(changed, dnsfunc=lambda name, timeout=0: record) == survives


def test_each_pre_forbids_wrapping_in_its_own_style(game):
    [html] = game.newest("alice").parts("text/html")
    styles = re.findall(r"<pre[^>]*>", html)
    assert styles
    assert all("white-space:pre;" in style and "overflow-x:auto" in style for style in styles)
