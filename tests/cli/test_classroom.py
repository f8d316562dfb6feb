"""`pbem classroom`, from an empty home."""

import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from pbem.club.accounts import login
from pbem.club.actors import Visitor
from pbem.errors import Refusal
from pbem.settings import Listen, Settings
from pbem.web.connections import OpenConnections
from tests.groups.classes import make_teacher
from tests.harness import program
from tests.web.serving import Client


@contextmanager
def classroom(home):
    """Gives the site's address, and the path of the teacher's link."""
    words = "--home", home, "classroom", "--http", "127.0.0.1:0", "--no-browser"
    with subprocess.Popen(
        [sys.executable, "-m", "pbem", *words], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            links = (re.search(r"(http:\S+)(/classroom\S+)", line) for line in process.stdout)
            yield next(filter(None, links)).groups()
        finally:
            process.terminate()


def follow(teacher, link):
    assert "The children open" in teacher.get(link)
    return teacher.post("/classroom", code=link.partition("=")[2])


def test_the_link_works_once_and_a_second_start_finds_everything(tmp_path):
    with classroom(tmp_path / "home") as (url, link):
        teacher, other = Client(url), Client(url)
        follow(teacher, link)
        teacher.post("/groups", name="Year 7")
        assert "has been used" in other.get(link)
        refused = other.post("/login", userid="teacher", password="x")
        assert "ask your teacher" in refused
        assert "/forgot" not in refused
        other.post("/signup", userid="mallory", new_password="secret1")
        assert other.status >= 400
    with classroom(tmp_path / "home") as (url, link):
        assert "year-7" in follow(Client(url), link)


def test_it_takes_over_neither_a_mail_server_nor_a_players_account(club):
    words = "classroom", "--http", "127.0.0.1:0", "--no-browser", "--teacher", "alice"
    assert "no teacher" in program(club.path, *words).stderr
    (club.path / "pbem.toml").write_text('[relay]\nhost = "127.0.0.1"')
    assert "set up for mail" in program(club.path, *words).stderr


def test_a_teacher_logs_in_only_at_the_machine_itself(club):
    make_teacher(club, "alice")
    club.configure(listen=Listen(private_only=True))

    def log_in(client, *account):
        return login.log_in(club.home.club(Visitor(client=client)), club.home.passwords, *account)

    assert log_in("127.0.0.1", "alice", "secret1").userid == "alice"
    assert log_in("192.168.1.7", "bob", "secret2").userid == "bob"
    for password in ("secret1", "a-guess"):
        with pytest.raises(Refusal, match="only at the computer"):
            log_in("192.168.1.7", "alice", password)


@pytest.mark.parametrize(
    ("peer", "is_answered"),
    [
        *((peer, True) for peer in ("10.1.2.3", "192.168.0.9", "127.0.0.1", "fd00::/64", "::/64")),
        *((peer, False) for peer in ("8.8.8.8", "2606:4700::/64", "unknown")),
    ],
)
def test_only_private_networks_are_answered(peer, is_answered):
    """Tests listen on loopback, where no client can have these addresses."""

    class Peer(SimpleNamespace):
        __hash__ = object.__hash__

    written = []
    transport = SimpleNamespace(write=written.append, close=lambda: None)
    connections = OpenConnections(Settings(listen=Listen(private_only=True)))
    connections.admit(Peer(peer=peer, client=None, transport=transport))
    assert [text[:12] for text in written] == ([] if is_answered else [b"HTTP/1.1 403"])
