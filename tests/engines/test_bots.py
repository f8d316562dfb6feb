"""Bots at a real server, started as the manual says."""

import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from pbem.cli import remote
from pbem.errors import Refusal
from tests.engines.test_matches import faulty_engine
from tests.harness import ROOT, Server, eventually
from tests.web.serving import web_door

MANUAL = (ROOT / "docs" / "bots.md").read_text()
PASSWORD = "tulip-Harbor7"


@contextmanager
def running(log, command, **environment):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with log.open("a") as file:
        process = subprocess.Popen(
            command, stderr=file, env=os.environ | environment | {"PATH": path}
        )
    try:
        yield process
    finally:
        process.terminate()
        process.wait(60)


def key_of(club, userid):
    club.do(f"signup {userid} {PASSWORD}")
    return club.do(f"key new {userid} {PASSWORD} test")["data"]["key"]


def statuses(club):
    return [status for (status,) in club.rows("SELECT status FROM boards ORDER BY number")]


def command_lines():
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            found.append(file.read_text(errors="replace"))
    return "\n".join(found)


def test_two_bots_play_ten_games_through_a_restart(empty_club, tmp_path):
    club, log = empty_club, tmp_path / "bots.log"
    with socket.create_server(("127.0.0.1", 0)) as free:
        place = f"127.0.0.1:{free.getsockname()[1]}"
    steps = re.search(r"```sh\n(.*?)```", MANUAL, re.DOTALL)[1]
    steps = steps.replace("https://games.example.org", f"http://{place}")
    *setting_up, playing = steps.splitlines()
    playing = f"exec {playing} --seconds 0.02"
    with ExitStack() as stack:
        first = stack.enter_context(Server(club.path, "--http", place))
        first.port_of("HTTP")
        with running(log, ["sh", "-ec", "\n".join(setting_up)], PBEM_PASSWORD=PASSWORD) as shell:
            assert shell.wait(120) == 0, log.read_text()
        key = key_of(club, "bea-bot")
        ada = stack.enter_context(running(log, ["sh", "-c", playing]))
        second_bot = ["sh", "-c", f"{playing} --server http://{place}"]
        bea = stack.enter_context(running(log, second_bot, PBEM_KEY=key))
        for pair in ["ada-bot bea-bot", "bea-bot ada-bot"] * 5:
            club.do(f"brick challenge -size=4 {pair}")
        eventually(lambda: club.rows("SELECT count(*) FROM events")[0][0] >= 15)
        first.process.kill()
        first.process.wait()
        assert "active" in statuses(club)
        processes = command_lines()
        second = stack.enter_context(Server(club.path, "--http", place))
        eventually(lambda: statuses(club) == ["finished"] * 10, 120)
    assert (ada.returncode, bea.returncode) == (0, 0)
    assert "engine\0brick" in processes
    table = club.do("brick standings bots")["data"]["standings"]
    assert [row["won"] + row["lost"] for row in table] == [10, 10]
    seen = "\n".join([log.read_text(), first.log, second.log, processes])
    for text in (seen, club.everything_stored().decode(errors="replace")):
        assert PASSWORD not in text
        assert not re.search("pbem_[0-9a-f]{20}", text)


def test_an_answer_that_is_cut_off_after_its_headers_is_a_failure():
    class Dying(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(b"HTTP/1.1 200 OK\r\nPbem-Exit-Code: 0\r\nContent-Length: 99\r\n\r\n")

    with HTTPServer(("127.0.0.1", 0), Dying) as server:
        threading.Thread(target=server.handle_request).start()
        with pytest.raises(Refusal, match="Look at the board"):
            remote.send(f"http://127.0.0.1:{server.server_port}", ["show", "101"], "", "")


def test_a_faulty_engine_and_boards_that_it_cannot_play(club, tmp_path):
    key, log = key_of(club, "ada-bot"), tmp_path / "bot.log"
    for words in ("trax", "tsuro", "brick -hex", "brick -size=3 -unrated", "brick -size=4"):
        game, *options = words.split()
        club.do(" ".join([game, "challenge ada-bot alice", *options]))
    engine = faulty_engine(tmp_path, "crash z99 resign")
    with web_door(club) as port:
        words = ["bot", "--engine", engine, "--server", f"http://127.0.0.1:{port}"]
        command = [sys.executable, "-m", "pbem", *words, "--game", "brick", "--game", "tsuro"]
        with running(log, command, PBEM_KEY=key) as bot:
            eventually(lambda: club.rows("SELECT 1 FROM events WHERE kind = 'move'")[1:])
            assert statuses(club) == ["cancelled"] * 3 + ["active"] * 2
            club.do("brick move 105 alice secret1 propose")
            eventually(lambda: not club.rows("SELECT * FROM offers"))
            assert statuses(club)[-1] == "active"
            club.do(f"key revoke ada-bot {PASSWORD} test", "brick challenge ada-bot alice")
            assert bot.wait(60) == 1
    for cause in (
        "has ended",
        "'z99#1' was refused",
        "no move",
        "no option hex",
        "refuses the key",
    ):
        assert cause in log.read_text()


def test_the_manuals_own_bot(club, tmp_path):
    source = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert len(source.splitlines()) < 30
    keys = [key_of(club, userid) for userid in ("ada-bot", "bea-bot")]
    club.do("brick challenge -size=3 ada-bot bea-bot", "tsuro challenge ada-bot bea-bot")
    club.do(f"brick move 101 ada-bot {PASSWORD} propose")
    with web_door(club) as port, ExitStack() as stack:
        command = [sys.executable, "-c", source, f"http://127.0.0.1:{port}"]
        for key in keys:
            stack.enter_context(running(tmp_path / "log", command, PBEM_KEY=key))
        eventually(lambda: statuses(club) == ["finished"] * 2)
    assert (tmp_path / "log").read_text() == ""
