import pytest

SECRET = "aim for the left corner"


def texts(mails, userid):
    return " ".join(mail.prose for mail in mails if userid in mail.to)


def test_talk_is_kept_with_its_move_for_the_players_alone(game):
    game.reply(game.newest("alice"), "a7\nGood luck!")
    game.reply(game.newest("bob"), "chat You too.")
    talk = game.do("trilbert talk 101 bob secret2")["data"]["talk"]
    assert [(r["userid"], r["move_number"], r["move"], r["text"]) for r in talk] == [
        ("alice", 1, "a7", "Good luck!"),
        ("bob", 1, None, "You too."),
    ]
    assert "With 1. a7, alice says:" in game.do("trilbert showas bob secret2 101")["text"]
    for public in ("show 101", "export 101 -record", "games", "preview 101"):
        assert "luck" not in game.do(f"trilbert {public}")["text"]
    assert game.refusal("trilbert talk 101 carol secret3") == "not_your_board"
    assert "luck" not in game.mail("carol", "trilbert talk 101 bob secret2")[0].text
    game.do("trilbert subscribe 101 carol secret3")
    assert "luck" not in game.mail("carol", "trilbert talk 101 carol secret3")[0].text
    game.do("signoff alice secret1")
    assert game.rows("SELECT text FROM talk") == [("You too.",)]


@pytest.mark.parametrize(
    ("body", "moves"),
    [
        (f"note {SECRET}", []),
        (f"Note to self: {SECRET}\nand b1 next", []),
        (f"a7\nnote: {SECRET}, then b1", ["a7"]),
        (f"a7\nHave fun\n\nNote\n{SECRET}", ["a7"]),
        (f"show\nnote: {SECRET}", []),
    ],
)
def test_a_note_in_a_reply_is_kept_and_never_passed_on(game, body, moves):
    mails = game.reply(game.newest("alice"), body)
    assert game.board()["moves"] == moves
    assert SECRET in texts(mails, "alice")
    assert "corner" not in texts(mails, "bob")
    assert "corner" not in str(game.rows("SELECT * FROM talk"))


def test_note_that_is_talk(game):
    mails = game.reply(game.newest("alice"), "a7\nNote that I am away on Monday.")
    assert "away on Monday" in texts(mails, "bob")


def test_a_note_comes_back_to_its_writer_alone(game):
    game.do("trilbert subscribe 101 carol secret3")
    game.mail("bob", "trilbert note 101 bob secret2", f"{SECRET}\nif a7 then b1\nsecret2")
    assert b"secret2" not in game.everything_stored()
    game.play("a7")
    mails = game.new_mail()
    assert [mail.to for mail in mails if "corner" in mail.text] == ["bob@example.org"]
    assert "corner" not in game.do("trilbert show 101")["text"]
    assert "corner" not in game.mail("carol", "trilbert showas bob secret2 101")[0].text
    own = next(mail for mail in mails if "bob" in mail.to)
    assert "corner" not in texts(game.reply(own, f"Hello\n\n{own.text}"), "alice")
    assert "corner" not in texts(game.reply(own, f"I will {SECRET}"), "alice")
    assert game.board()["moves"] == ["a7"]
    assert game.do("trilbert note 101 bob secret2 Go Left")["data"] == {"note": "Go Left"}
    assert game.do("trilbert note 101 bob secret2 none")["data"] == {"note": None}
