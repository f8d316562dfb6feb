from pbem.club import admin
from pbem.settings import HOUR
from tests.tournaments.events import beat, begin, operate
from tests.tournaments.test_contest import NEARLY
from tests.web.clubs import add_class


def test_a_profile_adds_up_a_players_games(clock, club):
    begin(club, userids="alice bob")
    club.play("a7")
    clock.tick(5 * HOUR)
    club.play("a8")
    beat(club, "bob", "alice")
    club.do("trilbert challenge carol bob -unrated", "trilbert challenge bob alice")
    assert "Ratings: bob 1605 (provisional) and alice 1395" in club.newest("alice").prose
    assert "Ratings:" not in club.newest("carol").prose
    operate(club, admin.adjudicate, 102, "draw")
    club.do("tantrixpuzzle challenge bob -puzzle=discovery6")
    club.do(f"tantrixpuzzle move 104 bob secret2 {NEARLY},2x4")
    data = club.do("profile bob alice")["data"]
    assert data["games"] == [
        {"game": "trilbert", "won": 1, "drawn": 1, "lost": 0, "rating": 1605, "provisional": True}
    ]
    assert [(best["board"], best["moves"]) for best in data["bests"]] == [(104, 1)]
    assert (data["tournaments_won"], data["usual_seconds"]) == (["cup"], 5 * HOUR)
    assert data["against"]["games"] == [{"game": "trilbert", "won": 1, "drawn": 0, "lost": 0}]
    [mail] = club.mail("carol", "profile alice bob")
    assert "trilbert 0 0 1 1395 (provisional)" in mail.prose
    assert "Tournaments won" not in mail.prose


def test_a_rating_is_provisional_for_ten_games(club):
    marks = []
    for number in range(101, 111):
        club.do("trilbert challenge alice bob")
        club.play("a7 a8 resign", number)
        marks.append(club.do("profile bob")["data"]["games"][0]["provisional"])
    assert marks == [True] * 9 + [False]


def test_it_shows_a_stranger_nothing_of_a_closed_group(clock, club):
    pupil = add_class(club)[0]
    club.do(f"trilbert pair alice secret1 bob {pupil}")
    assert "Ratings:" not in club.newest("bob").prose
    operate(club, admin.adjudicate, 101, "bob")
    for words in (pupil, f"bob {pupil}"):
        [mail] = club.mail("carol", f"profile {words}")
        assert "private to their group" in mail.prose
    [mail] = club.mail("carol", "profile bob")
    assert "No game has been finished" in mail.prose
    assert club.do(f"profile bob {pupil}")["data"]["against"]["games"][0]["won"] == 1
