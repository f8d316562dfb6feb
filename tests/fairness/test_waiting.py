"""Nobody waits for another's robots, or for a game that hangs as it draws."""

import sys
from contextlib import closing

import pytest

from pbem.faults import Described
from pbem.mail.inbound.message import Envelope
from pbem.service import mail_worker
from pbem.service.finishing import finish_up_mail
from pbem.workers.process import Worker
from tests.harness import program, write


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
        worker.call(mail_worker.open_home, club.path, club.home.settings)
        worker.call(mail_worker.handle_slowly, write("dave", "signup dave secret4"), Envelope())
        with pytest.raises(Described, match="MemoryError"):
            worker.call(bytes, 1 << 30)
    club.do("set dave secret4")
