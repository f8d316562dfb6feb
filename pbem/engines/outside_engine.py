"""Runs someone else's UGI engine, which may crash, hang or talk nonsense."""

import os
import queue
import shlex
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO

from pbem.games import Options

_STARTING_SECONDS = 30
_GRACE_SECONDS = 5  # beyond twice its time, before it counts as stuck
_LONGEST_LINE = 10_000
_MOST_WAITING_LINES = 1000
_SECRETS = ("PBEM_KEY", "PBEM_PASSWORD")


class EngineFault(Exception):
    """Its text completes "The engine ..."."""


class UnknownOption(EngineFault):
    """The engine would play by other rules than the board's."""


class OutsideEngine:
    """It is started for the first move, and again after any fault."""

    def __init__(self, command: str, options: Options) -> None:
        self._command, self._options = command, options
        self._process: subprocess.Popen[str] | None = None
        self._lines: queue.Queue[str | None] = queue.Queue()
        self._moves: Sequence[str] | None = None  # of the position that it last saw

    def best_move(self, moves: Sequence[str], seconds: float) -> str:
        try:
            self.start()
            if self._moves is None or moves[: len(self._moves)] != self._moves:
                self._send("uginewgame", "isready")
                self._wait_for("readyok", _STARTING_SECONDS)
            self._moves = [*moves]
            position = " ".join(["position startpos moves", *moves]).removesuffix(" moves")
            self._send(position, f"go movetime {max(1, round(1000 * seconds))}")
            answer = self._wait_for("bestmove", 2 * seconds + _GRACE_SECONDS)
            if not answer:
                raise EngineFault("sent bestmove with no move")
        except EngineFault:
            self.close()
            raise
        return answer[0]

    def start(self) -> None:
        if self._process and self._process.poll() is None:
            return
        self.close()
        try:
            self._process = subprocess.Popen(
                shlex.split(self._command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={name: value for name, value in os.environ.items() if name not in _SECRETS},
                text=True,
                errors="replace",
                process_group=0,  # so that whatever it starts can be ended with it
            )
        except (OSError, ValueError) as error:
            raise EngineFault(f"cannot be started: {error}") from None
        self._lines = queue.Queue(_MOST_WAITING_LINES)
        reading = partial(_read, self._process.stdout, self._lines)
        threading.Thread(target=reading, daemon=True).start()
        self._send("ugi")
        known = set[str]()
        for words in self._until("ugiok", _STARTING_SECONDS):
            if words[:2] == ["option", "name"]:
                known.update(word.lower() for word in words[2:3])
        for name, value in self._options.items():
            if name not in known:
                self.close()
                raise UnknownOption(f"has no option {name}")
            self._send(f"setoption name {name} value {'true' if value is True else value}")
        self._send("isready")
        self._wait_for("readyok", _STARTING_SECONDS)

    def close(self) -> None:
        process, self._process, self._moves = self._process, None, None
        if not process:
            return
        assert process.stdin
        with suppress(OSError, subprocess.TimeoutExpired):
            with process.stdin:
                process.stdin.write("quit\n")
            process.wait(0.5)
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        with suppress(queue.Empty):  # so that the reader is not left waiting for room
            while self._lines.get(timeout=1) is not None:
                pass

    def _send(self, *lines: str) -> None:
        assert self._process
        try:
            print(*lines, sep="\n", file=self._process.stdin, flush=True)
        except OSError:
            raise EngineFault("has ended") from None

    def _wait_for(self, word: str, seconds: float) -> list[str]:
        """The words that follow it."""
        *_, last = (words for words in self._until(word, seconds) if words[0] == word)
        return last[1:]

    def _until(self, word: str, seconds: float) -> Iterator[list[str]]:
        """Each line's words, up to and with the line that opens with that word."""
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                if (line := self._lines.get(timeout=left)) is None:
                    self._lines.put(None)
                    raise EngineFault("has ended")
                if words := line.split():
                    yield words
                    if words[0] == word:
                        return
        raise EngineFault(f"did not send {word} within {seconds:.0f} seconds")


def _read(output: IO[str] | None, lines: queue.Queue[str | None]) -> None:
    assert output
    with output:
        for line in iter(partial(output.readline, _LONGEST_LINE), ""):
            lines.put(line)
    lines.put(None)
