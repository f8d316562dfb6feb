"""The buttons for time, challenges and vacations, and what pages say of results."""

from pbem.club import admin
from pbem.club.tournaments import admin as acts
from tests.tournaments.events import beat, begin, operate
from tests.web.serving import words


def test_giving_time_and_declining(game, site):
    bob = site.visitor().log_in("bob")
    page = words(bob.get("/boards/101"))
    assert all(text in page for text in ("Give a day more", "Decline the game"))
    page = words(bob.post("/boards/101/moretime", revision=0, days=1))
    assert "bob has given alice 1 day more" in page
    assert "Game was declined" in words(bob.post("/boards/101", revision=0, move="decline"))


def test_a_booking_leaves_room_for_another_vacation(clock, club, site):
    club.do("vacation alice secret1 5 from 1 March")
    alice = site.visitor().log_in("alice")
    assert "Take a vacation" in alice.get("/settings")
    assert "End the vacation" in alice.post("/settings", change="vacation", days=2)
    alice.post("/settings", change="vacation", off="off 2030-03-01")
    assert club.do("vacation alice secret1")["data"] == {
        "on": True,
        "days_left": 28,
        "hours_left": 28 * 24,
    }


def test_a_table_marks_defaults_and_cancelled_games(club, site):
    begin(club)
    operate(club, admin.cancel, 101)
    operate(club, acts.withdraw, "cup", ["carol"])
    page = words(site.visitor().get("/tournaments/cup"))
    assert [page.count(mark) for mark in ("cancelled", "1 default", "0 default")] == [2, 2, 2]


def test_a_players_page_shows_their_profile(club, site):
    begin(club, userids="alice bob")
    club.play("a7 a8")
    beat(club, "bob", "alice")
    page = words(site.visitor().log_in("alice").get("/players/bob"))
    for text in ("1605 provisional", "Tournaments won cup", "against you Trilbert: won 1", "Usual"):
        assert text in page
