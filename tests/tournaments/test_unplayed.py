"""Games that are not played out must leave a tournament able to finish."""

import pytest

from pbem.club import admin
from pbem.club.tournaments import admin as acts
from pbem.service.finishing import finish_up
from pbem.workers.tournaments import advance
from tests.tournaments.events import (
    beat,
    begin,
    board_of,
    operate,
    pass_days,
    points,
    table,
    under_way,
)


def test_whoever_never_moves_loses_by_default(clock, club):
    begin(club, "-forfeittime=3", "alice bob")
    pass_days(club, clock, 4)
    assert (table(club)["status"], points(club)) == ("finished", {"bob": 1, "alice": 0})
    assert any("counts as a win for bob" in mail.prose for mail in club.new_mail())
    assert club.do("trilbert standings")["data"]["standings"] == []


def test_a_suspended_player_loses_when_their_time_runs_out(clock, club):
    begin(club, "-forfeittime=3", "alice bob")
    club.play("a7 a8 a1")
    operate(club, admin.set_suspended, "bob", True)
    pass_days(club, clock, 4)
    assert (table(club)["status"], points(club)) == ("finished", {"alice": 1, "bob": 0})


def test_a_lapse_takes_a_player_out_of_a_swiss_until_they_join_again(clock, club):
    begin(club, "-format=swiss -rounds=3 -forfeittime=3")
    pass_days(club, clock, 4)
    assert "To play in them, send: join cup alice PASSWORD" in club.newest("alice").prose
    assert [{*game["players"]} for game in under_way(club)] == [{"bob", "carol"}]
    club.do("join cup alice secret1")
    beat(club, "bob", "carol")
    assert [{*game["players"]} for game in under_way(club)] == [{"alice", "carol"}]


def test_a_swiss_ends_early_when_too_few_are_left(club):
    begin(club, "-format=swiss -rounds=3")
    club.do("leave cup carol secret3")
    beat(club, "alice", "bob")
    assert "stopped after 1 of its 3 rounds" in club.newest("bob").prose


@pytest.mark.parametrize(
    "going",
    [
        lambda club: club.do("leave cup bob secret2"),
        lambda club: club.do("signoff bob secret2"),
        lambda club: operate(club, acts.withdraw, "cup", ["bob"]),
        lambda club: operate(club, admin.remove, "bob"),
    ],
    ids=["leave", "signoff", "withdraw", "remove"],
)
def test_whoever_goes_keeps_what_they_won_and_loses_the_rest(club, going):
    begin(club)
    beat(club, "bob", "alice")
    going(club)
    beat(club, "carol", "alice")
    rows = [(row["points"], row["withdrawn"]) for row in table(club)["standings"]]
    assert (table(club)["status"], rows) == ("finished", [(2, False), (1, True), (0, False)])


def test_a_cancelled_board_gives_no_points_and_a_draw_a_half(club):
    begin(club)
    operate(club, admin.cancel, board_of(club, "alice", "bob"))
    assert "Nobody scores for it." in club.newest("bob").prose
    for other in ("alice", "bob"):
        operate(club, admin.adjudicate, board_of(club, other, "carol"), "draw")
    assert points(club) == {"carol": 1, "alice": 0.5, "bob": 0.5}
    assert table(club)["status"] == "finished"


def test_an_adjudicated_board_is_rated_only_if_both_had_moved(club):
    begin(club, "-format=double", "alice bob")
    club.play("a7 a8")
    assert operate(club, admin.adjudicate, 101, "bob").endswith("It is rated.")
    assert operate(club, admin.adjudicate, 102, "bob").endswith("It is unrated.")
    assert club.do("trilbert standings")["data"]["standings"][0]["won"] == 1
    assert points(club) == {"bob": 2, "alice": 0}


def test_a_swap_does_not_move_the_point(club):
    begin(club, "-swap", "alice bob")
    club.play("a7")
    club.do("trilbert swap 101 bob secret2", "trilbert resign 101 alice secret1")
    assert points(club) == {"bob": 1, "alice": 0}


def lose_the_game(club):
    for name in ("boards", "tournaments"):
        club.rows(f"UPDATE {name} SET game = 'gone'")


def test_the_boards_of_a_missing_game_can_be_cancelled(club):
    begin(club)
    lose_the_game(club)
    operate(club, admin.cancel, 101)
    club.do("signoff carol secret3")
    assert table(club)["status"] == "finished"


def test_a_tournament_of_a_missing_game_waits_and_can_be_closed(clock, club):
    begin(club, "-format=swiss")
    with club.home.store.writing():
        admin.adjudicate(club.home.club(), 101, "bob")
    lose_the_game(club)
    finish_up(club.home)
    assert "not installed" in club.home.store.problems.find("game gone").text
    assert not advance(club.home)
    operate(club, acts.close, "cup")
    assert table(club)["status"] == "finished"
