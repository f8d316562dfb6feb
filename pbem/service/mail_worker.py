"""What runs inside the mail process."""

import gc
import os
import signal
import threading
from pathlib import Path

from pbem.club.home import Home
from pbem.mail.inbound.handling import Handled, handle
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import TooSlow
from pbem.service.logs import log_to_stderr
from pbem.settings import Settings
from pbem.workers.limited import limit_memory

_SLOW_MAIL_SECONDS = 0.2
_SLOW_NICENESS = 5  # less than a search's, since it takes the write lock
_SLOW_MEGABYTES = 1024

_home: Home
_turn = threading.Lock()  # mails that share the interpreter take longer than one after the other


def open_home(path: Path, settings: Settings) -> None:
    global _home
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)  # the server decides when to stop
    log_to_stderr()
    _home = Home(path, settings)
    gc.freeze()  # or the collector would keep going through all that has been imported


def handle_if_quick(raw: bytes, envelope: Envelope) -> Handled | str:
    """For a mail that is too slow, it returns its sender."""
    has_turn = _turn.acquire(timeout=_SLOW_MAIL_SECONDS)  # a slow mail is overtaken
    try:
        return handle(_home, raw, envelope, only_if_quick=True)
    except TooSlow as sender:
        return str(sender)
    finally:
        if has_turn:
            _turn.release()


def handle_slowly(raw: bytes, envelope: Envelope) -> Handled:
    os.nice(_SLOW_NICENESS)
    limit_memory(_SLOW_MEGABYTES)
    return handle(_home, raw, envelope)
