"""A win that a review proves was missed becomes a puzzle."""

import re

import pytest

from pbem import robots
from pbem.service import restoring
from pbem.service.backups import back_up
from pbem.service.tick import tick
from pbem.settings import DAY
from tests.groups.classes import import_names
from tests.harness import ClubUnderTest
from tests.puzzles.solutions import ids_of, posed, solve_todays

# On 4x4, the first player misses a win at move 9 and the second at move 10.
MOVES = r"c4/ / + \ / / \ / \ / \ /"


@pytest.fixture(autouse=True)
def _counted_thought(monkeypatch):
    review = robots.review
    monkeypatch.setattr(robots, "review", lambda *given: review(*given, budget=4000))
    monkeypatch.setattr(
        "pbem.workers.limited.call", lambda work, arguments, *limits: work(*arguments)
    )


@pytest.fixture
def finished(club):
    club.do("brick challenge alice bob -size=4")
    club.play(MOVES, game="brick")
    return club


def test_a_review_offers_each_player_their_own_until_it_is_solved(finished):
    assert finished.refusal("brick puzzle 101-9") == "unknown_topic"
    review = finished.do("brick review 101")
    assert [each["id"] for each in review["data"]["puzzles"]] == ["101-9", "101-10"]
    assert re.search(r"For alice .*\s+brick puzzle 101-9", review["text"])
    data = finished.do("brick puzzle 101-9")["data"]
    assert (data["options"], data["moves"]) == (
        ["-size=4"],
        finished.board(101, "brick")["moves"][:8],
    )
    assert finished.do(f"brick puzzle 101-9 {MOVES.split()[8]}")["data"]["result"] == "wrong"
    assert finished.refusal("brick puzzle 101-8") == "unknown_topic"
    assert finished.refusal("trax puzzle 101-9") == "wrong_game"

    assert re.findall(r"101-\d+", solve_todays(finished, "bob", "brick").text) == ["101-10"]
    offer = solve_todays(finished, "alice", "brick")
    [mail] = finished.reply(offer, re.search(r"brick puzzle 101-\d+", offer.text)[0])
    for _ in range(data["wins_in"]):
        [hint] = finished.reply(mail, "hint")
        [mail] = finished.reply(hint, re.search(r"Try (\S+)", hint.text)[1])
    assert "Solved!" in mail.text
    assert "101-" not in solve_todays(finished, "alice", "brick").text


def test_a_missed_win_in_three_at_trilbert(club):
    start = posed("trilbert", next(ids_of("trilbert", 3)))
    moves = list(start.puzzle.moves)
    slip, answer = next((m, reply) for m, (ok, reply) in start.puzzle.book[""].items() if not ok)
    club.do("trilbert challenge alice bob")
    loser = club.play(" ".join([*moves, slip, answer]))["board"]["to_move"]
    club.do(f"trilbert resign 101 {loser} {'secret1' if loser == 'alice' else 'secret2'}")
    club.do("trilbert review 101")
    data = club.do(f"trilbert puzzle 101-{len(moves) + 1} {start.exercise.hint}")["data"]
    assert (data["moves"], data["wins_in"], data["result"]) == (moves, 3, "right")


def test_none_comes_from_a_game_that_is_still_being_played(club):
    club.do("brick challenge alice bob -size=4")
    club.play(" ".join(MOVES.split()[:10]), game="brick")
    assert club.refusal("brick puzzle 101-9") == "still_playing"
    club.do("brick challenge -from=101#8 alice carol", "brick resign 102 alice secret1")
    assert club.refusal("brick puzzle 102-8") == "still_playing"


def test_a_classs_missed_win_is_as_private_as_its_board(club):
    logins = import_names(club, "7b", "Ann Lee", "Ben Okafor")
    club.do(f"brick challenge {logins[0].userid} {logins[1].userid} -size=4")
    for number, move in enumerate(MOVES.split()):
        login = logins[number % 2]
        club.do(f"brick move 101 {login.userid} {login.password} {move}")
    club.do("brick review 101", "brick puzzle 101-9")
    for line in ("brick puzzle 101-9", "brick puzzle 101-9 +", "brick puzzle 101-3"):
        [answer] = club.mail("carol", line)
        assert "private to a group" in answer.prose
        assert not answer.parts("image/png")


def test_they_go_with_their_players_account(finished):
    finished.do("brick review 101", "signoff alice secret1")
    assert finished.rows("SELECT move FROM missed_wins") == [(10,)]


def test_a_restore_takes_them_back_with_the_game_and_keeps_streaks(club, clock, tmp_path):
    backup = back_up(club.home.database, tmp_path / "backup.db", None)
    club.do("brick challenge alice bob -size=4", "set alice secret1 puzzle brick")
    club.play(MOVES, game="brick")
    club.do("brick review 101")
    clock.tick(DAY)
    tick(club.home)
    solve_todays(club, name="brick")
    club.home.__exit__()
    restoring.restore(club.path, backup)
    with ClubUnderTest(club.path).home as club.home:
        tick(club.home)
        assert not any("puzzle" in mail.subject for mail in club.new_mail())
        assert club.rows("SELECT * FROM missed_wins") == []
        [mail] = club.reply(club.mail("alice", "brick puzzle")[0], "again")
        assert "Your streak is 1 day." in mail.prose
