"""Duplicates, several commands, machines and limits."""

import pytest

from pbem.errors import TryLater
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive
from tests.harness import ClubUnderTest, case_path, write

MOVE = "trilbert move 101 alice secret1 a7"
THREE = f"{MOVE}\ntrilbert move 101 bob secret2 a99\n\ntrilbert move 101 bob secret2 a8\n"


def test_the_same_mail_is_handled_once(game):
    raw = write("alice", "trilbert challenge alice bob")
    assert len(game.receive(raw)) == 2
    assert game.receive(b"Received: by another route\n" + raw) == []


def test_a_reused_or_missing_message_id(game):
    for subject in ("help", "list"):
        assert len(game.mail("alice", subject, Message_ID="<same@example.org>")) == 1
    raw = write("alice", "help", Message_ID=None)
    assert len(game.receive(raw) + game.receive(raw)) == 2


def test_multiple_gives_one_reply_with_each_result(game):
    [reply] = [m for m in game.mail("carol", "multiple", THREE) if m.to == "carol@example.org"]
    assert [line for line in reply.text.splitlines() if line.startswith("===")] == [
        "=== Command 1: done ===",
        "=== Command 2: refused ===",
        "=== Command 3: done ===",
    ]
    assert game.board()["moves"] == ["a7", "a8"]


@pytest.mark.parametrize("opening", ["", "multiple\n"])
def test_a_mail_cut_short_resumes_where_it_stopped(game, opening):
    raw = write("carol", "", opening + THREE)
    game.rows(
        "CREATE TRIGGER fault BEFORE INSERT ON receipts WHEN new.line = 3"
        " BEGIN SELECT raise(ABORT, 'fault'); END"
    )
    with pytest.raises(Exception, match="fault"):
        receive(game.home, raw, Envelope())
    assert game.board()["moves"] == ["a7"]
    game.rows("DROP TRIGGER fault")
    receive(game.home, raw, Envelope())
    assert game.board()["moves"] == ["a7", "a8"]
    answers = [mail for mail in game.new_mail() if "carol" in mail.to]
    assert len(answers) == (1 if opening else 3)
    assert sum(mail.text.count("Summary of") for mail in answers) == 3
    assert game.receive(raw) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Return_Path": "<>"},
        {"Auto_Submitted": "auto-replied"},
        {"Auto_Submitted": "auto-notified; owner-email=x"},
        {"Precedence": "Bulk"},
        {"Precedence": "list"},
        {"From": "PBEM@localhost"},
    ],
    ids=str,
)
def test_machines_run_nothing(game, headers):
    assert game.mail("alice", MOVE, **headers) == []


@pytest.mark.parametrize("sender", ["", "<>"])
def test_null_sender(game, sender):
    assert game.receive(write("alice", MOVE), sender) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-generated"},
        {"From": "no-reply@example.org"},
        {"From": "Mailer_Daemon@example.org"},
        {"From": "owner-games@example.org"},
    ],
    ids=str,
)
def test_a_script_needs_the_right_password(game, headers):
    for subject in ("help", "signup dave secret4", MOVE.replace("secret1", "secret2")):
        assert game.mail("alice", subject, **headers) == []
    assert game.mail("alice", "multiple", "help", **headers) == []
    assert game.reply(game.newest("alice"), "a1", **headers) == []
    game.mail("alice", MOVE, **headers)
    assert game.board()["moves"] == ["a7"]


@pytest.mark.parametrize("sender", [None, "<>", "alice@example.org"])
def test_no_real_automatic_mail_is_answered(game, sender):
    folders = ("automatic-mail", "second-set/automatic-mail")
    files = [file for folder in folders for file in case_path(folder).glob("*.eml")]
    assert len(files) > 70
    token = [str(game.newest("alice")["Reply-To"])]
    for file in files:
        assert game.receive(file.read_bytes(), sender, token) == [], file.name


def test_a_stranger_is_answered_five_times_a_day(empty_club, clock):
    answers = [len(empty_club.mail("dave", "Hello", "Anyone there?")) for _ in range(7)]
    assert answers == [1, 1, 1, 1, 1, 0, 0]
    clock.tick(86400)
    assert "help" in empty_club.mail("dave", "Hello")[0].text


def test_an_unmarked_auto_responder_is_left_talking_to_itself(game, clock):
    mail, answers = game.newest("alice"), []
    while mails := game.reply(mail, "Thank you for your message. I am away."):
        mail = mails[0]
        answers.append(mail)
        assert len(answers) < 10
    assert ["5 mails in a row" in answer.prose for answer in answers] == [False] * 4 + [True]
    clock.tick(86400)
    assert len(game.reply(mail, "Back now")) == 2


