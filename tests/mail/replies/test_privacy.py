"""What is left out of a comment."""

import pytest

from tests.harness import PASSWORDS

SIGNATURE = "Alice Example\nRoom B4\n\nB4\n\nExample House"


def test_what_ends_every_mail_is_a_signature(game):
    def says(text):
        mails = game.reply(game.newest("alice"), text)
        return "".join(mail.text.partition("says:")[2] for mail in mails if "bob" in mail.to)

    for talk in ("Morning", "Evening"):
        says(f"chat {talk}\n\n{SIGNATURE}")
    said = says(f"a7\n\nGood luck\n\n{SIGNATURE}")
    assert ("Good luck" in said, "Example" in said, game.board()["moves"]) == (True, False, ["a7"])
    says("chat No signature this time")
    assert "Example House" in says(f"chat Again\n\n{SIGNATURE}")


def test_a_repeated_move_or_remark_is_no_signature(game):
    for userid in ["alice", "bob"] * 4:
        game.reply(game.newest(userid), "Hi,\na1")
    assert game.board()["moves"] == ["a1"] * 8


def test_a_greeting_can_be_said_back(game):
    _, to_bob = game.reply(game.newest("alice"), "a1\nA very happy New Year to you and yours")
    to_alice, _ = game.reply(to_bob, "a1\nA very happy New Year to you and yours")
    assert "| A very happy" in to_alice.text


@pytest.mark.parametrize("name", ["tsuro", "kaliko"])
def test_a_hand_is_never_passed_on(club, name):
    club.do(f"{name} challenge alice bob")
    hand = club.newest("alice").text.partition("Your tiles")[2].splitlines()[2:6]
    labels = [
        w
        for w in club.newest("alice").text.partition("Your tiles")[2].split()
        if w[:-1].isdigit() and w[-1] == "a"
    ]
    for text in (
        "\n".join(hand),
        f"I hold {labels[0]}",
        f"I have {labels[0][:-1]} and {labels[1][:-1]}",
    ):
        result = club.shell(f"{name} chat 101 alice {PASSWORDS['alice']}", text)
        assert "part of your hand" in result["text"], text
    assert club.new_mail() == []


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("Write to me at Bob@example.org", "your address"),
        ("I have b1 up my sleeve", "a move that you have planned"),
        ("alice can reply to the newest mail about this board", "part of our mail"),
    ],
)
def test_the_last_guard(game, text, what):
    game.do("trilbert queue 101 bob secret2 b1")
    game.new_mail()
    assert what in game.shell("trilbert chat 101 bob secret2", text)["text"]
    assert game.new_mail() == []


def test_no_readable_copy_of_a_delivered_mail_is_kept(game):
    game.reply(game.newest("alice"), "a7\nMarmalade sandwiches")
    assert game.rows("SELECT * FROM fingerprints")
    holding = [line for line in game.home.store.db.iterdump() if "armalade" in line]
    assert [line.split()[2] for line in holding] == ['"talk"']  # the board's own, not the mail
