"""Whole copies of the database, and SQLite's own checks of one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pbem.errors import HomeError
from pbem.store.disk import flush


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def copy_database(source: Path, target: Path) -> None:
    """One consistent moment of a database that may be in use. The target is whole or absent."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.touch(0o600)
        with closing(open_read_only(source)) as reading, closing(sqlite3.connect(draft)) as copy:
            reading.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
            if faults := file_faults(copy):
                raise HomeError(f"{source} is damaged: {faults[0]}.")
        flush(draft)
        draft.replace(target)
        flush(target.parent)
    except (OSError, sqlite3.DatabaseError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise HomeError(f"{source} could not be copied to {target}: {reason}.") from None
    finally:
        if draft.exists():
            draft.unlink()


@contextmanager
def overwriting(database: Path, source: Path) -> Iterator[None]:
    """At the end, in one transaction, unless something has written to it in the meantime."""
    with closing(sqlite3.connect(database)) as target:
        before = target.execute("PRAGMA data_version").fetchall()
        yield
        if target.execute("PRAGMA data_version").fetchall() != before:
            raise HomeError(f"{database} is in use, perhaps by cron, and has not been replaced.")
        with closing(open_read_only(source)) as reading:
            reading.backup(target)


def file_faults(connection: sqlite3.Connection) -> list[str]:
    faults = [row[0] for row in connection.execute("PRAGMA integrity_check") if row[0] != "ok"]
    orphans = connection.execute("PRAGMA foreign_key_check")
    return faults + [f"a row of {row[0]} refers to one that is not in {row[2]}" for row in orphans]
