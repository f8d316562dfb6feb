import pytest

A, B = "trilbert move 101 alice secret1", "trilbert move 101 bob secret2"


def test_a_draw_needs_everyone(game):
    game.play("a7 a8")
    game.do(f"{B} propose")
    assert "bob offers a draw" in game.newest("alice").prose
    assert game.refusal(f"{B} accept") == "already_agreed"
    assert game.refusal(f"{A} undo") == "offer_open"
    result = game.do(f"{A} accept")
    assert (result["board"]["status"], result["board"]["winners"]) == ("finished", [])
    assert "Game was a tie." in result["text"]


@pytest.mark.parametrize("answer", [f"{A} reject", f"{B} reject", f"{A} a1"])
def test_rejecting_withdrawing_or_moving_ends_an_offer(game, answer):
    game.do(f"{B} propose", answer)
    assert game.refusal(f"{A} accept") == "no_offer"


def test_accepting_by_reply_names_the_offer(game):
    game.play("a7 a8")
    game.do(f"{B} undo")
    about_undo = game.newest("alice")
    game.do(f"{B} reject", f"{B} propose")
    [error] = game.reply(about_undo, "accept")
    assert game.board()["status"] == "active"
    assert "offers a draw" in error.prose
    game.reply(error, "Accept.")
    assert game.board()["status"] == "finished"


def test_undo_is_appended_and_makes_old_mail_stale(game):
    assert game.refusal(f"{A} undo") == "no_undo"
    first = game.newest("alice")
    game.do(f"{A} a7", f"{A} undo", f"{B} accept")
    assert (game.board()["moves"], game.board()["to_move"]) == ([], "alice")
    assert "older mail" in game.reply(first, "a1")[0].prose
    game.do(f"{A} b2#1")
    assert game.rows("SELECT kind FROM events") == [("move",), ("undo",), ("move",)]
    assert game.do("trilbert show 101#1")["board"]["moves"] == ["b2"]


def test_swap(club):
    club.do("trilbert challenge alice bob -swap")
    assert club.refusal(f"{A} swap") == "no_swap"
    club.do(f"{A} a7")
    assert "bob may swap, and take the first" in club.newest("bob").prose
    board = club.do("trilbert swap 101 bob secret2")["board"]
    assert (board["players"], board["to_move"], board["moves"]) == (
        ["bob", "alice"],
        "alice",
        ["a7"],
    )
    assert club.refusal(f"{A} swap") == "no_swap"
    assert club.play("a8 b7")["board"]["winners"] == ["alice"]


def test_no_swap_or_pass_unless_offered(game):
    game.play("a7")
    assert game.refusal(f"{B} swap") == "no_swap"
    assert "no passing" in game.shell(f"{B} --")["text"]


def test_rematch(club):
    club.do("trilbert challenge alice bob -num_tiles=9 -nag=36h")
    assert club.refusal("trilbert rematch 101 carol secret3") == "not_your_board"
    result = club.do("trilbert rematch 101 alice secret1")
    assert result["board"]["players"] == ["bob", "alice"]
    assert "-num_tiles=9 -nagtime=36h" in result["text"]


@pytest.mark.parametrize("steps", ["a7 swap a8 b7", "b6 b5 resign", "a1 undo accept a2 a3"])
def test_export_replays(club, steps):
    club.do("trilbert challenge alice bob -swap -num_tiles=30")
    for step in steps.split():
        club.do(f"{A} accept") if step == "accept" else club.play(step)
    real, replayed = club.board(), club.do(club.do("trilbert export 101")["text"])["board"]
    assert [real[key] for key in ("moves", "status", "legal_moves")] == [
        replayed[key] for key in ("moves", "status", "legal_moves")
    ]
    seats = {"alice": "player1", "bob": "player2"}
    assert [seats[winner] for winner in real["winners"]] == replayed["winners"]
