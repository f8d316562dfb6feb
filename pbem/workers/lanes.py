"""Inside a worker: which thread takes the call that has come on a lane.

One thread takes them in turn. Calls that shared the interpreter would hand it over at each SQL
statement, and each thread's connection would find its cache out of date.
"""

import math
import selectors
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

_SLOW_CALL_SECONDS = 0.03


class Lanes:
    def __init__(self, lanes: Sequence[Connection], answer: Callable[[Any], object]) -> None:
        self._lanes, self._answer = lanes, answer
        self._selector = selectors.DefaultSelector()
        for lane in lanes:
            self._selector.register(lane, selectors.EVENT_READ, lane)
        self._choosing, self._watching = threading.Lock(), threading.Lock()
        self._ready = deque[Connection]()
        self._busy_since = math.inf

    def serve(self) -> None:
        """Until the server has gone. With one lane there is no thread to count against memory."""
        for _ in self._lanes[1:]:
            threading.Thread(target=self._overtake, daemon=True).start()
        with suppress(EOFError, OSError):
            while True:
                if found := self._next_call(timeout=None):
                    lane, call = found
                    self._busy_since = time.monotonic()
                    lane.send(self._answer(call))
                    self._busy_since = math.inf

    def _overtake(self) -> None:
        """Takes calls for as long as the main thread is held up by a slow one."""
        with suppress(EOFError, OSError):
            while True:
                lane, call = self._next_held_up()
                lane.send(self._answer(call))

    def _next_held_up(self) -> tuple[Connection, Any]:
        """Only one thread watches, since each look takes the interpreter from the main one."""
        with self._watching:
            while True:
                wait(self._lanes)
                if time.monotonic() - self._busy_since < _SLOW_CALL_SECONDS:
                    time.sleep(_SLOW_CALL_SECONDS)
                elif found := self._next_call(timeout=0):
                    return found

    def _next_call(self, timeout: float | None) -> tuple[Connection, Any] | None:
        with self._choosing:
            if not self._ready:
                self._ready.extend(key.data for key, _ in self._selector.select(timeout))
            if not self._ready:
                return None
            lane = self._ready.popleft()
            return lane, lane.recv()