def test_a_move_ends_the_silence(game):
    mail = game.newest("alice")
    assert [len(game.reply(mail, "Hello")) for _ in range(6)] == [2] * 5 + [0]
    mail, _ = game.reply(mail, "a7")
    assert len(game.reply(mail, "Hello")) == 2


@pytest.mark.parametrize("strip_marks", [False, True])
def test_two_servers_go_quiet(empty_club, tmp_path, strip_marks):
    other = ClubUnderTest(tmp_path / "other")
    with other.home:
        empty_club.configure(address="games@one.example")
        other.configure(address="games@two.example")
        empty_club.do(
            "signup alice secret1 games@two.example", "signup bob secret2 games@two.example"
        )
        empty_club.do("trilbert challenge alice bob")
        in_flight, carried = empty_club.new_mail(), 0
        while in_flight:
            mail = in_flight.pop()
            raw = mail.raw.replace(b"Auto-Submitted:", b"X-Was:") if strip_marks else mail.raw
            in_flight += (other if "two" in mail.to else empty_club).receive(raw)
            carried += 1
            assert carried < 20
        assert empty_club.board()["moves"] == []


def bounce(mail, status="5.1.1"):
    action = "failed" if status.startswith("5") else "delayed"
    return (
        "From: MAILER-DAEMON@example.org\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nIt failed.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; example.org\n\nFinal-Recipient: rfc822; {mail.to}\n"
        f"Action: {action}\nStatus: {status}\n\n--b\nContent-Type: text/rfc822-headers\n\n"
        f"Message-ID: {mail['Message-ID']}\n--b--\n"
    ).encode()


def test_repeated_hard_bounces_suspend_until_the_owner_writes(game):
    def reaches_bob():
        game.do("trilbert challenge alice bob")
        return "bob@example.org" in [mail.to for mail in game.new_mail()]

    for _ in range(3):
        assert reaches_bob()
        mail = game.newest("bob")
        for raw in (bounce(mail, "4.2.2"), bounce(mail), bounce(mail)):
            assert game.receive(raw) == []
    assert not reaches_bob()
    game.mail("bob", "help")
    assert reaches_bob()


def test_bounces_of_other_mail_and_delays_do_not_count(game):
    for _ in range(4):
        game.do("trilbert challenge alice bob")
        mail = game.newest("bob")
        game.receive(bounce(mail, "4.4.1"))
        game.receive(
            bounce(mail).replace(mail["Message-ID"].encode(), b"<aaaaaaaaaaaaaaaa@localhost>")
        )
    assert game.rows("SELECT * FROM mailboxes WHERE hard_bounces") == []


def nested(depth):
    text = f"\n{MOVE}"
    for level in range(depth):
        cut = f"b{level}x"
        text = f"Content-Type: multipart/mixed; boundary={cut}\n\n--{cut}\n{text}\n--{cut}--"
    return f"From: alice@example.org\n{text}".encode()


def in_parts(count):
    head = "From: alice@example.org\nContent-Type: multipart/mixed; boundary=b\n\n"
    return (head + f"--b\n\n{MOVE}\n" * count + "--b--").encode()


@pytest.mark.parametrize(
    ("make", "most"),
    [(nested, 20), (in_parts, 200), (lambda n: write("alice", "multiple", f"{MOVE}\n" * n), 100)],
)
def test_limits_are_named(game, make, most):
    [answer] = game.receive(make(most + 1))
    assert f"at most {most} " in answer.prose
    assert game.board()["moves"] == []
    game.receive(make(most))
    assert game.board()["moves"] == ["a7"]


def test_lines_are_counted_before_parsing(game):
    game.configure(limits={"mail_lines": 50})
    [answer] = game.mail("alice", MOVE, "x\n" * 50)
    assert "at most 50 lines" in answer.prose
    assert game.board()["moves"] == []


def test_too_many_mails_wait_but_a_forger_cannot_use_up_the_allowance(game, clock):
    game.configure(limits={"player_mails_per_hour": 2, "unproven_percent": 100})
    answers = [game.mail("alice", "help") for _ in range(4)]
    assert "limits.player_mails_per_hour" in answers[2][0].prose
    assert answers[3] == []
    game.mail("alice", "set alice secret1")
    game.mail("alice", "set alice secret1")
    with pytest.raises(TryLater):
        game.mail("alice", "set alice secret1")
    clock.tick(3600)
    assert len(game.mail("alice", MOVE)) == 2
