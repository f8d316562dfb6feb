"""Opens the database, making or upgrading it first."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from pbem.errors import HomeError
from pbem.store import migrations
from pbem.store.copies import open_read_only
from pbem.store.disk import flush, locked
from pbem.store.rows import with_utils

APPLICATION_ID = 0x7062656D
SCHEMA = Path(__file__).parent.parent / "schema.sql"
_BUSY_SECONDS = 60
_KEPT_STATEMENTS = 512  # preparing one takes far longer than running it, and we have hundreds


def open_database(path: Path) -> sqlite3.Connection:
    if not path.exists() or not path.stat().st_size:
        _create(path)
    db = _connect(path)
    try:
        if _format_version(db, path) < migrations.current_version():
            migrations.upgrade(with_utils(db), path)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            db.execute(f"PRAGMA {pragma}")
        db.execute("PRAGMA fullfsync=ON")  # on macOS, fsync leaves data in the drive's cache
        db.execute("PRAGMA temp_store=MEMORY")  # or a savepoint may make a file for each move
        db.execute("PRAGMA secure_delete=FAST")  # a delivered mail's text is overwritten
    except BaseException:
        db.close()
        raise
    return db


def stored_format(path: Path) -> int:
    """Without migrating. It is 0 for a file that is missing or is not ours."""
    try:
        with closing(open_read_only(path)) as connection:
            [(id,)] = connection.execute("PRAGMA application_id")
            [(version,)] = connection.execute("PRAGMA user_version")
    except sqlite3.DatabaseError:
        return 0
    return int(version) if id == APPLICATION_ID else 0


def _connect(path: Path) -> sqlite3.Connection:
    # The Home closes every thread's connection at the end.
    return sqlite3.connect(
        path,
        timeout=_BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=_KEPT_STATEMENTS,
    )


def _format_version(db: sqlite3.Connection, path: Path) -> int:
    try:
        ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise HomeError(f"{path} is damaged or is not a database: {error}.") from None
    if not ours or version < 1:
        raise HomeError(f"{path} is not a pbem database. It has not been touched.")
    if version > migrations.current_version():
        raise HomeError(
            f"{path} has format {version}, from a newer pbem; this one knows formats up to"
            f" {migrations.current_version()}. Upgrade pbem. The file has not been touched."
        )
    return version


def _create(path: Path) -> None:
    """Built under another name, so that nobody ever opens half a database."""
    draft = path.with_name(f"{path.name}.new")
    with locked(path.parent):
        if path.exists() and path.stat().st_size:
            return
        for leftover in path.parent.glob(f"{draft.name}*"):
            leftover.unlink()
        draft.touch(0o600)
        with closing(_connect(draft)) as db:
            db.executescript(f"BEGIN; {SCHEMA.read_text('utf-8')}")
            with_utils(db).table("server").insert({"id": 1, "secret": secrets.token_bytes(32)})
            db.execute("COMMIT")
            db.execute("PRAGMA journal_mode=WAL")
        draft.replace(path)
        flush(path.parent)
