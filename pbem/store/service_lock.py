"""The lock that a server holds on its home. Every release has used this same file."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.errors import HomeError

_NAME = "serve.lock"


@contextmanager
def in_service(home: Path, remedy: str = "Stop it first.") -> Iterator[None]:
    """Held by a server, a restore and a migration, so that no two of them meet."""
    lock = os.open(home / _NAME, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if not _locked(lock, fcntl.LOCK_EX):
            time.sleep(0.1)  # `is_served` holds it for a moment
            if not _locked(lock, fcntl.LOCK_EX):
                raise HomeError(f"A server is running on {home}. {remedy}")
        yield
    finally:
        os.close(lock)


def is_served(home: Path) -> bool:
    try:
        with (home / _NAME).open("rb") as lock:
            return not _locked(lock.fileno(), fcntl.LOCK_SH)
    except FileNotFoundError:
        return False


def _locked(descriptor: int, how: int) -> bool:
    try:
        fcntl.flock(descriptor, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
