"""What runs inside the mail process."""

import gc
import signal
from pathlib import Path

from pbem.club.home import Home
from pbem.mail.inbound.handling import Handled, handle
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import TooSlow
from pbem.service.logs import log_to_stderr
from pbem.settings import Settings
from pbem.workers.limited import limit_memory

_SLOW_MEGABYTES = 1024

_home: Home


def open_home(path: Path, settings: Settings, log_level: int) -> None:
    global _home
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)  # the server decides when to stop
    log_to_stderr(log_level)
    _home = Home(path, settings)
    gc.freeze()  # or the collector would keep going through all that has been imported


def handle_if_quick(raw: bytes, envelope: Envelope) -> Handled | str:
    """The caller flushes, while the next mail is handled. A slow mail's sender is returned."""
    try:
        with _home.store.unflushed():
            return handle(_home, raw, envelope, only_if_quick=True)
    except TooSlow as sender:
        return str(sender)


def handle_slowly(raw: bytes, envelope: Envelope) -> Handled:
    limit_memory(_SLOW_MEGABYTES)
    return handle(_home, raw, envelope)
