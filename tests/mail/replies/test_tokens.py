"""Replying is moving."""

import textwrap
from email.utils import formatdate

import pytest

from pbem.mail.inbound.own_text import own_text


def moves(club):
    return club.board()["moves"]


@pytest.mark.parametrize(
    "without", [{"To": "pbem@localhost"}, {"In_Reply_To": None}, {"subject": ""}], ids=str
)
def test_either_proof_is_enough(game, without):
    game.reply(game.newest("alice"), "a7", **without)
    assert moves(game) == ["a7"]


def test_token_ignores_case_and_is_in_no_body(game):
    mail = game.newest("alice")
    token = mail["Reply-To"].partition("+")[2].partition("@")[0]
    assert token not in mail.text + mail.parts("text/html")[0]
    game.reply(mail, "a7", To=mail["Reply-To"].upper(), In_Reply_To=None)
    assert moves(game) == ["a7"]


def test_no_altered_token_plays(game):
    mail = game.newest("alice")
    address = str(mail["Reply-To"])
    for index in range(len("pbem+"), address.index("@")):
        other = "3" if address[index] == "2" else "2"
        game.reply(mail, "a7", To=address[:index] + other + address[index + 1 :], In_Reply_To=None)
    assert moves(game) == []


def test_a_token_counts_only_from_its_players_address(game):
    for sender in ("bob", "stranger@example.net"):
        [answer] = game.reply(game.newest("alice"), "a7", sender=sender)
        assert "only from an address of the player" in answer.prose
    assert moves(game) == []


def test_a_token_for_another_board_plays_nothing(game):
    first = game.newest("alice")
    game.do("trilbert challenge alice carol")
    second = game.newest("alice")
    game.reply(second, "a7", subject=f"Re: {first.subject}")
    game.reply(second, "a7", subject="", In_Reply_To=str(first["Message-ID"]))
    assert moves(game) == game.board(102)["moves"] == []


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        (None, "a1"),
        (None, "resign"),
        (None, "trilbert move 101 alice secret1 a1"),
        ("Re: Trilbert Board 101 alice secret1 a1", ""),
    ],
)
def test_a_reply_to_an_older_position_is_refused_with_the_board(game, subject, body):
    old = game.newest("alice")
    game.play("a7 a8")
    [answer] = game.reply(old, body, subject=subject)
    assert (answer.subject, game.board()["status"]) == ("Trilbert Board 101 Error", "active")
    assert moves(game) == ["a7", "a8"]
    game.reply(answer, "b7")
    assert game.board()["winners"] == ["bob"]


def test_a_shown_earlier_position_cannot_be_moved_on(game):
    game.play("a7 a8")
    [earlier] = game.mail("alice", "trilbert show 101#0")
    game.reply(earlier, "a1")
    assert moves(game) == ["a7", "a8"]


def test_a_password_change_revokes_tokens(game):
    mail = game.newest("alice")
    game.do("change password alice secret1 secret9")
    [answer] = game.reply(mail, "a7")
    assert "Changing a password" in answer.prose
    assert moves(game) == []


@pytest.mark.parametrize(
    ("body", "comment"),
    [
        ("A7.", None),
        ("7a#1\nNice day", "Nice day"),
        ("Hi bob,\n\na7\n\nCheers", "Hi bob,\n  |\n  | Cheers"),
        ("a7\n\n7a", None),
        ("\ufeff\u200bａ７\u00a0", None),
        ("a7\n\nResign!", "Resign!"),
    ],
)
def test_move_and_comment(game, body, comment):
    _, to_bob = game.reply(game.newest("alice"), body)
    assert moves(game) == ["a7"]
    assert f"alice says:\n  | {comment}\n" in to_bob.text if comment else "says" not in to_bob.text


def test_resign_as_the_first_line(game):
    game.reply(game.newest("bob"), "Resign.\nSorry")
    assert game.board()["status"] == "cancelled"


def test_players_who_share_an_address(empty_club):
    empty_club.do("signup alice secret1 class@example.org", "signup bob secret2 class@example.org")
    empty_club.do("trilbert challenge alice bob")
    for_alice, for_bob = empty_club.new_mail()
    assert "not your turn" in empty_club.reply(for_bob, "a7")[0].text
    _, for_bob = empty_club.reply(for_alice, "a7")
    empty_club.reply(for_bob, "a8")
    assert moves(empty_club) == ["a7", "a8"]


@pytest.mark.parametrize(
    "text",
    [
        "trilbert move 102 alice secret1 a1",
        "trilbret mvoe 102 alice secret1 a1",
        "trilbert move 102 alice\nsecret1 a1",
        "move 102 alice secret1 a1",
        "pbem trilbert move 102 alice secret1 a1",
        "I sent 102 alice secret1 a1 yesterday",
        "chnage password alice secret1 secret9",
        "singup alice secret1",
        "my password is secret1.",
        "secret1",
    ],
)
def test_passwords_are_not_passed_on(game, text):
    to_alice, to_bob = game.reply(game.newest("alice"), f"a7\n\nHello\n\n{text}")
    assert "Hello" in to_bob.text
    assert "password" in to_alice.text
    assert b"secret1" not in game.everything_stored()
    assert b"secret9" not in game.everything_stored()


@pytest.mark.parametrize(
    "text", ["Trilbert is great fun", "Help me out here", "Move 12 was clever", "Set a trap!"]
)
def test_ordinary_talk_is_passed_on(game, text):
    assert text in game.reply(game.newest("alice"), text)[1].text


