"""A shell that remembers."""

import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from pbem.cli.flags import login_file
from pbem.cli.program import program
from tests.web.serving import web_door


def pbem(line, input="", **env):
    return CliRunner().invoke(program, line.split(), input, env, False, obj=[], prog_name="pbem")


def log_in(place, userid="alice", password="secret1"):
    return pbem(f"login {userid} {place}", PBEM_PASSWORD=password)


@pytest.fixture
def local(game, monkeypatch):
    monkeypatch.delenv("PBEM_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: game.path / "default")
    return f"--home {game.path}"


@pytest.fixture(params=["home", "server"])
def place(request, game, local):
    if request.param == "home":
        yield local
    else:
        with web_door(game) as port:
            yield f"--server http://127.0.0.1:{port}"


def test_short_and_long_forms_until_logout(game, place):
    assert log_in(place, password="wrong11").exit_code == 1
    assert not login_file().exists()
    assert "pbem_" not in log_in(place).output + log_in(place).output
    assert login_file().stat().st_mode & 0o777 == 0o600
    assert "secret1" not in login_file().read_text()
    assert len(game.rows("SELECT * FROM keys")) == 1
    assert json.loads(pbem("move 101 a7 --json").stdout)["board"]["moves"] == ["a7"]
    assert pbem("trilbert move 101 bob secret2 a1").exit_code == 0
    assert pbem("chat 101", "Well played").exit_code == 0
    assert "Well played" in game.do("talk 101 bob secret2")["text"]
    assert pbem("kaliko challenge bob").exit_code == 0
    assert len(json.loads(pbem("show 102 --json").stdout)["board"]["hand"]) == 7
    assert len(json.loads(pbem("next --json").stdout)["data"]["boards"]) == 2
    assert "can only play and look" in pbem("signoff").output
    assert pbem("set alice secret1 copies off").exit_code == 0
    assert pbem("signup dave secret4").exit_code == 0
    assert pbem("logout").exit_code == 0
    assert (game.rows("SELECT * FROM keys"), login_file().exists()) == ([], False)


def test_a_login_that_has_ended_holds_up_nothing_else(game, place):
    log_in(place)
    assert pbem("change password alice secret1 secret9").exit_code == 0
    assert json.loads(pbem("--json move 101 a7").stdout)["error"]["code"] == "wrong_key"
    assert pbem("move 101 alice secret9 a7").exit_code == 0
    assert pbem("logout").exit_code == 0


def test_the_key_goes_to_no_other_place(game, place, tmp_path):
    log_in(place)
    assert "no such board" in pbem(f"--home {tmp_path / 'other'} move 101 a7").output
    with web_door(game) as port:
        assert pbem(f"--server http://127.0.0.1:{port} move 101 a7").exit_code == 2
    assert game.board()["moves"] == []


def test_next_previews_each_move_and_goes_through_the_boards(game, place):
    game.do("trax challenge alice bob", "tsuro challenge alice bob", "brick challenge bob alice")
    game.play(game.board(104, "brick")["legal_moves"][0], 104, "brick")
    assert "Log in first" in pbem("next").output
    log_in(place)
    played = pbem("play 102", "zz\n@0/\nn\n@0+\n\na7\ny\nm1\ny\nskip\n").output
    assert played.count("This is a preview") == 4
    assert played.endswith("No other board is waiting for you.\n")
    boards = (101, "trilbert"), (102, "trax"), (103, "tsuro")
    assert [game.board(*board)["moves"] for board in boards] == [["a7"], ["@0+"], ["m1"]]
    game.do("move 101 bob secret2 a1", "move 101 alice secret1 a2", "move 101 bob secret2 propose")
    assert pbem("play 101", "accept\ny\nquit\n").exit_code == 0
    assert game.board()["status"] == "finished"


def test_tab_completes_a_move_on_a_terminal(game, local):
    game.do("trax challenge alice bob")
    game.play("@0+", 102, "trax")
    log_in(local, "bob", "secret2")
    game.do("move 102 bob secret2 B1+", "move 102 alice secret1 propose")
    ours, theirs = pty.openpty()
    words, streams = (
        [sys.executable, "-m", "pbem", "next"],
        dict.fromkeys(["stdin", "stdout"], theirs),
    )
    with subprocess.Popen(words, **streams) as process, open(ours, "r+b", 0) as terminal:
        os.close(theirs)
        for prompt, typed in ((b"102> ", b"acc\t\n"), (b"[Y/n]", b"y\n")):
            shown = b""
            while prompt not in shown:
                shown += terminal.read(4096)
            terminal.write(typed)
        assert process.wait(60) == 0
    assert game.board(102, "trax")["status"] == "finished"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("log", ["login", "logout"]), ("trax mov", ["move"]), ("key r", ["revoke"]), ("move 1 ", [])],
)
def test_the_shell_completes_words(typed, offered):
    asked = {"COMP_WORDS": f"pbem {typed}", "COMP_CWORD": str(typed.count(" ") + 1)}
    answer = pbem("", _PBEM_COMPLETE="bash_complete", **asked).output
    assert [line.removeprefix("plain,") for line in answer.split()] == offered
