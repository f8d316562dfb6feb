"""What one mail, or one forger, can take from the others."""

import re

import pytest

from pbem.errors import TryLater
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import TooSlow, receive
from tests.harness import write

MOVE = "trilbert move 101 alice secret1 a7"
STRANGER = "stranger@example.net"


def boards(club, game, count):
    for _ in range(count):
        club.do(f"{game} challenge alice bob")
    club.new_mail()
    return " ".join(map(str, range(101, 101 + count)))


def test_a_multiple_of_shows_gets_a_reply_of_bounded_size(club):
    numbers = boards(club, "brick", 20)
    [answer] = club.mail(STRANGER, "multiple", f"brick show {numbers}\n" * 100)
    assert answer.text.count("Summary of Brick Board") == 100
    assert "limits.boards_per_reply" in answer.prose
    assert len(answer.raw) < 1_000_000


def test_a_reply_stops_growing_at_its_limit(club):
    club.configure(limits={"kilobytes_per_reply": 5})
    [answer] = club.mail(STRANGER, "multiple", "help commands\n" * 20)
    assert answer.prose.count("limits.kilobytes_per_reply") >= 18


def test_look_ups_without_a_password_cause_25_mails_and_a_list(club):
    club.do("set alice secret1 format text")
    numbers = boards(club, "kites", 20)
    *shown, rest = club.mail("alice", body=f"kites show {numbers}\n" * 10)
    assert len(shown) == 25
    assert rest.subject == "pbem: the rest of your answers"
    assert "limits.mails_per_mail" in rest.prose
    assert "Kites Board 120: It is alice's turn." in rest.text


def test_the_operator_and_a_home_without_limits_are_exempt(club):
    club.do("set alice secret1 format text")
    numbers = boards(club, "trilbert", 15)
    club.configure(limits={"boards_per_reply": 2, "commands_per_hour": 1})
    assert club.do(f"trilbert show {numbers}")["text"].count("Summary of") == 15
    club.configure(rate_limits=False)
    assert len(club.mail("alice", body=f"trilbert show {numbers}\n" * 2)) == 30


def test_signups_are_counted_and_verify_answers_only_a_few(empty_club, monkeypatch):
    club = empty_club
    monkeypatch.setattr("pbem.dispatch.pipeline.hash_password", lambda _: "$argon2")
    for mail in range(10):
        lines = "".join(f"signup user{mail}x{n} secret99\n" for n in range(100))
        answers = club.mail(STRANGER, "multiple", lines)
        if mail == 0:
            assert "limits.signups_per_hour" in answers[0].prose
    assert len(club.rows("SELECT 1 FROM players")) == 50
    club.configure(rate_limits=False)
    assert len(club.mail(STRANGER, "verify")) == 5


def test_a_mail_tries_one_wrong_password_and_counts_once(game):
    lines = "".join(f"set alice wrong{n}x\n" for n in range(10))
    [answer] = game.mail("alice", "multiple", lines + "set alice secret1\n")
    assert answer.prose.count("That is not the password") == 1
    assert answer.prose.count("was not checked") == 10
    game.mail("alice", MOVE)
    assert game.board()["moves"] == ["a7"]


def test_a_reset_lifts_the_lock(game):
    for number in range(10):
        game.mail("alice", f"set alice wrong{number}x")
    assert "limits.wrong_passwords_per_hour" in game.mail("alice", MOVE)[0].prose
    code = re.search(
        r"reset alice (\S+)", game.mail("alice", "forgot alice")[0].text.split("word:")[1]
    )[1]
    game.mail("alice", f"reset alice {code} secret9")
    game.mail("alice", MOVE.replace("secret1", "secret9"))
    assert game.board()["moves"] == ["a7"]


def test_guesses_from_elsewhere_do_not_lock_the_owner_out(game):
    for number in range(11):
        [answer] = game.mail("carol", f"set alice wrong{number}x")
    assert "too many wrong passwords" in answer.prose
    game.mail("alice", MOVE)
    assert game.board()["moves"] == ["a7"]


def test_600_forged_mails_leave_the_players_own_commands_alone(game):
    board = game.newest("alice")
    for _ in range(600):
        receive(game.home, write("alice", "list"), Envelope())
    *answers, refusal = game.new_mail()
    assert len(answers) == 120
    assert "limits.player_mails_per_hour" in refusal.prose
    assert game.mail("alice", "set alice secret1")[0].subject == "pbem: preferences of alice"
    game.reply(board, "a7")
    assert game.board()["moves"] == ["a7"]


def test_moves_go_on_when_the_rest_of_an_allowance_is_used_up(game):
    game.configure(limits={"commands_per_hour": 2})
    answers = [game.mail("alice", "set alice secret1")[0] for _ in range(3)]
    assert "limits.commands_per_hour" in answers[2].prose
    game.mail("alice", MOVE)
    assert game.board()["moves"] == ["a7"]


def test_a_player_who_floods_is_asked_to_wait(game):
    game.configure(limits={"player_mails_per_hour": 1})
    game.mail("bob", "set bob secret2")
    with pytest.raises(TryLater):
        game.mail("bob", "set bob secret2")
    assert len(game.mail("alice", MOVE)) == 2


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("multiple", "list\n" * 4),
        ("trilbert show 101 101", ""),
        ("all show alice", ""),
        ("help", "words\n" * 1000),
        ("trilbert preview new" + " a7" * 20, ""),
    ],
)
def test_costly_mail_is_kept_out_of_the_lane_of_moves(game, subject, body):
    with pytest.raises(TooSlow):
        receive(game.home, write("alice", subject, body), Envelope(), only_if_quick=True)
    assert game.new_mail() == []
    for quick in (MOVE, "trilbert show 101", "help"):
        assert receive(game.home, write("alice", quick), Envelope(), only_if_quick=True)
