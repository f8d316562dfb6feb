"""The main job, and some work for each library. .ci/installed runs this on each installation."""

import base64
import re
import shlex
from http.cookiejar import CookieJar

import dkim
import pytest

from tests.release import dovecot
from tests.release.club import ROOT, checked
from tests.release.mails import reply, write

BOUNCE = """\
From: MAILER-DAEMON@example.org
To: pbem@localhost
Subject: Undelivered Mail Returned to Sender
MIME-Version: 1.0
Content-Type: multipart/report; report-type=delivery-status; boundary=part

--part
Content-Type: message/delivery-status

Reporting-MTA: dns; example.org

Final-Recipient: rfc822; bob@example.org
Action: failed
Status: 5.1.1

--part
Content-Type: text/rfc822-headers

Message-ID: {message_id}

--part--
"""


@pytest.fixture
def game(club):
    """With board 101, on which bob is to move."""
    club.sign_up()
    club.do("trilbert challenge alice bob", "trilbert move 101 alice secret1 a7")
    return club


def test_the_readme_game_is_played_to_a_rated_end(club):
    lines = re.findall(r"(?m)^\$ (.+)", (ROOT / "README.md").read_text())
    assert "It is bob's turn." in "".join(club.program(*shlex.split(line)) for line in lines)
    club.program("trilbert", "move", "101", "bob", "secret2", "a8")
    club.program("trilbert", "move", "101", "alice", "secret1", "b7")
    assert "Game won by bob." in club.pbem("inbox", "bob", "--last", "1")
    standings = club.do("trilbert standings")["data"]["standings"]
    assert [(row["userid"], row["rating"]) for row in standings] == [("bob", 1605), ("alice", 1395)]


def test_the_demo_ends_in_a_win(club):
    assert "Game won by bob." in club.pbem("demo")


def test_help_pages_are_installed(club):
    assert "Cameron Browne" in club.program("trilbert", "help")


@pytest.mark.parametrize("name", ["trilbert", "trax", "looptrax", "8x8trax", "brick", "kites"])
def test_puzzles_are_installed(club, name):
    assert club.do(f"{name} puzzle 400")["data"]["wins_in"] == 1


def test_commands_is_not_a_package_of_its_own(club):
    found = club.python("-c", "import importlib.util as u; print(u.find_spec('commands'))")
    assert found == "None\n"


def test_the_usual_home_is_in_the_data_folder(club, tmp_path):
    del club.environment["PBEM_HOME"]
    club.environment |= {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    club.sign_up()
    assert len(list(tmp_path.glob("**/pbem/pbem.db"))) == 1


def test_a_reply_by_smtp_moves_and_brings_a_picture(game):
    turn = game.mail_for("bob", "Board 101 bob")
    game.new_mail()
    with game.serving() as server:
        server.send(reply(turn, "a8\n\nGrüße!"))
        news = game.mail_for("alice", "Board 101 alice")
    assert game.board(101)["moves"] == ["a7", "a8"]
    assert "Grüße!" in news.text
    assert news.has_picture


def test_workers_play_a_robot_and_answer_a_search(club):
    club.sign_up()
    with club.serving() as server:
        server.send(write("alice", "trilbert challenge robot-easy alice"))
        server.send(write("alice", "tantrix solve discovery3"))
        assert "It is alice's turn." in club.mail_for("alice", "Board 101 alice").text
        assert club.mail_for("alice", "Tantrix solve").has_picture


def test_a_player_logs_in_and_sees_a_board(game):
    cookies = CookieJar()
    with game.serving() as server:
        assert "Log out bob" in server.log_in("bob", cookies)
        assert "<svg" in server.page("/boards/101", cookies)


def test_a_move_is_read_from_an_imap_mailbox(game):
    with dovecot.dovecot() as port:
        game.environment |= {
            "PBEM_IMAP_HOST": "127.0.0.1",
            "PBEM_IMAP_PORT": str(port),
            "PBEM_IMAP_SECURITY": "none",
            "PBEM_IMAP_USER": dovecot.USER,
            "PBEM_IMAP_PASSWORD": dovecot.PASSWORD,
        }
        game.pbem("tick")  # mail from before the first visit is left alone
        dovecot.put_in_mailbox(port, write("bob", "trilbert move 101 bob secret2 a8"))
        game.pbem("tick")
    assert game.board(101)["moves"] == ["a7", "a8"]


def test_mail_is_signed_with_a_key_made_as_the_manual_says(game, tmp_path):
    key, public = tmp_path / "dkim.pem", tmp_path / "public.der"
    checked("openssl", "genrsa", "-out", key, "2048")
    checked("openssl", "rsa", "-in", key, "-pubout", "-outform", "der", "-out", public)
    record = b"v=DKIM1; k=rsa; p=" + base64.b64encode(public.read_bytes())
    game.new_mail()
    game.environment["PBEM_DKIM_KEY_FILE"] = str(key)
    game.do("trilbert move 101 bob secret2 a8")
    assert game.admin("outbox") == []
    signed = game.mail_for("alice", "Board 101 alice")
    assert dkim.verify(signed.raw, dnsfunc=lambda name, timeout: record)


def test_a_bounce_stops_mail_to_its_address(game):
    game.environment["PBEM_LIMITS_HARD_BOUNCES"] = "1"
    sent = game.mail_for("bob", "Board 101 bob")
    game.pbem("receive", "--sender", "", input=BOUNCE.format(message_id=sent.message["Message-ID"]))
    game.new_mail()
    game.do("trilbert move 101 bob secret2 a8")
    assert [mail.to for mail in game.new_mail()] == ["alice@example.org"]


@pytest.mark.parametrize(("module", "is_ours"), [("pbem.a.b", True), ("library", False)])
def test_only_our_own_deprecated_calls_are_recorded(club, tmp_path, module, is_ours):
    record = tmp_path / "planted.txt"
    record.touch()
    club.environment["DEPRECATIONS_FILE"] = str(record)
    club.python(
        "-c", f"import warnings; __name__ = {module!r}; warnings.warn(DeprecationWarning(1))"
    )
    assert bool(record.read_text()) == is_ours
