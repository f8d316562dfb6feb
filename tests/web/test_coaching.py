"""Hints and reviews on a board's page."""

from pbem.drawing import Ink
from tests.commands.test_hints import against_the_robot
from tests.web.serving import links, words


def test_a_hint_is_shown_ready_to_play_and_only_against_robots(club, site):
    club.do("brick challenge alice robot-easy -size=3", "brick challenge alice bob")
    club.do("tantrixpuzzle challenge alice -puzzle=discovery3")
    alice = site.visitor().log_in("alice")
    offered = ["/hint" in alice.get(f"/boards/{number}") for number in (101, 102, 103)]
    assert offered == [True, False, True]
    for number, advice in ((101, "Hint: try"), (103, "There is a solution")):
        page = alice.post(f"/boards/{number}/hint")
        assert (advice in page, 'id="playing"' in page) == (True, True)
    assert "only when all your opponents are robots" in alice.post("/boards/102/hint")
    assert club.rows("SELECT count(*) FROM events") == [(0,)]


def test_a_review_runs_along_the_replay(club, site):
    club.do("brick challenge -size=4x3 alice bob")
    visitor = site.visitor()
    assert "Review the game" not in visitor.get("/boards/101")
    club.play("b1+ + +", 101, "brick")
    assert "Review the game" in visitor.get("/boards/101")
    page = visitor.post("/boards/101/review")
    review = club.do("brick review 101")["data"]
    number, better = review["turning_point"], review["better"]
    assert visitor.path == f"/boards/101?at={number}"
    assert "The turning point." in page
    assert f"(proved). Better was {better}" in words(page)
    [instead] = links(page, f"/boards/101?at={number - 1}&try")
    assert f"Move {number - 1} + 1" in visitor.get(instead)
    assert f"To the turning point, move {number}" in visitor.get("/boards/101?at=0")


def test_a_hint_rings_the_threat_that_it_stops(club, site, monkeypatch):
    monkeypatch.setattr("pbem.workers.limited.call", lambda work, given, *limits: work(*given))
    against_the_robot(club, "a7 b1 b4")
    alice = site.visitor().log_in("alice")
    assert Ink.PURPLE not in alice.get("/boards/102")
    page = alice.post("/boards/102/hint")
    assert "Hint: try the move shown. It stops robot-easy's threat to win. " in words(page)
    assert page.count(f'stroke="{Ink.PURPLE}"') >= 2


def test_a_button_takes_back_a_move_that_lost_at_once(club, site):
    club.do("trilbert challenge alice bob")
    club.play("a7 a8")
    club.do("trilbert resign 101 bob secret2", "trilbert challenge alice robot-easy -from=101")
    alice = site.visitor().log_in("alice")
    page = words(alice.post("/boards/102", move="b7", revision=2))
    assert "Your last move lost the game at once. Another move would not have. Take it back" in page
    assert "Take it back" not in site.visitor().log_in("bob").get("/boards/102")
    assert "Your move." in words(alice.post("/boards/102", move="takeback", revision=3))
