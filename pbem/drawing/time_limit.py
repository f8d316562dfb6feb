"""A time limit on a game's drawing code, which may come from anyone's package.

It runs in a thread, since a process for each picture would cost more than the picture.
"""

import queue
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from pbem.faults import Described

Drawing = TypeVar("Drawing")

_SECONDS = 5
_SECONDS_OF_REST = 600  # or each of its mails would hold up the others again

_resting_until: dict[str, float] = {}  # by game


class TooSlowToDraw(Described):
    def __init__(self) -> None:
        super().__init__(f"it took more than {_SECONDS} seconds")


def in_time(game: str, draw: Callable[[], Drawing]) -> Drawing:
    """`draw` must touch nothing shared, such as the database, since it may be abandoned."""
    if time.monotonic() < _resting_until.get(game, 0):
        raise TooSlowToDraw
    outcome: queue.SimpleQueue[Drawing | Exception] = queue.SimpleQueue()

    def run() -> None:
        try:
            outcome.put(draw())
        except Exception as error:
            outcome.put(error)
        except SystemExit:  # from `_stop`
            return

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        drawing = outcome.get(timeout=_SECONDS)
    except queue.Empty:
        _resting_until[game] = time.monotonic() + _SECONDS_OF_REST
        _stop(thread)
        raise TooSlowToDraw from None
    if isinstance(drawing, Exception):
        raise drawing
    return drawing


def _stop(thread: threading.Thread) -> None:
    """At its next line of Python, so that an endless loop does not keep a core."""
    import ctypes  # slow to import

    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
