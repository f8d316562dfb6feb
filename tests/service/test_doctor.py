"""`doctor --send` through Postfix and Dovecot, and what `doctor` says of a home at rest."""

import json

import pytest

from tests.harness import Server, program, write
from tests.mail.relays import free_port
from tests.service.daemons import PASSWORD, Postfix

AT_A_PROVIDER = "virtual_mailbox_domains = example.org\nmydestination =\n"
PLUS = "recipient_delimiter = +\n"


def findings(home, topic, *flags):
    found = json.loads(program(home, "--json", "doctor", *flags).stdout)
    return [(each["text"], each["fix"]) for each in found if each["topic"] == topic]


@pytest.fixture
def home(tmp_path):
    return tmp_path / "new"


def set_up_mailbox(home, dovecot, postfix):
    """As the manual says, but for the test's own authority."""
    imap, relay = f"127.0.0.1:{dovecot.port}", f"127.0.0.1:{postfix.submission_port}"
    program(home, "init", "--address", "games@example.org", "--imap", imap, "--relay", relay)
    text = (home / "pbem.toml").read_text().replace('password = ""', f'password = "{PASSWORD}"')
    text = text.replace('#ca_file = ""', f'ca_file = "{dovecot.folder}/ca.pem"')
    (home / "pbem.toml").write_text(text)


def test_the_round_trip_through_a_mailbox(home, dovecot, monkeypatch):
    with Postfix(dovecot, AT_A_PROVIDER + PLUS) as postfix:
        set_up_mailbox(home, dovecot, postfix)
        (went, _), (kept, fix) = findings(home, "round trip", "--send")
        assert ("games+" in went, "were kept" in kept, fix) == (True, True, "")
        assert program(home, "tick").stderr == ""
        assert program(home, "doctor", "--send").returncode == 0
        assert program(home, "tick").stderr == ""
        assert dovecot.count("ALL") == 2  # neither was answered
        monkeypatch.setenv("PBEM_IMAP_PASSWORD", "wrong")
        [(text, fix)] = findings(home, "mailbox")
    assert text == "the server said [AUTHENTICATIONFAILED] Authentication failed."
    assert "imap.password" in fix


def test_the_round_trip_shows_whose_authentication_results_come(home, dovecot, monkeypatch):
    with Postfix(dovecot, AT_A_PROVIDER + PLUS) as postfix:
        set_up_mailbox(home, dovecot, postfix)
        monkeypatch.setenv("PBEM_AUTHENTICATION_SERVERS", "example.org")
        [(text, fix)] = findings(home, "authentication", "--send")
        assert ("No server is seen" in text, "empty authentication_servers" in fix) == (True, True)
        for server, is_right in (("mx.example.net", False), ("mx.example.org", True)):
            dovecot.append(write("alice", "help", Authentication_Results=f"{server}; dkim=none"))
            [(text, fix)] = findings(home, "authentication", "--send")
            assert (text.split()[0], not fix) == (server, is_right)


def test_a_provider_with_no_plus_addresses_that_replaces_the_message_id(home, dovecot, monkeypatch):
    replaces = "header_checks = regexp:{ { /^Message-ID:/ REPLACE Message-ID: <1@relay.example> } }"
    with Postfix(dovecot, AT_A_PROVIDER + replaces) as postfix:
        set_up_mailbox(home, dovecot, postfix)
        [(text, fix)] = findings(home, "round trip", "--send")
        assert ("550 5.1.1" in text, "plus_addresses = false" in fix) == (True, True)
        monkeypatch.setenv("PBEM_PLUS_ADDRESSES", "false")
        assert findings(home, "round trip", "--send")[-1] == (
            "On the way it lost its Message-ID, but replies will still move.",
            "",
        )


def test_the_round_trip_behind_postfix_needs_the_server(home, dovecot):
    port = free_port()
    routing = f"transport_maps = inline:{{ games@example.org=lmtp:inet:127.0.0.1:{port} }}"
    with Postfix(dovecot, AT_A_PROVIDER + PLUS + routing) as postfix:
        home.mkdir()
        (home / "pbem.toml").write_text(
            f'address = "games@example.org"\n[listen]\nlmtp = "127.0.0.1:{port}"\n'
            f'[relay]\nhost = "127.0.0.1"\nport = {postfix.port}\nsecurity = "none"\n'
        )
        with Server(home) as server:
            server.port_of("LMTP")
            assert findings(home, "clocks") == [("A server is running.", "")]
            assert [fix for _, fix in findings(home, "round trip", "--send")] == ["", ""]
        [(_, fix)] = findings(home, "round trip", "--send", "--wait", "1")
        assert "Is pbem serve running" in fix
        [(text, fix)] = findings(home, "clocks")
        assert (text[:21], "pbem serve" in fix) == ("No server is running.", True)


def test_moving_to_another_machine(game, home, tmp_path):
    (game.path / "pbem.toml").write_text('address = "games@example.org"\n')
    program(game.path, "backup", tmp_path / "move.db")
    assert "no pbem.toml" in program(home, "restore", tmp_path / "move.db").stdout
    text, fix = findings(home, "settings")[-1]
    assert ("pbem@localhost" in text, "Copy pbem.toml" in fix) == (True, True)
    (game.path / "pbem.toml").rename(home / "pbem.toml")
    assert program(home, "doctor").returncode == 0
    old = game.newest("alice")
    reply = f"From: alice@example.org\nIn-Reply-To: {old['Message-ID']}\n\na7\n"
    assert program(home, "receive", input=reply).returncode == 0
    assert "bob's turn" in program(home, "trilbert", "show", "101").stdout
