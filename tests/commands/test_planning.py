import pytest

BOB = "101 bob secret2"


def test_a_queued_move_keeps_its_place_when_the_numbers_change(game):
    [confirmation] = game.mail("bob", f"trilbert queue {BOB} b8")
    assert "queued" in confirmation.text
    game.play("a1")
    assert game.rows("SELECT move, shown FROM events")[1] == ("2,4,b", "b10")
    assert [mail.subject.split()[-1] for mail in game.new_mail()] == ["alice"] * 2


def test_a_queued_move_that_became_illegal_is_dropped_in_private(game):
    game.do(f"trilbert qmove {BOB} b8")
    assert "queued" not in game.play("a8")["text"]
    assert game.board()["moves"] == ["a8"]
    assert "dropped" in game.newest("bob").prose
    assert "queued" not in game.newest("alice").prose


def test_queue_none_numbers_and_own_turn(game):
    game.do(f"trilbert queue {BOB} b8", f"trilbert queue {BOB} none")
    assert game.refusal(f"trilbert queue {BOB} b8#1") == "wrong_move_number"
    game.do("trilbert queue 101 alice secret1 a1", f"trilbert queue {BOB} b10#4")
    assert game.board()["moves"] == ["a1"]
    game.play("a1 a1")
    assert len(game.board()["moves"]) == 4


@pytest.mark.parametrize(
    ("played", "moves"),
    [("a7 b7", "a7 a8 b7"), ("a1 a3", "a1 b2 a3 b4"), ("a1 a4", "a1 b2 a4"), ("b1", "b1")],
)
def test_conditional_lines(game, played, moves):
    game.do(
        f"trilbert if {BOB} a7#1 a8", f"trilbert if {BOB} a1 a2", f"trilbert if {BOB} a1 b2 a3 b4"
    )
    assert game.new_mail() == []
    assert game.play(played)["board"]["moves"] == moves.split()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("a7", "missing_argument"),
        ("a7 a99", "illegal_move"),
        ("a7#2 a8", "wrong_move_number"),
        ("a7 resign", "bad_line"),
    ],
)
def test_lines_are_checked_when_sent(game, line, code):
    assert game.refusal(f"trilbert if {BOB} {line}") == code


def test_none_and_undo_clear_the_lines(game):
    game.do(f"trilbert if {BOB} a7 a8", f"trilbert if {BOB} none")
    game.play("a7")
    game.do("trilbert if 101 alice secret1 a8 b7", f"trilbert move {BOB} undo")
    game.do("trilbert move 101 alice secret1 accept")
    assert game.play("a7 a8")["board"]["moves"] == ["a7", "a8"]


def test_the_same_move_after_an_automatic_one_may_be_a_resend(game):
    game.do(f"trilbert if {BOB} a1 a5")
    game.mail("alice", "trilbert move 101 alice secret1 a1", Message_ID=None)
    [answer] = game.mail("alice", "trilbert move 101 alice secret1 a1", Message_ID=None)
    assert "a1#3" in answer.prose


def test_submit_and_confirm_by_reply(game):
    [ahead] = game.mail("alice", "trilbert submit 101 alice secret1 a7")
    assert game.board()["moves"] == []
    assert ahead.parts("image/png") != game.mail("alice", "trilbert show 101")[0].parts("image/png")
    game.reply(ahead, "confirm")
    assert game.board()["moves"] == ["a7"]


def test_confirm_after_the_board_has_changed(game):
    game.do("trilbert submit 101 alice secret1 a7")
    game.play("a1 a2")
    assert game.refusal("trilbert confirm 101 alice secret1") == "nothing_submitted"


def test_in_brick_the_tile_is_queued(club):
    club.do("brick challenge alice bob", "brick move 101 alice secret1 c1+")
    club.do("brick queue 101 alice secret1 /")
    assert club.play("+", game="brick")["board"]["moves"] == ["c1+", "+", "/"]


def test_a_wrapped_line_is_not_half_stored(game):
    game.mail("bob", "", f"trilbert if {BOB} a1 a1\na1\na1")
    assert game.play("a1 a1")["board"]["moves"] == ["a1"] * 4


def test_none_with_moves_clears_one_line(game):
    game.do(f"trilbert if {BOB} a7 a8", f"trilbert if {BOB} b7 b8", f"trilbert if {BOB} none b7")
    assert game.do(f"trilbert plans {BOB}")["data"]["plans"] == [
        {"kind": "if", "moves": ["a7", "a8"]}
    ]
    assert game.refusal(f"trilbert if {BOB} none b7") == "bad_line"


@pytest.mark.parametrize(
    ("planned", "told"),
    [
        (["if a1 a1"], "Another move was played"),
        (["if a1 a1", "if a8 a1"], "One of your conditional lines was followed"),
        (["queue b8"], "can no longer be played"),
        (["queue b1", "if a8 a1"], "took the place of your queued one"),
    ],
)
def test_what_was_dropped_is_told_to_its_player_until_they_move(game, planned, told):
    def plans(login):
        return " ".join(game.do(f"trilbert plans 101 {login}")["text"].split())

    game.do(*(f"trilbert {plan.replace(' ', f' {BOB} ', 1)}" for plan in planned))
    game.play("a8")
    assert (told in plans("bob secret2"), told in plans("alice secret1")) == (True, False)
    game.play("a1 a1")
    assert told not in plans("bob secret2")
