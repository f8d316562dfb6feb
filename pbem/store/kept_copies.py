"""The copies of a database that lie about: pbem's own safety copies, and the operator's backups."""

import os
import shutil
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from pbem.store.copies import open_read_only
from pbem.store.rows import marks

SCRATCH = ".scratch-"  # begins the name of a folder with a copy that is being worked on
_LIST = "backups.txt"  # not a table, since a backup must not write to the database
_SIDE_FILES = "-wal", "-shm", "-journal"


def safety_copies(database: Path) -> list[Path]:
    """With the drafts and side files that a kill may have left."""
    name = database.name
    patterns = f"{name}.format-*", f"{name}.replaced-*", f".{name}.*", f"{SCRATCH}*/*"
    return sorted(file for pattern in patterns for file in database.parent.glob(pattern))


def expire(database: Path, before: int) -> None:
    for file in safety_copies(database):
        if file.stat().st_mtime < before:
            file.unlink()


def remove_scratch(home: Path) -> None:
    """What a killed restore has left."""
    for folder in home.glob(f"{SCRATCH}*"):
        shutil.rmtree(folder)


def note_backup(database: Path, backup: Path) -> None:
    listed = database.with_name(_LIST)
    with open(listed, "ab", opener=partial(os.open, mode=0o600)) as file:
        file.write(os.fsencode(backup.absolute()) + b"\n")


def _backups(database: Path) -> list[Path]:
    listed = database.with_name(_LIST)
    lines = listed.read_bytes().splitlines() if listed.exists() else []
    files = [*database.parent.glob("backups/*"), *(Path(os.fsdecode(line)) for line in lines)]
    return sorted({file.absolute() for file in files if os.path.isfile(file)})


def holding(database: Path, players: Sequence[int]) -> list[Path]:
    """The copies that have any of these players, or that cannot be read to tell."""
    files = [*safety_copies(database), *_backups(database)]
    return [f for f in files if not f.name.endswith(_SIDE_FILES) and _may_hold(f, players)]


def _may_hold(file: Path, players: Sequence[int]) -> bool:
    sql = f"SELECT 1 FROM players WHERE id IN ({marks(len(players))})"
    try:
        with closing(open_read_only(file)) as copy:
            return bool(copy.execute(sql, players).fetchone())
    except sqlite3.DatabaseError:
        return True
