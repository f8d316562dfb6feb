"""The soak's processes. Only those that it started are ever killed."""

import os
import random
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from benchmarks.soak_mail import counts

_CLOCK = Path(__file__).with_name("soak_clock").absolute()


def wait_for(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


class Processes:
    def __init__(self, home: Path, python: Path) -> None:
        self.home, self.python = home, python
        self.clock, self._log = home.with_name("clock"), home.with_name("server.log")
        self.clock.touch()
        self._started: list[subprocess.Popen[bytes]] = []
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PBEM_")}
        self._environment = inherited | {
            "PBEM_HOME": str(home),
            "PYTHONPATH": str(_CLOCK),
            "SOAK_CLOCK": str(self.clock),
        }

    def _start(self, *words: object, **streams: object) -> subprocess.Popen[bytes]:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [self.python, "-P", *map(str, words)]
        self._started.append(subprocess.Popen(command, env=self._environment, **quiet | streams))
        return self._started[-1]

    def close(self) -> None:
        for process in self._started:
            process.kill()
            process.wait()

    def run(self, *words: object) -> int:
        return self._start("-m", "pbem", *words).wait()

    def must_run(self, *words: object) -> None:
        process = self._start("-m", "pbem", *words, stderr=subprocess.PIPE)
        _, complaint = process.communicate()
        if process.returncode:
            counts[f"FAILED: pbem {words[0]}: {complaint.decode().strip()}"] += 1

    def run_and_kill(self, seconds: float, what: str, *words: object) -> None:
        process = self._start("-m", "pbem", *words)
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        process.kill()
        counts[f"kills: {what}"] += process.wait() == -signal.SIGKILL

    def pass_a_day(self) -> None:
        self.must_run("tick")  # it reads the mailbox, as the server would have many times
        if self._start(_CLOCK / "pass_a_day.py").wait():
            counts["FAILED: a day's ticks"] += 1
        counts["simulated days"] += 1

    def use_todays_pbem(self) -> None:
        self.python = Path(sys.executable)

    def start_server(self) -> None:
        with self._log.open("w") as log:
            self.server = self._start("-m", "pbem", "serve", "--no-rate-limits", stderr=log)

    def await_server(self) -> None:
        def has_started() -> bool:
            log = self._log.read_text()
            return "listening for" in log or "reading the mailbox" in log

        if not wait_for(has_started, 60):
            raise SystemExit(f"The server did not start:\n{self._log.read_text()}")

    def kill_server(self, what: str = "the server") -> None:
        self.server.kill()
        if self.server.wait() == -signal.SIGKILL:
            counts[f"kills: {what}"] += 1
        else:
            counts[f"FAILED: the server ended by itself: {self._log.read_text()[-200:]}"] += 1

    def children(self) -> list[int]:
        ids: list[int] = []
        for file in Path(f"/proc/{self.server.pid}/task").glob("*/children"):
            with suppress(FileNotFoundError, ProcessLookupError):
                ids += map(int, file.read_text().split())
        return ids

    def limit_files(self, size: int) -> None:
        """A limit on file size makes writes fail as a full disk would."""
        for id in (self.server.pid, *self.children()):
            with suppress(ProcessLookupError):
                resource.prlimit(id, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def kill_one(self, chance: random.Random) -> None:
        draw, children = chance.random(), self.children()
        if draw < 0.15:
            self.run_and_kill(chance.uniform(0.15, 0.5), "a tick", "tick")
        elif draw < 0.65 and children:
            with suppress(ProcessLookupError):
                os.kill(chance.choice(children), signal.SIGKILL)
                counts["kills: the mail process or a robot's"] += 1
        else:
            self.kill_server()
            self.start_server()
