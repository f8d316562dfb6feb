"""The one way to run work in another process: send it a function, and wait for the result.

A ProcessPoolExecutor does not serve. It cannot kill a worker that is over its time, and its
workers outlive a server that is killed.
"""

import gc
import os
import queue
import socket
import subprocess
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import IO, Any, TypeVar, cast

from pbem.errors import Misunderstood, Refusal, TryLater
from pbem.faults import Described, describe
from pbem.workers.lanes import Lanes

Result = TypeVar("Result")

_START = "from pbem.workers.process import serve; serve()"
_POLL_SECONDS = 0.2


class Died(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


class Worker:
    """A process that runs up to `lanes` calls at once. It ends when this end is closed or dies."""

    def __init__(self, lanes: int = 1, stderr: IO[bytes] | None = None, niceness: int = 0) -> None:
        pairs = [socket.socketpair() for _ in range(lanes)]
        theirs = [end.fileno() for _, end in pairs]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, theirs)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
            pass_fds=theirs,
            # Ctrl-C reaches only the server, which then decides. It is not a new session, since
            # Linux shares the processor equally among sessions, whatever their niceness.
            process_group=0,
        )
        if niceness:  # from here, so that it covers the worker's imports too
            os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + niceness)
        self._free: queue.SimpleQueue[Connection] = queue.SimpleQueue()
        self._lanes = [Connection(ours.detach()) for ours, _ in pairs]
        for lane, (_, end) in zip(self._lanes, pairs, strict=True):
            end.close()
            self._free.put(lane)

    def call(
        self,
        function: Callable[..., Result],
        *arguments: object,
        while_waiting: Callable[[], None] | None = None,
    ) -> Result:
        """Raises what the function raised, or Died. `while_waiting` may raise to give up."""
        lane = self._free.get()
        try:
            lane.send((function, arguments))
            while while_waiting and not lane.poll(_POLL_SECONDS):
                while_waiting()
            result, error = lane.recv()
        except (EOFError, OSError):
            raise Died(self._process.wait()) from None
        finally:
            self._free.put(lane)
        if error:
            raise error
        return cast(Result, result)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        """Call it when no call is running, or none is wanted any more."""
        self._process.kill()
        self._process.wait()
        for lane in self._lanes:
            lane.close()


def serve() -> None:
    """In the worker."""
    gc.set_threshold(20_000)  # imports, mails and searches make many objects, and hardly any cycles
    lanes = [Connection(int(descriptor)) for descriptor in sys.argv[1:]]
    Lanes(lanes, lambda call: _outcome(*call)).serve()


def _outcome(function: Callable[..., Any], arguments: Any) -> tuple[Any, Exception | None]:
    """An exception goes back as a plain one of ours, since its own text may quote a password."""
    try:
        return function(*arguments), None
    except Refusal as error:
        kind = Misunderstood if isinstance(error, Misunderstood) else Refusal
        return None, kind(error.code, error.message, error.field, error.remedy)
    except TryLater as error:
        return None, error
    except BaseException as error:  # whatever it was, the server is waiting to hear
        return None, Described(describe(error))
