"""Playing a robot on the site before signing up."""

import re
import time

import pytest

from pbem.club.accounts import guests
from pbem.club.boards import integrity
from pbem.service.tick import tick
from pbem.settings import DAY
from pbem.store.copies import file_faults
from pbem.workers.robot_turns import play_board
from tests.web.serving import words


def begin(club, site, game="trilbert", move="a7"):
    """A guest who has made a move, which the robot has answered."""
    guest = site.visitor()
    guest.post("/play", game=game)
    number = int(guest.path.rpartition("/")[2])
    guest.post(f"/boards/{number}", move=move, revision=0)
    play_board(club.home, number)
    return guest


def is_sound(club):
    return not [*integrity.faults(club.home.store), *file_faults(club.home.store.db)]


def test_one_post_from_the_front_page_gives_a_board(club, site):
    guest = site.visitor()
    assert 'action="/play"' in guest.get("/")
    page = words(guest.post("/play", game="trilbert"))
    assert guest.path == "/boards/101"
    assert "You are orange. Close a loop of orange." in page
    assert "Sign up and keep it" in page
    assert not re.search(r"Log out|days left|guest\d", page)
    assert "Back to your game" in guest.get("/")
    guest.post("/play", game="trilbert")
    assert guest.path == "/boards/101"
    guest.post("/boards/101", move="resign", revision=0)
    guest.post("/boards/101/rematch")
    assert (guest.status, guest.path) == (200, "/boards/102")
    assert club.rows("SELECT count(*) FROM players WHERE is_guest") == [(1,)]
    assert club.new_mail() == []


def test_a_player_gets_an_ordinary_board(club, site):
    site.visitor().log_in("alice").post("/play", game="tsuro")
    assert club.board(game="tsuro")["players"] == ["alice", "robot-easy"]


@pytest.mark.parametrize("userid", ["dora", "alice"])
def test_signing_up_or_logging_in_keeps_the_game(club, site, userid):
    guest = begin(club, site)
    stolen = site.visitor()
    for cookie in guest.jar:
        stolen.jar.set_cookie(cookie)
    if userid == "alice":
        guest.post("/login", userid=userid, password="secret1", next="/boards/101")
    else:
        guest.post("/signup", userid=userid, new_password="long-enough", next="/boards/101")
    board = club.board()
    assert (board["players"], board["to_move"]) == ([userid, "robot-easy"], userid)
    assert (board["moves"][0], len(board["moves"])) == ("a7", 2)
    assert club.rows("SELECT board FROM clocks") == [(101,)]
    guest.post("/boards/101", move="takeback", revision=2)
    play_board(club.home, 101)
    assert club.board()["moves"] == []
    assert "Log out" not in stolen.get("/boards/101")
    tick(club.home)
    assert club.rows("SELECT * FROM players WHERE is_guest") == []
    assert is_sound(club)
    with pytest.raises(Exception, match="only appended to"):
        club.rows("DELETE FROM events")


def test_nobody_else_sees_a_guest_or_can_name_one(club, site):
    club.do("trilbert subscribe all carol secret3")
    club.new_mail()
    guest = begin(club, site)
    guest.post("/boards/101", move="resign", revision=2)
    guest.post("/play", game="knotris")
    for revision in range(14):
        guest.post("/boards/102", move="a1", revision=revision)
    assert club.rows("SELECT status FROM boards") == [("finished",)] * 2
    assert club.new_mail() == []
    [(name,)] = club.rows("SELECT userid FROM players WHERE is_guest")
    other = begin(club, site)
    lists = ["/", "/boards", "/players", "/players/robot-easy", "/games/trilbert", "/seeks"]
    for visitor in (site.visitor(), site.visitor().log_in("alice"), other):
        for path in (*lists, "/standings/knotris", "/standings/trilbert"):
            assert not re.search(r"guest\d|/boards/10[12]", visitor.get(path)), path
        for path in ("/boards/101", "/boards/101/record.txt", "/boards/101/picture.svg"):
            visitor.get(path)
            assert visitor.status == 403
    for line in ("players", "trilbert games all", "knotris standings", "profile robot-easy"):
        assert not re.search(r"guest\d|\b10[12]\b", club.do(line)["text"]), line
    for line in (f"trilbert challenge alice {name}", f"profile {name}", f"trilbert games {name}"):
        assert club.refusal(line) == "unknown_player"


def test_a_guest_can_do_nothing_but_play_their_boards(club, site):
    club.do("trilbert challenge alice bob")
    guest = begin(club, site)
    before = club.game_tables()
    for path in ("/games/trilbert", "/seeks", "/settings", "/boards/101/subscribe", "/boards/101"):
        assert "A guest can only play robots" in guest.post(path, **{"with": "alice"})
    for action in ("subscribe", "chat"):
        assert "A guest can only play robots" in guest.post(f"/boards/102/{action}", text="hello")
    assert club.game_tables() == before
    assert "Your move" in guest.get("/boards/102")


@pytest.mark.parametrize("signup", ["invite", "closed"])
def test_a_server_that_takes_no_signups_takes_no_guests(club, site, signup):
    earlier = begin(club, site)
    club.configure(signup=signup)
    visitor = site.visitor()
    assert 'action="/play"' not in visitor.get("/")
    assert "only its members play" in visitor.post("/play", game="trax")
    assert "only its members play" in earlier.post("/boards/101", move="a1", revision=2)
    assert club.rows("SELECT number, revision FROM boards") == [(101, 2)]
    earlier.log_in("alice").post("/play", game="trax")
    assert [board["number"] for board in club.do("all games alice")["data"]["boards"]] == [101, 102]


def test_new_guests_share_the_allowance_of_their_network_address(club, site):
    club.configure(rate_limits=True, limits={"boards_per_hour": 10})  # a fifth for visitors
    guest = begin(club, site)
    site.visitor().post("/play", game="trax")
    for visitor in (guest, site.visitor()):
        visitor.post("/play", game="brick")
        assert visitor.status == 429
    assert club.rows("SELECT count(*) FROM players WHERE is_guest") == [(2,)]
    site.visitor().log_in("alice").post("/play", game="brick")
    assert club.board(103, "brick")["players"][0] == "alice"


def test_what_a_guest_leaves_is_deleted_after_a_week(club, site):
    club.do("trilbert challenge alice bob")
    guest = begin(club, site)
    guest.post("/boards/102/note", note="my own words")
    guest.post("/boards/102", move="resign", revision=2)
    guest.post("/boards/102/rematch")
    guests.expire(club.home.store, int(time.time()) + 6 * DAY)
    assert len(club.rows("SELECT * FROM boards")) == 3
    guests.expire(club.home.store, int(time.time()) + 7 * DAY)
    assert club.rows("SELECT number FROM boards") == [(101,)]
    assert not re.search(r"guest\d|my own words", "".join(club.home.store.db.iterdump()))
    assert is_sound(club)
    assert "session has ended" not in guest.get("/")
    guest.post("/play", game="trax")
    assert guest.path == "/boards/104"
