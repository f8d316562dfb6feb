"""Runs one function in a worker of its own, within limits of time and memory."""

import math
import os
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from pbem.faults import Described
from pbem.workers.process import Died, Result, Worker

_OUT_OF_MEMORY = 3
_NICENESS = 10
Stopping = Callable[[], bool] | None  # None does the work in this process, as the shell does


class GaveUp(Exception):
    """Its text completes "The worker ..."."""


class Interrupted(Exception):
    """The server is stopping. The work is still to do."""


def call(
    function: Callable[..., Result],
    arguments: tuple[Any, ...],
    seconds: float,
    megabytes: int,
    stopping: Stopping,
) -> Result:
    if stopping is None:
        return function(*arguments)
    deadline = time.monotonic() + seconds

    def check() -> None:
        if stopping():
            raise Interrupted
        if time.monotonic() > deadline:
            raise GaveUp(f"reached its limit of {seconds:g} seconds")

    # Its stderr is never shown, since a traceback may quote what was typed.
    with (
        tempfile.TemporaryFile() as errors,
        closing(Worker(stderr=errors, niceness=_NICENESS)) as worker,
    ):
        try:
            work = partial(function, *arguments)
            return worker.call(partial(_limited, seconds, megabytes, work), while_waiting=check)
        except Described as fault:
            raise GaveUp(f"failed with {fault}") from None
        except Died as death:
            errors.seek(0)
            # With no memory left to unwind a deep stack, Python aborts before it can be caught.
            has_starved = death.status == -signal.SIGABRT and b"MemoryError" in errors.read()
            if death.status == _OUT_OF_MEMORY or has_starved:
                raise GaveUp(f"reached its limit of {megabytes} MB of memory") from None
            if stopping():
                raise Interrupted from None
            raise GaveUp(f"failed with status {death.status}") from None


def limit_memory(megabytes: int) -> None:
    """Of this process. It is the soft limit, so that a worker of this one may set its own."""
    if sys.platform == "linux":  # macOS refuses it
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, hard))


def _limited(seconds: float, megabytes: int, work: Callable[[], Result]) -> Result:
    # The limit on processor time ends a worker whose server has been killed.
    resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(seconds) + 5,) * 2)
    limit_memory(megabytes)
    try:
        return work()
    except (MemoryError, SystemError):  # the second is Python losing the first as it unwinds
        os._exit(_OUT_OF_MEMORY)
