"""The process that handles mail for the server."""

import errno
import os
import signal
import smtplib
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from pbem.mail.inbound.message import Envelope
from pbem.mail.outbound.delivery import deliver_due
from pbem.service.mail_process import MailProcess
from pbem.store import disk
from tests.harness import Server, eventually, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds it in /proc")

MOVE = write("alice", "trilbert move 101 alice secret1 a7")


def send(server, raw):
    with server.smtp() as client:
        client.sendmail("alice@example.org", ["pbem@localhost"], raw)


def started_process(server):
    server.send("bob", "list")
    [process] = server.children()
    return process


def is_running(id):
    try:
        return Path(f"/proc/{id}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def hand_over(server, raw):
    """Sends a mail and gives the connection, without waiting for the answer."""
    client = smtplib.SMTP("127.0.0.1", server.port, "localhost", 60)
    client.ehlo()
    client.mail("alice@example.org")
    client.rcpt("pbem@localhost")
    client.docmd("DATA")
    client.send(raw + b"\r\n.\r\n")
    with server.smtp() as other:  # by its answer, the server has read what came before
        other.noop()
    return client


def test_a_mail_in_hand_when_it_dies_gets_451_and_can_come_again(game):
    with Server(game.path) as server:
        process = started_process(server)
        os.kill(process, signal.SIGSTOP)
        client = hand_over(server, MOVE)
        os.kill(process, signal.SIGKILL)
        assert client.getreply()[0] == 451
        client.close()
        assert game.board()["moves"] == []
        send(server, MOVE)
        assert server.stop() == 0
    assert game.board()["moves"] == ["a7"]
    assert "deferred: the process that handles mail ended with status -9" in server.log
    assert "Traceback" not in server.log


def test_a_mail_in_hand_at_sigterm_gets_its_answer(game):
    with Server(game.path) as server:
        process = started_process(server)
        with game.home.store.writing():
            client = hand_over(server, MOVE)
            for id in (server.process.pid, process):
                os.kill(id, signal.SIGTERM)
            time.sleep(0.2)
        assert client.getreply()[0] == 250
        client.close()
        assert server.process.wait(60) == 0
    assert game.board()["moves"] == ["a7"]
    assert not is_running(process)


def test_it_ends_when_the_server_is_killed(game):
    with Server(game.path) as server:
        process = started_process(server)
    eventually(lambda: not is_running(process))
    assert "Traceback" not in server.log


def test_senders_that_hang_up_leave_it_working(game):
    with Server(game.path) as server:
        started_process(server)
        with game.home.store.writing():
            for _ in range(6):
                hand_over(server, MOVE).close()
        server.send("bob", "trilbert show 101")
        assert server.stop() == 0
    assert game.board()["moves"] == ["a7"]
    assert "Traceback" not in server.log


def test_a_slow_mail_is_overtaken(game):
    """The first mail's Argon2 check is made to cost seconds."""
    slow = "replace(password_hash, 'm=8,t=1', 'm=19456,t=200')"
    game.rows(f"UPDATE players SET password_hash = {slow} WHERE id = 1")
    with Server(game.path) as server:
        started_process(server)
        client = hand_over(server, MOVE)
        server.send("bob", "trilbert show 101")
        assert client.getreply()[0] == 250
        client.close()
    assert server.log.index("trilbert show") < server.log.index("trilbert move")


def test_mails_that_arrive_together_start_one_process(club):
    with Server(club.path) as server, ThreadPoolExecutor(6) as pool:
        list(pool.map(server.send, ["alice"] * 6, ["list"] * 6))
        assert len(server.children()) == 1


def test_nobody_is_told_of_a_move_until_it_is_flushed(game, monkeypatch):
    def fail(path):
        assert Path(path).name == "pbem.db-wal"
        raise OSError(errno.EIO, "Input/output error")

    with closing(MailProcess(game.home, wake=lambda for_robots: None)) as process:
        with monkeypatch.context() as patch:
            patch.setattr(disk, "flush", fail)
            with pytest.raises(OSError, match="Input/output"):
                process.take_if_quick(MOVE, Envelope())
            with pytest.raises(OSError, match="Input/output"):
                deliver_due(game.home)
            assert game.home.store.outbox.waiting() == 2
        process.take_if_quick(MOVE, Envelope())
    assert len(game.new_mail()) == 2
    assert game.board()["moves"] == ["a7"]


def test_a_database_that_is_a_link_to_another_disk_is_flushed_there(game, tmp_path):
    home = tmp_path / "linked"
    home.mkdir()
    (home / "pbem.db").symlink_to(game.home.database)
    with Server(home) as server:
        send(server, MOVE)
        eventually(lambda: len(list(home.glob("maildir/new/*"))) == 2)
    assert game.board()["moves"] == ["a7"]
