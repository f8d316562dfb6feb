import pytest

from tests.tournaments.events import begin, play_tantrix


def test_an_offer_of_a_draw_outlasts_its_makers_move(game):
    game.play("a7 a8 propose a1")
    assert "alice offers a draw" in game.newest("bob").prose
    game.reply(game.newest("bob"), "accept")
    assert (game.board()["status"], game.board()["winners"]) == ("finished", [])


@pytest.mark.parametrize(
    ("moves", "news"),
    [("propose a1 a1", "offer of a draw"), ("undo a1", "request to take back")],
)
def test_both_are_told_when_a_move_ends_an_offer(game, moves, news):
    game.do("set alice secret1 copies off", "set bob secret2 copies off")
    game.play(f"a7 a8 {moves}")
    for userid in ("alice", "bob"):
        assert f"That ends alice's {news}." in game.newest(userid).prose
    assert game.refusal("trilbert move 101 bob secret2 accept") == "no_offer"


def test_a_planned_move_ends_an_offer_and_says_so(game):
    game.play("a7 a8 propose")
    game.do("trilbert if 101 bob secret2 a1 a1")
    game.play("a1")
    assert "That ends alice's offer of a draw." in game.newest("bob").prose


def test_of_three_an_offer_waits_for_the_one_who_has_not_agreed(club):
    club.do("tantrix challenge alice bob carol", "tantrix move 101 alice secret1 propose")
    club.do("tantrix move 101 bob secret2 accept")
    play_tantrix(club, 2)
    assert club.do("tantrix move 101 carol secret3 accept")["board"]["status"] == "finished"


def test_a_challenge_says_who_asked_and_can_be_declined(club):
    club.mail("alice", "trilbert challenge alice bob")
    assert "A mail from alice's address has asked for this game" in club.newest("bob").prose
    assert club.refusal("trilbert decline 101 alice secret1") == "no_offer"
    club.reply(club.newest("bob"), "decline")
    for text in (club.newest("alice").prose, club.do("trilbert show 101")["text"]):
        assert "Game was declined." in text
        assert "resign" not in text
    club.do("trilbert rematch 101 bob secret2")
    assert "bob has asked for a rematch of board 101" in club.newest("alice").prose
    club.play("a7", 102)
    assert club.do("trilbert decline 102 alice secret1")["board"]["status"] == "cancelled"


def test_decline_answers_an_offer_and_never_ends_a_game_under_way(game):
    game.play("a7")
    game.do("trilbert move 101 alice secret1 undo")
    assert "bob rejects the offer" in game.do("trilbert move 101 bob secret2 decline")["text"]
    game.play("a8")
    assert game.refusal("trilbert decline 101 bob secret2") == "no_offer"
    begin(game)
    assert game.refusal("trilbert decline 102 bob secret2") == "no_offer"
