import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pbem.errors import HomeError
from pbem.service.tick import tick
from pbem.store import Store, migrations
from tests.harness import program, write


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def closed(game):
    game.play("a7")
    game.home.__exit__()
    return game.home.database


def test_schema_is_the_current_format(closed):
    assert sql(closed, "PRAGMA user_version") == [(migrations.current_version(),)]


def test_durability_settings(empty_club):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [empty_club.rows(f"PRAGMA {name}")[0][0] for name in pragmas] == ["wal", 2, 1]


def test_a_newer_database_is_refused_untouched(closed):
    sql(closed, "PRAGMA journal_mode=DELETE")
    sql(closed, "PRAGMA user_version=999")
    before = closed.read_bytes()
    result = program(closed.parent, "signup", "dave", "secret4")
    assert (result.returncode, "newer pbem" in result.stderr) == (1, True)
    assert program(closed.parent, "receive", input=write("bob", "help").decode()).returncode == 75
    assert closed.read_bytes() == before


def test_other_files_are_refused_untouched(tmp_path):
    sql(tmp_path / "theirs.db", "CREATE TABLE theirs (x)")
    (tmp_path / "text.db").write_text("not a database " * 100)
    for file in (tmp_path / "theirs.db", tmp_path / "text.db"):
        before = file.read_bytes()
        with pytest.raises(HomeError, match="not a"):
            Store(file)
        assert file.read_bytes() == before


def test_migration_keeps_the_data_and_a_copy(closed, monkeypatch):
    old = migrations.current_version()
    steps = [*migrations.STEPS, lambda db: db.table("players").add_column("motto", str)]
    monkeypatch.setattr(migrations, "STEPS", steps)
    for _ in range(2):
        Store(closed).close()
    assert sql(closed, "PRAGMA user_version") == [(old + 1,)]
    assert sql(closed, "SELECT userid, motto FROM players LIMIT 1") == [("alice", None)]
    assert sql(closed.with_name(f"pbem.db.format-{old}"), "SELECT shown FROM events") == [("a7",)]


@pytest.mark.parametrize("bad", ["SELECT nonsense", "DELETE FROM players"])
def test_a_failed_migration_changes_nothing(closed, monkeypatch, bad):
    good = "ALTER TABLE players ADD motto"
    steps = [*migrations.STEPS, lambda db: db.execute(good), lambda db: db.execute(bad)]
    monkeypatch.setattr(migrations, "STEPS", steps)
    before = sql(closed, "SELECT * FROM players"), sql(closed, "PRAGMA user_version")
    with pytest.raises(HomeError, match="is as it was"):
        Store(closed)
    assert (sql(closed, "SELECT * FROM players"), sql(closed, "PRAGMA user_version")) == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET shown = 'a1'",
        "DELETE FROM events",
        "INSERT INTO events SELECT * FROM events",
        "UPDATE players SET password_hash = 'secret1'",
        "UPDATE boards SET status = 'finished'",
        "DELETE FROM players",
    ],
)
def test_constraints(game, statement):
    game.play("a7")
    with pytest.raises(sqlite3.IntegrityError):
        game.rows(statement)


def test_first_use_by_several_processes_at_once(tmp_path):
    def sign_up(number):
        return program(tmp_path / "new", "signup", f"user{number}", "secret1").returncode

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sign_up, range(4))) == [0] * 4
    assert sql(tmp_path / "new" / "pbem.db", "SELECT count(*) FROM players") == [(4,)]


def test_a_tick_reads_no_table_that_grows_with_the_boards_in_full(game):
    connection, statements = game.home.store.db, []
    connection.set_trace_callback(statements.append)
    tick(game.home)
    connection.set_trace_callback(None)
    steps = [
        step for each in statements for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {each}")
    ]
    assert any(step.startswith("SEARCH clocks") for step in steps)
    assert not {f"SCAN {table}" for table in ("boards", "clocks", "events", "seats")} & {*steps}


def test_a_mailed_move_never_reads_the_schema(game):
    """sqlite-utils does at each of its writes, which `make bench` has no time for."""
    game.play("a7")
    mail, statements = game.newest("bob"), []
    game.home.store.db.set_trace_callback(statements.append)
    assert game.reply(mail, "a8")
    assert game.board()["moves"] == ["a7", "a8"]
    assert any(each.startswith("INSERT INTO events") for each in statements)
    assert [each for each in statements if "sqlite_master" in each] == []
