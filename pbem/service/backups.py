"""Backing up a running server, and restoring a stopped one."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pbem.club.boards import integrity
from pbem.club.home import Home
from pbem.errors import HomeError
from pbem.store import Store, kept_copies
from pbem.store.copies import copy_database

_DATED = "pbem-????????-??????.db"
_RESTORED = "restored"


@contextmanager
def in_service(home: Path) -> Iterator[None]:
    """Held by a server, and by a restore, so that the two never meet."""
    lock = os.open(home / "serve.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if not _locked(lock, fcntl.LOCK_EX):
            time.sleep(0.1)  # `is_served` holds it for a moment
            if not _locked(lock, fcntl.LOCK_EX):
                raise HomeError(f"A server is running on {home}. Stop it first.")
        yield
    finally:
        os.close(lock)


def _locked(descriptor: int, how: int) -> bool:
    try:
        fcntl.flock(descriptor, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def is_served(home: Path) -> bool:
    try:
        with (home / "serve.lock").open("rb") as lock:
            return not _locked(lock.fileno(), fcntl.LOCK_SH)
    except FileNotFoundError:
        return False


def was_restored(home: Path) -> bool:
    return (home / _RESTORED).exists()


def _stamp(now: float) -> str:
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime(now))


def back_up(home: Home, target: Path | None, keep: int | None) -> Path:
    """In a folder the file is named by the time, and only the newest `keep` such files stay."""
    if target is None:
        target = home.path / "backups"
        target.mkdir(0o700, exist_ok=True)
    file = target / f"pbem-{_stamp(home.club().now)}.db" if target.is_dir() else target
    if file.exists():
        raise HomeError(f"{file} is there already, and has been left as it is.")
    copy_database(home.database, file)
    kept_copies.note_backup(home.database, file)
    if keep and file != target:
        for old in sorted(set(target.glob(_DATED)) - {file}, reverse=True)[keep - 1 :]:
            old.unlink()
    return file


def restore(home: Path, backup: Path) -> Path | None:
    """Checks a copy before anything is replaced. Returns where the old database now is."""
    home.mkdir(0o700, parents=True, exist_ok=True)
    database, candidate = home / "pbem.db", home / "pbem.db.restoring"
    with in_service(home):
        try:
            copy_database(backup, candidate)
            try:
                with closing(Store(candidate)) as store:
                    fault = next(integrity.faults(store), None)
            except HomeError as error:
                raise HomeError(str(error).replace(str(candidate), str(backup))) from None
            if fault:
                raise HomeError(f"{backup} has not been restored, because of a fault: {fault}.")
            aside = _set_aside(database)
            candidate.replace(database)
            (home / _RESTORED).touch(0o600)
        finally:
            for leftover in home.glob(f"{candidate.name}*"):
                leftover.unlink()
    return aside


def _set_aside(database: Path) -> Path | None:
    aside = database.with_name(f"{database.name}.replaced-{_stamp(time.time())}-{os.getpid()}")
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{database}{suffix}")).exists():
            file.replace(f"{aside}{suffix}")
    if aside.exists():
        aside.touch()  # it expires by this time
    return aside if aside.exists() else None
