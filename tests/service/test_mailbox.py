import imaplib
import socket
import threading
from contextlib import contextmanager, suppress
from functools import partial

import pytest

from pbem.mail.inbound.handling import handle
from pbem.mail.transport import imap, imap_requests
from pbem.mail.transport.imap_idle import idle
from tests.harness import Server, eventually, program, write
from tests.mail.failures import problems_of, run_for
from tests.service.daemons import PASSWORD
from tests.service.mailboxes import A7, A8, read


def test_old_mail_is_left_alone_and_mail_that_someone_has_read_is_not(game, dovecot, account):
    dovecot.append(write("alice", A7), flags="(\\Seen)")
    read(game)
    assert (game.board()["moves"], game.board()["status"]) == (["a7"], "active")
    assert dovecot.count("UNSEEN") == 1


def test_the_spam_folder_is_read_but_spam_is_not_answered(game, dovecot, account):
    dovecot.append(write("spammer@example.net", "Cheap watches"), "Unwanted")
    dovecot.append(write("alice", A7), "Unwanted")
    read(game)
    assert [mail.to[:3] for mail in game.new_mail()] == ["ali", "bob"]


def test_one_bad_mail_blocks_no_other_and_is_not_marked(game, dovecot, account):
    def choke_on_bob(raw, envelope):
        assert b"bob" not in raw
        return handle(game.home, raw, envelope)

    for mail in (write("bob", A8), write("alice", A7)):
        dovecot.append(mail)
    read(game, choke_on_bob)
    assert (game.board()["moves"], dovecot.count("UNSEEN")) == (["a7"], 2)
    read(game)
    assert (game.board()["moves"], dovecot.count("UNSEEN")) == (["a7", "a8"], 1)


def test_a_crash_after_the_commit_plays_nothing_twice(game, dovecot, account):
    def crash(raw, envelope):
        handle(game.home, raw, envelope)
        raise KeyboardInterrupt

    dovecot.append(write("alice", "trilbert challenge alice carol", Message_ID=None))
    with pytest.raises(KeyboardInterrupt):
        read(game, crash)
    read(game)
    assert game.rows("SELECT number FROM boards") == [(101,), (102,)]


@pytest.mark.parametrize(
    ("change", "works"),
    [
        ({"password": "", "token_command": f"echo {PASSWORD}"}, True),
        ({"security": "starttls"}, True),
        ({"password": "wrong"}, False),
        ({"ca_file": ""}, False),
        ({"token_command": "false"}, False),
    ],
    ids=str,
)
def test_ways_of_logging_in(game, dovecot, account, change, works):
    port = dovecot.plain_port if "security" in change else dovecot.port
    game.configure(imap=account._replace(port=port, **change))
    dovecot.append(write("alice", A7))
    with suppress(*imap.FAULTS):
        read(game)
    assert game.board()["moves"] == ["a7"] * works
    assert dovecot.count("ALL") == (1 if works else 2)


@contextmanager
def link_that_drops_once(port, marker):
    """A proxy that cuts the first connection on which `marker` comes from the server."""
    listener, dropped = socket.create_server(("127.0.0.1", 0)), []

    def carry(source, target, is_answer):
        with suppress(OSError):
            while data := source.recv(4096):
                if is_answer and marker in data and not dropped:
                    dropped.append(target.sendall(data[: data.index(marker) + len(marker)]))
                    break
                target.sendall(data)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while client := listener.accept()[0]:
                server = socket.create_connection(("127.0.0.1", port))
                for ends in ((client, server, False), (server, client, True)):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    with listener:
        yield listener.getsockname()[1], dropped
        listener.shutdown(socket.SHUT_RDWR)


def test_the_link_drops_in_mid_fetch(club, dovecot, account):
    club.play("b6 b5 a11")
    with link_that_drops_once(dovecot.plain_port, b"secret2 b1") as (port, dropped):
        (club.path / "pbem.toml").write_text(
            f'[imap]\nhost = "127.0.0.1"\nport = {port}\nsecurity = "none"\n'
            f'user = "games"\npassword = "{PASSWORD}"\n'
        )
        with Server(club.path) as server:
            dovecot.append(write("bob", "", "trilbert move 101 bob secret2 b13"))
            eventually(lambda: len(club.board()["moves"]) == 4)
            assert server.stop() == 0
    assert dropped
    assert club.board()["moves"] == ["b6", "b5", "a11", "b13"]
    assert "secret2" not in server.log


def test_replies_work_without_plus_addresses_even_if_the_message_id_is_replaced(game):
    game.configure(plus_addresses=False)
    [mail] = game.mail("alice", "trilbert show 101")
    assert mail["Reply-To"] == "pbem@localhost"
    references = f"{mail['References']} <replaced@relay.example>"
    game.reply(mail, "a7", In_Reply_To="<replaced@relay.example>", References=references)
    assert game.board()["moves"] == ["a7"]


