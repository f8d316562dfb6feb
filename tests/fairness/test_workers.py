"""Long work is bounded, runs aside, and is shared by player."""

import pytest

from pbem import robots
from pbem.club import admin
from pbem.club.actors import OPERATOR, Sender
from pbem.club.model import position
from pbem.games import load_game
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive
from pbem.workers import jobs
from pbem.workers.jobs import run_jobs
from pbem.workers.robot_turns import play_round
from tests.harness import Server, eventually, program, write

ENDLESS = "tantrix solve discovery30 -count"
QUICK = "tantrix solve discovery3"


def square(side):
    """Two arms, which force all the tiles between them."""
    letters = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    columns = [*letters, *(a + b for a in letters for b in letters)]
    down, across = (f"A{row}/" for row in range(2, side + 1)), (f"{c}1/" for c in columns[1:side])
    return " ".join(["@0/", *down, *across])


def take(club, sender, subject, body=""):
    receive(club.home, write(sender, subject, body), Envelope())


@pytest.fixture
def quick(monkeypatch):
    choose = robots.choose_move
    monkeypatch.setattr(robots, "choose_move", lambda *given: choose(*given, budget=5))


def test_a_preview_that_would_explode_is_refused_by_a_worker(club):
    take(club, "alice", f"looptrax preview new {square(500)}")
    assert len(club.home.store.jobs.waiting()) == 1
    run_jobs(club.home, lambda: False)
    [answer] = club.new_mail()
    assert answer.subject == "LoopTrax error"
    assert "Move 41 of those given" in answer.prose
    assert len(answer.raw) < 200_000


def test_a_long_preview_of_a_board_is_the_same_from_a_worker(game, monkeypatch):
    [at_once] = game.mail("alice", "trilbert preview 101 a7 a8")
    monkeypatch.setattr("pbem.commands.preview._MOST_AT_ONCE", 1)
    [later] = game.mail("alice", "trilbert preview 101 a7 a8")
    assert (later.subject, later.text) == (at_once.subject, at_once.text)
    assert later.parts("image/png") == at_once.parts("image/png")
    assert "have not been played" in game.reply(later, "a8")[0].prose
    game.reply(later, "yes")
    assert game.board()["moves"] == ["a7"]


def test_one_mail_has_one_search_allowance(club):
    club.configure(limits={"search_seconds": 1})
    first, *others = club.mail("alice", body=f"{ENDLESS}\n" * 3)
    assert "gave up" in first.prose
    assert ["limits.search_seconds" in mail.prose for mail in others] == [True, True]


def test_search_seconds_are_charged(club):
    club.configure(limits={"search_seconds_per_hour": 1})
    club.mail("alice", QUICK)
    assert "limits.search_seconds_per_hour" in club.mail("alice", QUICK)[0].prose
    assert "one yellow loop" in club.mail("bob", QUICK)[0].prose


def test_searches_take_turns(club):
    for sender in ("alice", "alice", "alice", "bob"):
        take(club, sender, QUICK)
    run_jobs(club.home, lambda: False)
    order = club.rows("SELECT mailbox FROM deliveries ORDER BY id")
    assert [box == order[0] for box in order] == [True, False, True, True]


def test_twenty_boards_get_no_more_of_the_robots_than_one(club, quick):
    take(club, "bob", "multiple", "trilbert challenge robot-hard bob\n" * 20)
    take(club, "alice", "trilbert challenge robot-easy alice")
    play_round(club.home, None)
    assert club.rows("SELECT board FROM events ORDER BY board") == [(101,), (121,)]
    play_round(club.home, None)
    assert len(club.rows("SELECT board FROM events")) == 3


def broken(monkeypatch, method):
    """Makes Trax raise from inside its own package, as an installed game with a bug would."""
    game = load_game("trax")
    monkeypatch.setattr(type(game), method, lambda self, *_: type(self).play(self, None, None))
    position._recent.clear()


def test_a_faulty_game_stops_only_its_own_robot(club, quick, monkeypatch):
    broken(monkeypatch, "redeal")
    club.do("trax challenge robot alice")
    assert len(club.do("trilbert challenge robot bob")["board"]["moves"]) == 1
    assert club.newest("bob").subject == "Trilbert Board 102 bob"
    assert "board 101" in program(club.path, "doctor").stdout


@pytest.mark.parametrize("method", ["start", "diagram"])
def test_a_faulty_board_spoils_no_list_and_can_be_ended(club, monkeypatch, method):
    club.do(
        "trax challenge alice bob", "trilbert challenge alice bob", "trax limit alice secret1 5"
    )
    broken(monkeypatch, method)
    assert "Summary of Trilbert Board 102" in club.do("all show alice")["text"]
    assert club.refusal("trax move 101 alice secret1 @0/") == "game_fault"
    [answer] = club.mail("alice", "multiple", "trax show 101\ntrilbert show 102")
    assert "Command 2: done" in answer.text
    with club.home.store.writing():
        admin.cancel(club.home.club(OPERATOR), 101)
    assert "cancelled" in club.newest("bob").text
    monkeypatch.undo()
    assert program(club.path, "check").returncode == 0


def test_a_server_answers_slow_mail_from_a_process_that_then_ends(game):
    with Server(game.path) as server:
        server.send("bob", "multiple", "trilbert show 101\n" * 5)
        server.send("alice", "trilbert move 101 alice secret1 a7")
        eventually(lambda: len(game.rows("SELECT 1 FROM deliveries WHERE state = 'sent'")) == 5)
        assert len(server.children()) == 2  # for quick mail, and for pictures


def test_a_preview_that_format_2_left_waiting_is_answered(club):
    start = {"players": ["player1", "player2"], "options": {}, "seed": ""}
    asked = {"game": "trilbert", "start": start, "notices": ["As stored."], "moves": [["a7", None]]}
    with club.home.store.writing():
        jobs.queue(club.home.club(Sender("alice@example.org", None)), "preview", asked, None, "m")
    run_jobs(club.home, lambda: False)
    [answer] = club.new_mail()
    assert (answer.subject, "As stored." in answer.prose) == ("pbem: preview of Trilbert", True)
