"""Keeping a nuisance away: the cap on challenges, blocks, and the operator's tools."""

import pytest

from tests.harness import program


def admin(club, *words):
    return program(club.path, "admin", *words)


def count_boards(club):
    return len(club.rows("SELECT 1 FROM boards"))


@pytest.mark.parametrize("order", ["bob alice", "alice bob"])
def test_a_mail_of_100_challenges_makes_five_boards(club, order):
    lines = f"trilbert challenge {order} -forfeittime=2h\n" * 100
    answer = club.mail("bob", "multiple", lines)[-1]
    assert count_boards(club) == 5
    assert "limits.unanswered_boards" in answer.prose


def test_a_move_makes_room_and_forging_the_victims_address_does_not(club):
    club.mail("alice", "multiple", "trilbert challenge bob alice\n" * 5)
    for number in range(101, 106):
        club.play("a7", number)
    club.mail("alice", "trilbert challenge bob alice")
    assert count_boards(club) == 5
    club.play("a8")
    club.mail("bob", "trilbert challenge bob alice")
    assert count_boards(club) == 6


def test_a_block_stops_challenges_messages_and_comments(game):
    assert game.do("block bob secret2 alice")["data"] == {"blocked": ["alice"]}
    assert game.refusal("trax challenge alice bob") == "unwilling"
    game.do("trax seek bob secret2")
    assert game.do("trax seek alice secret1")["data"]["boards"] == []
    assert game.shell("message alice secret1 bob", "rude")["data"] == {"sent": 0}
    for subject in ("trilbert chat 101 alice secret1", "trilbert move 101 alice secret1 a7"):
        mails = {mail.to.split("@")[0]: mail.prose for mail in game.mail("alice", subject, "rude")}
        assert "rude" not in mails.get("bob", "")
        assert "not passed on to bob" in mails["alice"]
    assert game.newest("bob").subject == "Trilbert Board 101 bob"
    assert game.do("unblock bob secret2 alice")["data"] == {"blocked": []}
    game.do("trax challenge alice bob")


def test_a_ban_of_an_address_or_domain(club):
    assert admin(club, "ban", "Pe.st@GMail.com").stdout == "Banned pest@gmail.com.\n"
    admin(club, "ban", "@spam.example")
    for sender in ("pest+2@googlemail.com", "x@spam.example", "x@mx.spam.example"):
        assert club.mail(sender, "signup pest secret9") == []
    [answer] = club.mail("x@notspam.example", "signup pest secret9 x@spam.example")
    assert "cannot be used" in answer.prose
    assert "spam.example" in admin(club, "ban").stdout
    admin(club, "unban", "spam.example")
    assert "Welcome" in club.mail("x@spam.example", "signup pest secret9")[0].text
    assert "is not banned" in admin(club, "unban", "spam.example").stderr
    assert "Name an address or a domain" in admin(club, "ban", "two words").stderr


def test_a_suspended_players_address_cannot_come_back(club):
    admin(club, "suspend", "carol")
    for sender, subject in [
        ("carol", "signup carol2 secret9"),
        ("carol+new@example.org", "signup carol2 secret9 other@example.net"),
        ("other@example.net", "signup carol2 secret9 carol@example.org"),
        ("bob", "invite bob secret2 trax carol+new@example.org"),
    ]:
        assert "cannot be used" in club.mail(sender, subject)[0].prose
    assert len(club.rows("SELECT 1 FROM players")) == 3


def test_a_rename_keeps_games_tokens_and_the_password(game):
    board = game.newest("alice")
    assert "taken" in admin(game, "rename", "alice", "bob").stderr
    assert admin(game, "rename", "alice", "no good").returncode
    admin(game, "rename", "alice", "Alicia")
    assert game.newest("alice").subject == "pbem: your userid is now alicia"
    game.reply(board, "a7")
    assert game.board()["players"] == ["alicia", "bob"]
    assert game.board()["moves"] == ["a7"]
    game.do("set alicia secret1")


def test_remove_cancels_open_boards_and_hides_the_name(game):
    game.play("a7 a8")
    game.do("trilbert resign 101 bob secret2", "trilbert challenge alice bob")
    game.new_mail()
    assert "Cancelled: 1" in admin(game, "remove", "bob").stdout
    [told] = game.new_mail()
    assert "cancelled" in told.text
    pages = [told.text] + [
        game.do(f"trilbert {words}")["text"]
        for words in ("show 101 102", "games", "standings", "history")
    ]
    assert "bob" not in "".join(pages)
    assert game.rows("SELECT 1 FROM addresses WHERE address LIKE 'bob%'") == []


def test_cancel_takes_several_boards_or_none(game):
    game.do("trilbert challenge alice bob")
    assert "board 103" in admin(game, "cancel", "101", "103").stderr
    assert game.board()["status"] == "active"
    assert admin(game, "cancel", "101", "102").stdout == "Cancelled boards 101 and 102.\n"
    assert game.board(102)["status"] == "cancelled"
