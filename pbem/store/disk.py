"""Flushing to disk, and locking a file or a folder."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def opened(path: str | Path, flags: int = os.O_RDONLY) -> Iterator[int]:
    """The descriptor of a file or a folder. A file that this makes is private."""
    descriptor = os.open(path, flags, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def flush(path: str | Path) -> None:
    """A file's content, or the names in a folder."""
    with opened(path) as descriptor:
        # On macOS, fsync leaves data in the drive's cache.
        if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):  # not every file system has it
                fcntl.fcntl(descriptor, full_sync)
                return
        os.fsync(descriptor)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits for any other holder. The lock dies with its process."""
    with opened(folder) as descriptor:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def try_lock(descriptor: int, how: int = fcntl.LOCK_EX) -> bool:
    """False at once if another holds it."""
    try:
        fcntl.flock(descriptor, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
