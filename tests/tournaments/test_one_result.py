"""The board, the history, the ratings and the table show the same result."""

import pytest

from pbem.club import admin
from pbem.club.boards import integrity
from pbem.club.tournaments import admin as acts
from pbem.errors import Refusal
from tests.harness import program
from tests.tournaments.events import (
    beat,
    begin,
    board_of,
    crowd,
    operate,
    order,
    play_tantrix,
    points,
    table,
)


def standings(club):
    return club.do("trilbert standings")["data"]["standings"]


def test_a_correction_changes_everything_and_tells_both(club):
    begin(club)
    club.play("a7 a8")
    operate(club, acts.record_result, "cup", ["alice", "bob"], False)
    club.do("trilbert challenge alice carol")
    club.play("a7 a8 resign", 104)
    club.new_mail()
    operate(club, acts.record_result, "cup", ["bob", "alice"], False)
    told = [mail.to for mail in club.new_mail() if "corrected the result" in mail.prose]
    assert sorted(told) == ["alice@example.org", "bob@example.org"]
    history = club.do("trilbert history")["data"]["boards"]
    assert [entry["winners"] for entry in history] == [["carol"], ["bob"]]
    assert (club.board()["winners"], points(club)["bob"]) == (["bob"], 1)
    corrected = standings(club)
    assert [(row["userid"], row["won"]) for row in corrected] == [
        *(("bob", 1), ("carol", 1), ("alice", 0))
    ]
    operate(club, admin.rebuild_ratings)
    assert standings(club) == corrected
    assert list(integrity.faults(club.home.store)) == []
    record = club.do("trilbert export 101 -record")["text"]
    assert club.shell("trilbert import", record)["board"]["winners"] == ["bob"]


def test_a_cancelled_game_can_be_given_a_result_and_a_verdict_changed(club):
    begin(club)
    club.play("a7 a8")
    operate(club, admin.cancel, 101)
    assert "cancelled against bob (101)" in " ".join(club.do("crosstable cup")["text"].split())
    operate(club, acts.record_result, "cup", ["alice", "bob"], False)
    assert (club.board()["winners"], standings(club)[0]["won"]) == (["alice"], 1)
    operate(club, admin.adjudicate, 101, "draw")
    assert (points(club)["bob"], [row["drawn"] for row in standings(club)]) == (0.5, [1, 1])


@pytest.mark.parametrize("is_draw", [True, False])
def test_a_corrected_climb_puts_the_ladder_back(club, is_draw):
    begin(club, "-format=ladder")
    club.do("climb cup carol secret3 alice")
    operate(club, acts.record_result, "cup", ["carol", "alice"], False)
    assert order(club) == ["carol", "alice", "bob"]
    operate(club, acts.record_result, "cup", ["alice", "carol"], is_draw, 101)
    assert order(club) == ["alice", "bob", "carol"]


def test_of_two_games_the_operator_must_say_which(club):
    begin(club, "-format=double", "alice bob")
    operate(club, acts.record_result, "cup", ["alice", "bob"], False)
    with pytest.raises(Refusal, match="--board 101 or --board 102"):
        operate(club, acts.record_result, "cup", ["bob", "alice"], False)
    words = "admin", "result", "cup", "bob", "alice", "--board", "101"
    assert program(club.path, *words).returncode == 0
    assert (points(club), club.board(102)["status"]) == ({"alice": 0, "bob": 1}, "active")
    with pytest.raises(Refusal, match="not paired on that board"):
        operate(club, acts.record_result, "cup", ["bob", "alice"], False, 999)


@pytest.mark.parametrize("format", ["roundrobin", "swiss"])
def test_two_who_are_withdrawn_together_score_nothing(club, format):
    begin(club, f"-format={format}")
    two = next(game["players"] for game in table(club)["games"] if game["board"])
    operate(club, acts.withdraw, "cup", two)
    [game] = [game for game in table(club)["games"] if game["players"] == two]
    assert (game["decision"], game["points"]) == ("void", [0, 0])


@pytest.mark.parametrize("act", [admin.remove, acts.withdraw])
@pytest.mark.parametrize(("games", "first_victims_points"), [(1, 1), (2, 0)])
def test_one_who_leaves_early_is_a_win_for_everyone(club, act, games, first_victims_points):
    leaver, *others = crowd(club, 5)
    club.do("trilbert tournament alice secret1 cup")
    operate(club, acts.enter, "cup", [leaver, *others])
    operate(club, acts.start, "cup")
    first = board_of(club, leaver, others[0])
    for other in others[:games]:
        beat(club, leaver, other)
    operate(club, act, *([leaver] if act == admin.remove else ["cup", [leaver]]))
    assert (points(club)[others[0]], points(club)[others[-1]]) == (first_victims_points, 1)
    assert club.board(first)["winners"] not in ([], [others[0]])
    shown = " ".join(club.do(f"trilbert show {first}")["text"].split())
    assert (f"counts as a win for {others[0]}" in shown) == bool(first_victims_points)


@pytest.mark.parametrize("has_resigned", [True, False])
def test_a_removal_leaves_the_other_two_to_play_on(club, has_resigned):
    club.do("tantrix challenge alice bob carol")
    play_tantrix(club, 3)
    if has_resigned:
        club.do("tantrix resign 101 alice secret1")
    operate(club, admin.remove, "alice")
    assert club.board(game="tantrix")["to_move"] == "bob"


def test_a_player_called_draw_is_no_keyword(club):
    club.do("signup draw secret4", *["trilbert challenge draw bob"] * 2)
    with pytest.raises(Refusal, match="--draw or --winner draw"):
        operate(club, admin.adjudicate, 101, "draw")
    program(club.path, "admin", "adjudicate", "101", "--draw")
    program(club.path, "admin", "adjudicate", "102", "--winner", "draw")
    results = [(club.board(n)["status"], club.board(n)["winners"]) for n in (101, 102)]
    assert results == [("finished", []), ("finished", ["draw"])]
