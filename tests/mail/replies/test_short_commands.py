"""In a reply, a command needs no game, board, userid or password."""

import pytest

from pbem.commands import TABLE
from pbem.language.short_forms import has_short_form


def moves(club):
    return club.board()["moves"]


def plans(club, login):
    return club.do(f"trilbert plans 101 {login}")["data"]["plans"]


@pytest.mark.parametrize(
    ("userid", "body", "words"),
    [
        ("bob", "if a8 then b1", "The line a8 b1 is set"),
        ("bob", "If A8, then B1.", "The line a8 b1 is set"),
        ("bob", "Hi,\n\nif a8\nthen b1", "The line a8 b1 is set"),
        ("bob", "queue b1", "b1 is queued"),
        ("bob", "preview a7 a8", "This is a preview"),
        ("alice", "preview a7", "This is a preview"),
        ("alice", "submit a7", "has not been played yet"),
        ("alice", "Show", "Summary of Trilbert Board 101"),
        ("alice", "show 101", "Summary of Trilbert Board 101"),
        ("alice", "vacation 7", "are stopped until"),
        ("alice", "set format text", "format text"),
        ("alice", "help", "Trilbert, for 2 players"),
        ("alice", "plans", "There are none"),
        ("alice", "standings", "Standings at Trilbert"),
    ],
)
def test_only_the_writer_is_answered(game, userid, body, words):
    [answer] = game.reply(game.newest(userid), body)
    assert (answer.to, moves(game)) == (f"{userid}@example.org", [])
    assert words in answer.prose


@pytest.mark.parametrize("word", ["confirm", "yes"])
def test_submit_and_confirm(game, word):
    game.reply(game.reply(game.newest("alice"), "submit a7")[0], word)
    assert moves(game) == ["a7"]


def test_rematch_and_chat(game):
    assert "| a7 is a trap" in game.reply(game.newest("alice"), "chat a7 is a trap")[1].text
    game.play("a7 a8 b7")
    assert "reply with just the word rematch" in game.newest("alice").text
    to_bob, _ = game.reply(game.newest("alice"), "Rematch\nThat was quick")
    assert (to_bob.subject, "| That was quick" in to_bob.text) == (
        "New Trilbert Board 102 bob",
        True,
    )


@pytest.mark.parametrize(
    "body", ["signoff", "change password secret9", "change address a@b.example"]
)
def test_the_account_still_needs_its_password(game, body):
    before = game.game_tables()
    game.reply(game.newest("alice"), body)
    assert game.game_tables() == before


def test_every_command_about_a_board_has_a_short_form():
    on_boards = [form for form in TABLE.forms if "BOARD" in form.arguments]
    # A note is found anywhere in a reply, so it has a reader of its own.
    assert [form.name for form in on_boards if not has_short_form(form)] == ["note"]


@pytest.mark.parametrize("body", ["Show me", "Message received", "History repeats", "Games later?"])
def test_talk_that_starts_like_a_command_is_chat(game, body):
    assert body in game.reply(game.newest("alice"), body)[1].text


def test_if_lines_under_a_move_are_set_and_each_player_gets_one_mail(game):
    to_alice, to_bob = game.reply(
        game.newest("alice"), "a1\nif a1 then b3\nif b2 then b5\nHave fun"
    )
    assert "Lines on this board: 2" in to_alice.prose
    assert ("b3" in to_bob.text, "| Have fun" in to_bob.text) == (False, True)
    assert plans(game, "alice secret1")[0] == {"kind": "if", "moves": ["a1", "b3"]}
    assert plans(game, "bob secret2") == []

    mails = game.reply(to_bob, "a1\nThanks")
    assert [mail.subject for mail in mails] == ["Trilbert Board 101 bob **"] * 2
    assert all("bob played a1. alice had b3 ready." in mail.prose for mail in mails)
    game.reply(mails[1], "a1")
    assert moves(game) == ["a1", "a1", "b3", "a1"]


def test_if_lines_are_set_before_the_opponents_plan_answers(game):
    game.do("trilbert if 101 bob secret2 a1 then a1")
    assert len(game.reply(game.newest("alice"), "a1\nif a1 then b3")) == 2
    assert moves(game) == ["a1", "a1", "b3"]


@pytest.mark.parametrize(
    "line", ["if b99 then b3", "If you go a1 I shall answer b3", "preview b3", "PS: if a1, b3"]
)
def test_a_line_that_cannot_be_set_is_not_shown(game, line):
    mails = game.reply(game.newest("alice"), f"a1\n{line}")
    assert (moves(game), plans(game, "alice secret1")) == (["a1"], [])
    assert [("b3" in mail.text) for mail in mails if "bob" in mail.to] == [False]


def test_a_player_with_a_hand_can_preview_by_reply(club):
    club.do("kaliko challenge alice bob")
    mover = club.board(game="kaliko")["to_move"]
    [answer] = club.reply(club.newest(mover), "preview pass")
    assert "This is a preview" in answer.prose


def test_the_body_of_a_challenge_or_invitation_is_a_comment(club):
    club.do("trax challenge alice carol")
    body = "trilbert challenge alice bob\nFancy a game?\nsecret1"
    [to_bob] = (mail for mail in club.reply(club.newest("alice"), body) if "bob" in mail.to)
    assert "alice says:\n  | Fancy a game?\n  | [hidden]" in to_bob.text
    mails = club.mail("alice", "invite alice secret1 trilbert friend@example.net", "Do try it")
    assert "| Do try it" in next(mail.text for mail in mails if "friend" in mail.to)


def test_a_player_is_never_met_with_silence(game):
    for _ in range(2):
        assert "Summary of Trilbert Board 101" in game.mail("alice", "show 101")[0].text
        assert "GAME games" in game.mail("alice", "games alice")[0].prose
        assert "found no command" in game.mail("alice", "Hello")[0].prose
