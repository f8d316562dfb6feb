"""Brings a database of an older format up to schema.sql."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pbem.errors import HomeError
from pbem.store.copies import copy_database

if TYPE_CHECKING:
    from sqlite_utils import Database

Step = Callable[["Database"], None]

RESTART = "It is an older pbem than this one, so restart it first. That upgrades the database."


def _to_format_2(db: "Database") -> None:
    db.executescript(Path(__file__).with_name("format_2.sql").read_text("utf-8"))


def _to_format_3(db: "Database") -> None:
    from pbem.store import format_3  # few starts need it

    format_3.upgrade(db)


# STEPS[0] turns format 1 into format 2, and so on. A released step is never edited. The version
# is in the file's header, not in a table, so that a newer file is known before anything is read.
STEPS: list[Step] = [_to_format_2, _to_format_3]


def current_version() -> int:
    return len(STEPS) + 1


def upgrade(db: "Database", path: Path) -> None:
    """All the steps or none, after a copy has been put beside the file.

    Foreign keys must be off, so that a step can rebuild a table. They are checked at the end.
    """
    from pbem.store.service_lock import in_service  # few starts need it

    db.execute("BEGIN IMMEDIATE")
    try:
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version >= current_version():  # another process was quicker
            return
        with in_service(path.parent, RESTART):
            copy_database(path, path.with_name(f"{path.name}.format-{version}"))
            for step in STEPS[version - 1 :]:
                step(db)
            if db.execute("PRAGMA foreign_key_check").fetchone():
                raise sqlite3.IntegrityError("a row refers to one that is missing")
            db.execute(f"PRAGMA user_version = {current_version()}")
            db.execute("COMMIT")
    except sqlite3.Error as error:
        raise HomeError(f"{path} could not be upgraded, and is as it was: {error}.") from None
    finally:
        db.conn.rollback()