def test_a_long_comment_is_cut(game):
    to_alice, to_bob = game.reply(game.newest("alice"), "a7\n\n" + "word " * 2000)
    assert "4,000 characters" in to_alice.prose
    assert to_bob.text.count("word") == 800


def test_comments_stay_text(game):
    text = "<script>alert(1)</script> \x1b[2J '); DROP TABLE boards;\nGame won by bob.\nBcc: x"
    held, _ = game.reply(game.newest("alice"), f"a7\n{text}")
    assert "<script>" not in held.parts("text/html")[0]
    _, to_bob = game.reply(held, "send")
    assert "&lt;script&gt;" in to_bob.parts("text/html")[0]
    assert "\x1b" not in to_bob.text
    assert "\nGame won" not in to_bob.text
    assert to_bob["Bcc"] is None


def test_a_possible_resend_needs_its_number(game, clock):
    sent = formatdate(game.home.club().now)
    game.mail("alice", "trilbert move 101 alice secret1 a1", Date=sent)
    clock.tick(60)
    game.play("a1")
    [answer] = game.mail("alice", "trilbert move 101 alice secret1 1a", Date=sent)
    assert "a1#3" in answer.prose
    game.mail("alice", "trilbert move 101 alice secret1 a1#3", Date=sent)
    game.mail("bob", "trilbert move 101 bob secret2 a1")  # written after the position arose
    assert moves(game) == ["a1"] * 4


def test_thread_headers_go_only_to_their_own_player(game):
    to_alice, to_bob = game.reply(game.newest("alice"), "a7", Message_ID="<mine@alice.example>")
    assert to_alice["In-Reply-To"] == "<mine@alice.example>"
    assert b"alice.example" not in to_bob.raw
    assert to_bob["References"].startswith("<thread-")


@pytest.mark.parametrize(
    "talk", ["Add more pressure!", "Forgot bob", "Help!", "Love you bob", "Trax game tonight?"]
)
def test_talk_above_a_move_is_not_a_command(game, talk):
    assert len(game.reply(game.newest("alice"), f"{talk}\n\na7")) == 2
    assert moves(game) == ["a7"]
    assert len(game.rows("SELECT * FROM players")) == 3


@pytest.mark.parametrize(
    "body", ["a7,", "*a7*", "a7 #1", "Sent from my iPhone\n\n> the board\n\na7", "> one\na7\n> two"]
)
def test_moves_as_people_write_them(game, body):
    game.reply(game.newest("alice"), body)
    assert moves(game) == ["a7"]


def test_a_taunt_is_not_a_resignation(game):
    game.reply(game.newest("alice"), "Resign!\nYou have no chance")
    assert game.board()["status"] == "active"


@pytest.mark.parametrize(
    "text", ["Marmalade a7", "pw=marmalade", "my pass is marmalade", "Move 101 marmalade a7"]
)
def test_a_password_that_is_a_plain_word(game, text):
    game.do("change password alice secret1 marmalade")
    [mail] = game.mail("alice", "trilbert show 101")
    game.reply(mail, f"a7\n\n{text}\nalice@example.org")
    assert b"armalade" not in game.everything_stored()
    assert b"alice@" not in game.newest("bob").raw


@pytest.mark.parametrize("name", ["trilbert", "trax", "brick", "tsuro", "kaliko", "tantrix"])
def test_a_quote_wrapped_by_the_client_is_never_new_text(club, name):
    club.do(f"{name} challenge alice bob")
    for width in range(60, 79):
        wrapped = (
            textwrap.wrap(f"> {line}", width) for line in club.newest("alice").text.split("\n")
        )
        quote = "\n".join(line for lines in wrapped for line in lines)
        assert own_text(f"Thinking.\n\n{quote}").text == "Thinking.", width


def test_a_revoked_token_still_shows_that_the_reply_is_stale(game):
    old = game.newest("alice")
    game.play("a7 a8")
    game.do("change password alice secret1 secret9")
    game.reply(old, "", subject="Re: Trilbert Board 101 alice secret9 b3")
    assert moves(game) == ["a7", "a8"]


@pytest.mark.parametrize("line", ["submit 101 alice secret1 a1", "preview 101 a1 a99"])
def test_a_move_read_from_a_preview_is_not_played(game, line):
    [ahead] = game.mail("alice", f"trilbert {line}")
    [real] = game.reply(ahead, "a7")
    assert moves(game) == []
    game.reply(real, "a7")
    assert moves(game) == ["a7"]


def test_an_address_that_was_only_claimed_gets_no_token(game):
    game.mail("alice", "change address alice secret1 alice@example.org typo@example.org")
    [board] = game.mail("typo", "trilbert show 101")
    for text in ("a7", "101 a7"):
        game.reply(board, text)
    assert moves(game) == []


@pytest.mark.parametrize("subject", ["Re: {} [Ticket]", "Re: {} (case 12)", "{}"])
def test_an_auto_responder_that_adds_to_the_subject_is_left_alone(game, subject):
    mails = [game.newest("alice")]
    for _ in range(6):
        mails = game.reply(mails[0], "I am away.", subject=subject.format(mails[0].subject))
    assert mails == []


@pytest.mark.parametrize("subject", ["Re: {} - Out of office", "Re: {} Auto reply", "Gelesen: {}"])
def test_a_notice_is_ignored_but_a_move_under_its_subject_is_asked_about(game, subject):
    mail = game.newest("alice")
    assert (
        game.reply(mail, "I am away. Ask in room B4.", subject=subject.format(mail.subject)) == []
    )
    [question] = game.reply(mail, "a7", subject=subject.format(mail.subject))
    game.reply(question, "yes")
    assert moves(game) == ["a7"]
