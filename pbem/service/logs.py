"""The server's log, which its processes share."""

import logging


def log_to_stderr(level: int = logging.INFO) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z")
    # The format has no caller, thread or process, so they need not be looked up for each line.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.getLogger("pbem").setLevel(level)
