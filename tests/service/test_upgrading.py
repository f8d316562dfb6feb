"""Nothing migrates the database under an older server. tests/release runs the real ones."""

import sqlite3
from contextlib import closing

import pytest

from pbem.store.database import stored_format
from pbem.store.migrations import current_version
from pbem.store.service_lock import in_service
from tests.harness import Server, program, write
from tests.store.test_formats import FORMATS


@pytest.fixture
def old_home(tmp_path):
    (tmp_path / "home").mkdir(0o700)
    with closing(sqlite3.connect(tmp_path / "home/pbem.db")) as database:
        database.executescript((FORMATS / "2.sql").read_text())
    return tmp_path / "home"


def test_commands_say_to_restart_first(old_home):
    with in_service(old_home):
        assert "restart it first" in program(old_home, "list").stderr
        assert program(old_home, "receive", input=write("bob", "help").decode()).returncode == 75
        assert "Restart it" in program(old_home, "doctor").stdout
    assert stored_format(old_home / "pbem.db") == 2
    assert program(old_home, "list").returncode == 0
    assert stored_format(old_home / "pbem.db") == current_version()


def test_backup_and_doctor_never_migrate(old_home, tmp_path):
    assert program(old_home, "backup", tmp_path / "b.db").returncode == 0
    assert "boards replay" in program(old_home, "doctor").stdout
    assert [stored_format(file) for file in (old_home / "pbem.db", tmp_path / "b.db")] == [2, 2]
    assert not [*old_home.glob("*format*"), *old_home.glob(".*")]


def test_a_second_server_is_refused(empty_club):
    with Server(empty_club.path):
        second = program(empty_club.path, "serve", "--smtp", "127.0.0.1:0")
    assert (second.returncode, "A server is running" in second.stderr) == (1, True)
