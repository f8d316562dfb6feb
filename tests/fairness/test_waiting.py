"""Nobody waits for another's robots, or for a game that hangs as it draws."""

import logging
import os
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from pbem.drawing import time_limit
from pbem.faults import Described
from pbem.mail.inbound.message import Envelope
from pbem.service import mail_worker
from pbem.service.finishing import finish_up_mail
from pbem.workers import limited
from pbem.workers.process import Worker
from tests.harness import Server, eventually, program, write


def test_a_command_waits_only_for_the_robot_on_its_own_board(club):
    def waiting():
        return club.home.store.boards.waiting_for_robots()

    club.do("trilbert challenge alice robot-easy")
    club.do(
        "trilbert tournament -num_tiles=4 bob secret2 cup",
        "enter cup bob secret2 robot-easy robot-easy",
        "start cup bob secret2",
    )
    others = waiting()
    assert others
    assert len(club.do("trilbert move 101 alice secret1 a7")["board"]["moves"]) == 2
    program(club.path, "admin", "pair", "trilbert", "robot-easy", "carol")
    assert waiting() == others
    assert all(club.board(number)["moves"] == [] for number in others)
    finish_up_mail(club.home)  # as a tick does
    assert waiting() == []


@pytest.mark.skipif(sys.platform != "linux", reason="macOS has no limit on memory")
def test_the_slow_lane_has_a_cap_on_memory(club):
    with closing(Worker()) as worker:
        worker.call(mail_worker.open_home, club.path, club.home.settings, logging.INFO)
        worker.call(mail_worker.handle_slowly, write("dave", "signup dave secret4"), Envelope())
        with pytest.raises(Described, match="MemoryError"):
            worker.call(bytes, 1 << 30)
    club.do("set dave secret4")


def test_a_search_gives_way_to_the_server():
    """Niceness counts only within a session."""

    def in_a_search(function):
        return limited.call(function, (0,), 30, 500, lambda: False)

    assert in_a_search(os.nice) > os.nice(0)
    assert in_a_search(os.getsid) == os.getsid(0)
    assert in_a_search(os.getpgid) != os.getpgid(0)


HANGING_GAME = """
from pbem.games.trax import GAME

def hang(*_):
    while True:
        {how}

type(GAME).scene = hang
"""


@pytest.mark.parametrize("how", ["pass", "__import__('time').sleep(999)"])
def test_a_game_that_hangs_in_scene_holds_up_nothing(game, tmp_path, how):
    shorter_limit = "import pbem.drawing.time_limit as limit; limit._SECONDS = 0.3\n"
    (tmp_path / "sitecustomize.py").write_text(shorter_limit + HANGING_GAME.format(how=how))
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    with Server(game.path, "--http", "127.0.0.1:0", env=environment) as server:
        server.send("alice", "trax challenge alice bob")
        server.send("alice", "trax preview 102 @0/")
        eventually(lambda: not game.home.store.outbox.waiting())
        mails = game.new_mail()
        assert len(mails) == 3
        assert not any(mail.parts("image/png") for mail in mails)
        with closing(HTTPConnection("127.0.0.1", server.port_of("HTTP"), timeout=60)) as web:
            for path, status in (("/boards/102", 500), ("/healthz?strict", 503)):
                web.request("GET", path)
                with web.getresponse() as answer:
                    assert answer.status == status, answer.read()
                    answer.read()
        assert server.stop() == 0


def test_an_endless_drawing_is_stopped_and_only_its_game_rests(monkeypatch):
    def endless():
        try:
            while True:
                pass
        finally:
            ended.set()

    ended = threading.Event()
    monkeypatch.setattr(time_limit, "_resting_until", {})
    with monkeypatch.context() as patch:
        patch.setattr(time_limit, "_SECONDS", 0.05)
        with pytest.raises(time_limit.TooSlowToDraw):
            time_limit.in_time("hanging", endless)
    assert ended.wait(60)
    with pytest.raises(time_limit.TooSlowToDraw):
        time_limit.in_time("hanging", lambda: "a scene")
    assert time_limit.in_time("other", lambda: "a scene") == "a scene"
