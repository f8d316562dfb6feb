"""Backups, a full disk, pruning, init and doctor."""

import os
import re
import resource
import smtplib
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pbem.cli.init import TEMPLATE
from pbem.service.tick import tick
from pbem.settings import DAY, Settings, load_settings, variable_names
from tests.cli.test_serve import LONG_GAME
from tests.harness import PASSWORDS, ClubUnderTest, Server, eventually, program, write
from tests.mail.relays import free_port


def move_mail(turn):
    userid = ("alice", "bob")[turn % 2]
    return userid, f"trilbert move 101 {userid} {PASSWORDS[userid]} {LONG_GAME[turn]}"


def test_backups_taken_under_load_restore_whole(game, tmp_path):
    def play(server):
        for turn in range(len(LONG_GAME)):
            server.send(*move_mail(turn))
            for _ in range(10):
                server.send("carol", "trilbert challenge carol alice")

    backups = []
    with Server(game.path, "--no-rate-limits") as server, ThreadPoolExecutor(1) as pool:
        load = pool.submit(play, server)
        while not load.done() and len(backups) < 3:
            acknowledged = len(game.board()["moves"])
            backups.append((tmp_path / f"{len(backups)}.db", acknowledged))
            assert program(game.path, "backup", backups[-1][0]).returncode == 0
        load.result()
        assert "Stop it first" in program(game.path, "restore", backups[0][0]).stderr
    for file, acknowledged in backups:
        assert program(tmp_path / "new", "restore", file).returncode == 0
        assert program(tmp_path / "new", "check").returncode == 0
        restored = ClubUnderTest(tmp_path / "new")
        with restored.home:
            moves = restored.board()["moves"]
        assert len(moves) >= acknowledged
        assert moves == LONG_GAME[: len(moves)]
    assert len(list((tmp_path / "new").glob("pbem.db.replaced-*"))) == len(backups) - 1


def test_a_token_from_a_lost_future_plays_nothing(game, tmp_path):
    program(game.path, "backup", tmp_path / "b.db")
    game.play("a7")
    lost = game.newest("bob")
    program(tmp_path / "new", "restore", tmp_path / "b.db")
    restored = ClubUnderTest(tmp_path / "new")
    with restored.home:
        restored.play("b1")
        restored.reply(lost, "a8")
        assert restored.board()["moves"] == ["b1"]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET move = '8,8,a'",
        "UPDATE events SET move = 'x'",
        "UPDATE boards SET to_move = 1",
    ],
)
def test_check_finds_damage_and_restore_refuses_it(game, tmp_path, damage):
    game.play("a7")
    game.rows("DROP TRIGGER events_never_change")
    game.rows(damage)
    check = program(game.path, "check")
    assert (check.returncode, check.stdout[:10]) == (1, "board 101:")
    program(game.path, "backup", tmp_path / "bad.db")
    program(tmp_path / "other", "signup", "dave", "secret4")
    assert program(tmp_path / "other", "restore", tmp_path / "bad.db").returncode == 1
    assert program(tmp_path / "other", "set", "dave", "secret4").returncode == 0


def test_backup_keeps_the_newest_and_overwrites_nothing(game):
    folder = game.path / "backups"
    folder.mkdir()
    for name in ("pbem-20010101-000000.db", "pbem-20020101-000000.db", "mine.db"):
        (folder / name).write_text("old")
    new = program(game.path, "backup", "--keep", "2").stdout.strip()
    assert sorted(file.name[:9] for file in folder.iterdir())[:2] == ["mine.db", "pbem-2002"]
    assert program(game.path, "backup", folder / "mine.db").returncode == 1
    with closing(sqlite3.connect(new)) as copy:
        assert copy.execute("SELECT count(*) FROM boards").fetchone() == (1,)


@pytest.fixture
def no_bytecode():
    """Under a limit on file size, Python would leave half a .pyc file for every later run."""
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_gives_451_and_loses_nothing(game, no_bytecode):
    """A limit on file size makes the server's writes fail as a full disk would."""
    mails = [write(*move_mail(turn)) for turn in range(6)]
    with Server(game.path, env=no_bytecode) as server, server.smtp() as client:

        def limit_files(size):
            for id in (server.process.pid, *server.children()):
                resource.prlimit(id, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        for raw in mails:
            limit_files(4096)
            with pytest.raises(smtplib.SMTPDataError, match="451"):
                client.sendmail("a@example.org", ["pbem@localhost"], raw)
            limit_files(resource.RLIM_INFINITY)
            client.sendmail("a@example.org", ["pbem@localhost"], raw)
        eventually(lambda: not game.home.store.outbox.waiting())
    assert game.board()["moves"] == LONG_GAME[:6]
    assert len(game.new_mail()) == 12
    assert program(game.path, "check").returncode == 0


def test_a_server_refuses_to_start_on_a_full_disk(game, no_bytecode):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))

    game.home.__exit__()
    words = "serve", "--smtp", "127.0.0.1:0"
    result = program(game.path, *words, preexec_fn=limit_files, env=no_bytecode)
    assert (result.returncode, result.stderr) == (1, "pbem: The database failed: disk I/O error.\n")
    assert program(game.path, "check").returncode == 0


def test_delivered_mail_and_old_receipts_are_pruned(clock, game):
    game.mail("alice", "trilbert move 101 alice secret1 a7", "A private word")
    assert game.rows("SELECT * FROM outbox WHERE body NOT NULL") == []
    game.do("trilbert resign 101 bob secret2")
    for _ in range(31):
        clock.tick(DAY)
        tick(game.home)
    for table in ("outbox", "receipts", "tallies", "arrivals"):
        assert game.rows(f"SELECT * FROM {table}") == []


def test_the_template_has_every_setting_at_its_default(tmp_path):
    text, count = re.subn(r"(?m)^#(?=\w)", "", TEMPLATE.read_text())
    (tmp_path / "all.toml").write_text(text)
    assert load_settings(tmp_path / "all.toml", {}) == Settings()
    assert count == len(variable_names())


def test_init_and_doctor(tmp_path, monkeypatch):
    home, dead = tmp_path / "home", f"127.0.0.1:{free_port()}"
    assert program(home, "init", "--address", "nonsense").returncode == 1
    words = ["init", "--address", "games@example.org", "--relay", dead, "--imap", dead]
    assert [program(home, *words).returncode for _ in range(2)] == [0, 1]
    assert (home / "pbem.toml").stat().st_mode & 0o077 == 0
    monkeypatch.setenv("PBEM_RELAY_HOTS", "x")
    doctor = program(home, "doctor")
    advice = " ".join(doctor.stdout.split())
    assert doctor.returncode == 1
    assert all(
        hint in advice for hint in ("Check relay.host", "Check imap.host", "PBEM_RELAY_HOST?")
    )
