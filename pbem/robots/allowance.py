"""How long a robot may think."""

import math
import time
from threading import Event


class Spent(Exception):
    """Ends a search, whose caller keeps the best move so far."""


class Allowance:
    """A number of search nodes if there is a budget, and otherwise of seconds. `stop` ends it."""

    def __init__(self, seconds: float, budget: int | None, stop: Event | None = None) -> None:
        self._stop = stop
        self._deadline = time.monotonic() + seconds
        self._nodes_left = budget
        self._whole: Allowance | None = None

    def spend(self, nodes: int = 1) -> None:
        if self._stop and self._stop.is_set():
            raise Spent
        if self._nodes_left is None:
            if time.monotonic() >= self._deadline:
                raise Spent
        elif self._nodes_left > 0:
            self._nodes_left = max(0, self._nodes_left - nodes)
            if self._whole:
                self._whole.spend(nodes)
        else:
            raise Spent

    @property
    def seconds_left(self) -> float | None:
        """None if it is a budget, or has no end."""
        left = max(0, self._deadline - time.monotonic())
        return left if self._nodes_left is None and math.isfinite(left) else None

    def part(self, share: float, most_seconds: float = math.inf) -> "Allowance":
        """A share of what is left. Whatever the part does not spend stays with the whole."""
        nodes = self._nodes_left and int(self._nodes_left * share)
        seconds = min((self._deadline - time.monotonic()) * share, most_seconds)
        part = Allowance(seconds, nodes, self._stop)
        part._whole = self
        return part
