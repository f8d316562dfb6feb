"""Backing up a home, which may be in use, and of any format."""

import time
from pathlib import Path

from pbem.errors import HomeError
from pbem.store import kept_copies
from pbem.store.copies import copy_database

_DATED = "pbem-????????-??????.db"


def stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime(time.time()))


def back_up(database: Path, target: Path | None, keep: int | None) -> Path:
    """In a folder the file is named by the time, and only the newest `keep` such files stay."""
    if not database.exists():
        raise HomeError(f"{database.parent} has no database, so there is nothing to back up.")
    if target is None:
        target = database.with_name("backups")
        target.mkdir(0o700, exist_ok=True)
    file = target / f"pbem-{stamp()}.db" if target.is_dir() else target
    if file.exists():
        raise HomeError(f"{file} is there already, and has been left as it is.")
    copy_database(database, file)
    kept_copies.note_backup(database, file)
    if keep and file != target:
        for old in sorted(set(target.glob(_DATED)) - {file}, reverse=True)[keep - 1 :]:
            old.unlink()
    return file
