import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from pbem.api import run
from tests.harness import fresh_program, program, write


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("trilbert move 101 alice secret1 a7", 0),
        ("trilbert move 101 alice secret1 a99", 1),
        ("trilbert mvoe", 2),
        ("trilbert challenge --help", 0),
        ("--nonsense", 2),
    ],
)
def test_exit_codes(game, line, code):
    result = fresh_program(game.path, *line.split())
    assert result.returncode == code
    assert "Traceback" not in result.stderr


def test_multiple_reads_standard_input_and_exits_with_its_worst(game):
    lines = "trilbert move 101 alice secret1 a7\n\nnonsense\ntrilbert show 999\n"
    result = fresh_program(game.path, "--json", "multiple", input=lines)
    assert [json.loads(line)["ok"] for line in result.stdout.splitlines()] == [True, False, False]
    assert result.returncode == 2


def test_the_trilbert_program_with_flags_on_either_side(game):
    trilbert = Path(sys.executable).with_name("trilbert")
    words = [trilbert, "--json", "show", "101", f"--home={game.path}"]
    result = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    assert result.keys() == {"ok", "text", "error", "data", "board"}
    assert result["board"]["legal_moves"][:3] == ["a1", "b1", "a2"]


def test_a_dash_reads_the_password(game, monkeypatch):
    words = "trilbert move 101 bob - a8".split()
    game.play("a7")
    assert program(game.path, *words, input="wrong1\n", start_new_session=True).returncode == 1
    monkeypatch.setenv("PBEM_PASSWORD", "secret2")
    assert program(game.path, *words, "--body", "Hello").returncode == 0
    assert "| Hello" in game.newest("alice").text


def test_a_flag_in_a_passwords_place_is_the_password(empty_club):
    assert program(empty_club.path, "signup", "dave", "--json").stdout.startswith("Welcome")


def test_a_board_lost_to_the_shells_comment_is_explained(game):
    assert "leave out the #" in program(game.path, "trilbert", "move").stdout


def test_pictures_are_saved(game, tmp_path):
    png, svg = tmp_path / "a.png", tmp_path / "a.svg"
    program(game.path, "--png", png, "trilbert", "show", "101", "--svg", svg)
    assert png.read_bytes().startswith(b"\x89PNG")
    assert "O: alice" in svg.read_text()


def test_colour_only_on_a_terminal(game, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    words = ["trilbert", "show", "101"]
    assert "\x1b[" not in program(game.path, *words).stdout
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "pbem", "--home", game.path, *words], stdout=theirs
    ):
        os.close(theirs)
        assert b"\x1b[38;5;" in os.read(ours, 65536)
    os.close(ours)


def test_receive_and_inbox(game):
    for subject in ("trilbert move 101 alice secret1 a7", "nonsense"):
        mail = write("alice", subject).decode()
        assert program(game.path, "receive", "--sender", "a@b.example", input=mail).returncode == 0
    assert program(game.path, "receive", input="").returncode == 0
    inbox = program(game.path, "inbox", "bob").stdout
    assert inbox.count("Subject:") == 2
    assert "It is bob's turn." in inbox
    assert program(game.path, "inbox", "nobody").returncode == 1


def test_tick_sends_what_is_waiting(game):
    maildir = game.home.maildir
    maildir.rename(game.path / "aside")
    maildir.touch()
    game.play("a7")
    maildir.unlink()
    game.rows("UPDATE deliveries SET due_at = 0")
    assert program(game.path, "tick").returncode == 0
    assert len(list(maildir.glob("new/*"))) == 2


def test_the_home_is_its_owners_alone(game):
    assert all(path.stat().st_mode & 0o077 == 0 for path in [game.path, *game.path.rglob("*")])


def test_demo(tmp_path):
    result = program(tmp_path / "unused", "demo")
    assert result.stdout.count("Game won by bob.") == 2
    assert not (tmp_path / "unused").exists()


def test_python_api(game):
    [result] = run("trilbert move 101 alice secret1 a7", home=game.path, body="Hello")
    assert result["board"]["to_move"] == "bob"
    assert "| Hello" in game.newest("bob").text


def test_a_password_is_hashed_at_full_cost(empty_club):
    assert fresh_program(empty_club.path, "signup", "dave", "secret4").returncode == 0
    [(stored,)] = empty_club.rows("SELECT password_hash FROM players")
    assert stored.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
