"""The lock that a server holds on its home. Every release has used this same file."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.errors import HomeError
from pbem.store.disk import opened, try_lock

_NAME = "serve.lock"


@contextmanager
def in_service(home: Path, remedy: str = "Stop it first.") -> Iterator[None]:
    """Held by a server, a restore and a migration, so that no two of them meet."""
    with opened(home / _NAME, os.O_RDWR | os.O_CREAT) as lock:
        if not try_lock(lock):
            time.sleep(0.1)  # `is_served` holds it for a moment
            if not try_lock(lock):
                raise HomeError(f"A server is running on {home}. {remedy}")
        yield


def is_served(home: Path) -> bool:
    try:
        with opened(home / _NAME) as lock:
            return not try_lock(lock, fcntl.LOCK_SH)
    except FileNotFoundError:
        return False
