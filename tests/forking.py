"""Starts `pbem` as a process of its own, forked from one that has done most of its imports.

Importing is four fifths of a short command, and the tests run hundreds. The modules of commands
and of games still load at first use. `fresh_program` and the main job start it from nothing.
"""

import gc
import multiprocessing.connection
import os
import subprocess
import sys
import threading

# Nearly every test makes three accounts. One that starts a fresh program checks the real cost.
CHEAP_HASH = {"memory_cost": 8, "rounds": 1, "parallelism": 1}
_POLLING = threading.Lock()  # a process's status can be read only once, and each start polls all
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "_pytest.config",  # each child runs the imports of the script that started the tests
        *("aiosmtpd.lmtp", "jinja2", "starlette.applications", "uvicorn"),
        *("importlib.metadata", "PIL.ImageDraw", "PIL.PngImagePlugin"),
        *("pbem.cli.program", "pbem.cli.shell", "pbem.service.finishing"),
        *("pbem.cli.doctor", "pbem.cli.serve", "passlib.handlers.argon2", "fpdf", "dkim"),
    ]
)


class Forked:
    """As much of a Popen as the tests use. Its three streams are the files at these paths."""

    def __init__(self, words, stdin=os.devnull, stdout=os.devnull, stderr=os.devnull):
        self.args = ["pbem", *map(str, words)]
        arguments = self.args, dict(os.environ), stdin, stdout, stderr
        self._process = _FORKS.Process(target=_run, args=arguments, daemon=True)
        with _POLLING:
            self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        with _POLLING:
            return self._process.exitcode

    def wait(self, timeout=None):
        if self.poll() is None:
            multiprocessing.connection.wait([self._process.sentinel], timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def _run(argv, environment, *streams):
    from pbem.cli.program import main
    from pbem.club.accounts import passwords

    passwords._COST = CHEAP_HASH
    gc.freeze()  # or the collector would copy each page that it shares with its parent
    for number, path in enumerate(streams):
        with open(path, "ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = argv
    with open(0, closefd=False) as sys.stdin:
        main()
