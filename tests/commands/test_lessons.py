"""Lessons by command, by reply and in `pbem play`."""

import re

import pytest

from pbem.club.coaching import lessons
from pbem.games import load_game
from pbem.games.lessons import lessons_of
from pbem.games.registry import all_games
from tests.harness import program

STRANGER = "dora@example.net"
AWAY = "I am away until Monday, and my colleagues are in the room below."


def hint(name, number):
    return lessons.exercise(load_game(name), number).hint


def done(club):
    return club.rows("SELECT userid, game, lesson FROM lessons_done JOIN players ON id = player")


@pytest.mark.parametrize("name", [game.name for game in all_games()])
def test_a_stranger_replies_through_every_lesson_to_a_first_game(empty_club, name):
    club, count = empty_club, len(lessons_of(load_game(name)))
    assert count >= 5
    [mail] = club.mail(STRANGER, f"{name} lesson")
    for number in range(1, count + 1):
        assert f"lesson {number} of {count}" in mail.subject
        assert max(map(len, mail.text.splitlines())) <= 78
        [mail] = club.reply(mail, hint(name, number))
        assert mail.prose.startswith("Right. You ")
    assert not club.rows("SELECT * FROM addresses")
    first, *_ = club.reply(mail, "Yes please")
    assert "Board 101" in first.subject
    players = club.board(game=name)["players"]
    assert players[1:] == ["robot-easy"] * (load_game(name).players[0] - 1)


def test_a_wrong_move_is_shown_with_what_it_leads_to(club):
    asked = club.do("trilbert lesson 5")["board"]
    result = club.do("trilbert lesson 5 a1")
    assert result["data"]["result"] == "wrong"
    assert result["board"]["moves"][:-1] == [*asked["moves"], "a1"]
    assert result["board"]["winners"] == ["robot"]
    assert "So you lose." in " ".join(result["text"].split())
    assert club.do("trilbert lesson 5 7b")["data"]["result"] == "solved"


def test_closing_the_other_sides_loop_loses(club):
    assert club.do("trilbert lesson 4 b12")["board"]["winners"] == ["robot"]
    assert club.do("trilbert lesson 4 a12")["board"]["winners"] == ["learner"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("trilbert lesson 0", "unknown_topic"),
        ("trilbert lesson 99 a1", "unknown_topic"),
        ("trilbert lesson a1", "missing_argument"),
        ("trilbert lesson 1 a99", "illegal_move"),
        ("trilbert lesson 1 a1 a2", "bad_argument"),
        ("trilbert lesson 1 secret1", "unreadable_move"),
    ],
)
def test_mistakes(club, line, code):
    assert club.refusal(line) == code
    club.mail("alice", line)
    assert b"secret1" not in club.everything_stored()


def test_a_wrong_or_illegal_reply_can_be_tried_again_from_either_mail(club):
    [first] = club.mail(STRANGER, "trilbert lesson 3")
    [wrong] = club.reply(first, "a11")
    assert wrong.prose.startswith("Not quite. You played a11.")
    assert len(wrong.parts("image/png")) == 2
    [illegal] = club.reply(wrong, "b77")
    assert illegal.prose.startswith("There is no position 77.")
    for mail in (first, wrong, illegal):
        assert "lesson 4 of" in club.reply(mail, "b2")[0].subject


@pytest.mark.parametrize(
    ("body", "opening"),
    [
        ("Hi!\n\nI play B2.\n\nDora\nSent from my iPhone", "Right."),
        ("b2\n\nOn Monday, pbem wrote:\n> such as b4\n> a1", "Right."),
        ("b2 or a4?", "Did you mean b2 or a4?"),
        ("b2\nno wait, a1", "Did you mean b2 or a1?"),
        ("I don't get it", "No move was found"),
        ("Hint please", "Try b2"),
        ("next", "Trilbert lesson 4"),
        ("Lesson 1", "Trilbert lesson 1"),
        ("trax lesson 2", "Trax lesson 2"),
        ("rules", "Trilbert, for 2"),
        ("list", "8x8trax"),
    ],
)
def test_replies_from_a_stranger_and_a_player(club, body, opening):
    for sender in (STRANGER, "alice"):
        [mail] = club.mail(sender, "trilbert lesson 3")
        [answer] = club.reply(mail, body)
        assert opening in answer.prose[:80]
    assert not club.rows("SELECT * FROM boards")


def test_the_key_to_the_letters_is_left_out_beside_a_picture(club):
    [mail] = club.mail(STRANGER, "trilbert lesson 1")
    assert "o is orange" in mail.prose
    assert "o is orange" not in mail.parts("text/html")[0]


def test_a_quote_without_marks_gives_no_move(club):
    [mail] = club.mail(STRANGER, "trilbert lesson 1")
    assert club.reply(mail, mail.text)[0].prose.startswith("No move was found")
    assert club.reply(mail, f"a7\n{mail.text}")[0].prose.startswith("Right. You played a7.")


@pytest.mark.parametrize("body", [AWAY, f"{AWAY}\n\nB77", f"{AWAY}\n\nA11"])
def test_an_auto_responder_is_soon_left_alone(club, body):
    mails, answers = club.mail(STRANGER, "trilbert lesson 3"), 0
    assert not club.reply(mails[0], "a1", Auto_Submitted="auto-replied")
    while mails := club.reply(mails[0], body):
        answers += 1
        assert answers <= club.home.settings.limits.idle_mails + 1  # a wrong move counts once


def test_a_beginner_may_make_many_mistakes(club):
    [mail] = club.mail(STRANGER, "trilbert lesson 3")
    for number in range(90, 92 + club.home.settings.limits.idle_mails):
        [mail] = club.reply(mail, f"a{number}\n\nDora")
        assert mail.prose.startswith("There is no position")


def test_a_token_is_good_only_from_the_address_that_it_went_to(club):
    [mail] = club.mail(STRANGER, "trilbert lesson 1")
    [answer] = club.reply(mail, "a1", sender="eve@example.net")
    assert answer.subject == "pbem: welcome"


def test_a_known_players_lessons_are_kept_until_they_leave(club):
    [mail] = club.mail("alice", "trilbert lesson 1 a1")
    assert done(club) == []  # anyone could have sent that
    club.reply(mail, "a8")
    assert done(club) == []
    club.reply(mail, "a4")
    [third] = club.reply(mail, "a4")
    assert done(club) == [("alice", "trilbert", "two-ways")]
    [mail] = club.reply(club.reply(third, "lesson 1")[0], "b1")
    [listed] = club.reply(mail, "lessons")
    assert "lesson 3 of" in listed.subject
    assert re.findall(r"(\d)\. .* \(done\)", listed.text) == ["1", "2"]
    club.do("signoff alice secret1")
    assert done(club) == []


def test_a_player_can_send_short_commands_in_reply(game):
    [mail] = game.mail("alice", "trilbert lesson 1")
    game.reply(mail, "a7")
    assert game.board()["moves"] == []
    game.reply(mail, "101 a7")
    assert game.board()["moves"] == ["a7"]


def test_pbem_play_teaches_and_then_plays(tmp_path):
    typed = "a99\na1\nhint\nb7\nb3\nyes\nquit\n"
    result = program(tmp_path / "home", "play", "trilbert", "lesson", "5", input=typed)
    said = " ".join(result.stdout.split())
    steps = ["no position 99", "Not quite.", "Try b7", "lesson 6 of 6", "Would you like a game"]
    assert re.search(".*".join([*steps, r"robot-easy \(X\)"]), said), result.stdout
    assert not (tmp_path / "home").exists()