def test_a_junk_folder_that_cannot_be_selected_does_not_stop_the_inbox(game, dovecot, account):
    with dovecot.client("games") as client:
        assert client.create("Junk.Old")[0] == "OK"
        assert any(b"Noselect" in line and b"Junk" in line for line in client.list()[1])
    dovecot.append(write("alice", A7))
    read(game)
    assert (game.board()["moves"], problems_of(game)) == (["a7"], [])
    game.configure(imap=account._replace(spam_folder="Junk"))
    dovecot.append(write("bob", A8))
    read(game)
    assert (game.board()["moves"], problems_of(game)) == (["a7", "a8"], ["spam folder"])


def test_starttls_on_993_is_explained_and_no_server_starts(game):
    (game.path / "pbem.toml").write_text(
        '[imap]\nhost = "localhost"\nuser = "u"\nsecurity = "starttls"'
    )
    for tool in ("doctor", "tick", "serve"):
        result = program(game.path, tool)
        assert (result.returncode, result.stderr[:19]) == (1, "pbem: imap.port 993")


def test_no_clock_runs_while_the_mailbox_cannot_be_read(clock, club):
    club.do("trilbert challenge -nagtime=1 -forfeittime=2 alice bob")
    for _ in range(12):
        imap.note_fault(club.home, ValueError())
        run_for(club, clock, 6)
    assert (club.board()["status"], problems_of(club)) == ("active", ["mailbox"])


WITHOUT_UIDPLUS = "imap_capability = IMAP4rev1 IDLE SPECIAL-USE"
AS_GMAIL = """imap_capability = +X-GM-EXT-1
namespace inbox {
  mailbox Bin {
    special_use = \\Trash
    auto = create
  }
}"""


@pytest.mark.parametrize(
    ("dovecot", "left"),
    [("", 1), (WITHOUT_UIDPLUS, 2)],
    indirect=["dovecot"],
    ids=["UIDPLUS", "without"],
)
def test_delete_spares_mail_that_someone_else_has_flagged(game, dovecot, account, left):
    with dovecot.client("games") as client:
        client.select()
        client.store("1", "+FLAGS", "\\Deleted")
    game.configure(imap=account._replace(delete=True))
    dovecot.append(write("alice", A7))
    read(game)
    assert (game.board()["moves"], dovecot.count("ALL")) == (["a7"], left)
    assert dovecot.count("SUBJECT resign") == 1


@pytest.mark.parametrize("dovecot", [AS_GMAIL], indirect=True, ids=["as Gmail"])
def test_at_gmail_delete_goes_by_way_of_the_trash(game, dovecot, account):
    dovecot.append(write("carol", "Somebody else's"), "Bin")
    game.configure(imap=account._replace(delete=True))
    for mail in (write("alice", A7), write("bob", A8)):
        dovecot.append(mail)
    read(game)
    assert game.board()["moves"] == ["a7", "a8"]
    with dovecot.client("games") as client:
        assert b"(MESSAGES 1 UIDNEXT 4)" in client.status("Bin", "(MESSAGES UIDNEXT)")[1][0]
    assert dovecot.count("ALL") == 1


def test_a_mail_that_comes_just_before_idle_does_not_wait(game, dovecot, account, monkeypatch):
    waits = []

    def idle_after_a_mail(client, is_over):
        if not waits:
            dovecot.append(write("alice", A7))
            waits.append((idle(client, is_over), is_over()))
        return True

    monkeypatch.setattr(imap, "idle", idle_after_a_mail)
    reader = imap.Reader(game.home, partial(handle, game.home), lambda: bool(game.board()["moves"]))
    reader.watch()
    assert waits == [(True, False)]


def test_a_mail_that_is_announced_during_the_last_search_does_not_wait(
    game, dovecot, account, monkeypatch
):
    search, late = imap_requests.uids_from, [write("alice", A7)]

    def search_and_miss(box, first):
        found = search(box, first)
        if late and box.folder.get() == "INBOX":
            dovecot.append(late.pop())
            box.client.noop()
        return found

    monkeypatch.setattr(imap_requests, "uids_from", search_and_miss)
    read(game)
    assert game.board()["moves"] == ["a7"]


@pytest.mark.parametrize(
    ("says", "result"),
    [
        (b"* 1 EXPUNGE\r\n* OK Still here\r\n+ idling\r\n* 3 EXISTS\r\n", True),
        (b"* 3 EXISTS\r\n+ idling\r\n", True),
        (b"idle BAD Unknown command\r\n", False),
    ],
)
def test_idle_takes_untagged_lines_before_its_start(says, result):
    ours, theirs = socket.socketpair()
    client = imaplib.IMAP4.__new__(imaplib.IMAP4)
    client.sock = ours

    def serve():
        for answer in [says, b"idle OK Done\r\n"][: 1 + result]:
            theirs.recv(100)
            theirs.sendall(answer)

    with ours, theirs:
        ours.settimeout(30)
        threading.Thread(target=serve, daemon=True).start()
        assert idle(client, lambda: False) is result


def test_the_end_of_a_long_session_is_no_fault(game, account, monkeypatch):
    def hang_up(client, is_over):
        raise EOFError

    monkeypatch.setattr(imap, "idle", hang_up)
    reader = imap.Reader(game.home, print, lambda: False)
    with pytest.raises(EOFError):
        reader.watch()
    monkeypatch.setattr(imap, "_SHORTEST_SESSION_SECONDS", 0)
    reader.watch()
