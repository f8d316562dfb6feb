"""From `pbem new-game` to a game by mail, and what `pbem check-game` says of mistakes."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.test_docs import pip


def run(folder, *words, text=""):
    environment = os.environ | {"PYTHONPATH": str(folder / "site"), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", *words]
    return subprocess.run(
        command, cwd=folder, env=environment, input=text, capture_output=True, text=True
    )


def pbem(folder, line, text=""):
    return run(folder, "pbem", "--home", "trial", *line.split(), text=text)


@pytest.fixture(scope="module")
def quads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quads")
    assert pbem(folder, "new-game Quads").returncode == 0
    pip("install", "--no-compile", "--target", folder / "site", folder / "quads")
    return folder


def test_the_first_draft_passes_its_tests_and_is_played_by_mail(quads):
    assert "2 passed" in run(quads, "pytest", "quads/test_quads.py").stdout
    lines = "signup alice secret1 alice@example.org\nquads challenge alice robot-easy\n"
    assert pbem(quads, "multiple", lines).returncode == 0
    pbem(quads, "receive", "From: alice@example.org\nSubject: quads move 101 alice secret1 c3\n\n")
    assert "1.  alice       c3" in pbem(quads, "inbox alice --last 1").stdout


def test_balance_has_a_row_for_each_value(quads):
    report = pbem(quads, "check-game quads --balance --each size=4,5 --games 2 --seconds 0.002")
    rows = [line.split()[0] for line in report.stdout.splitlines()[:3]]
    assert rows == ["Options", "-size=4", "-size=5"]
    assert "which has size" in pbem(quads, "check-game quads --balance --each colour").stderr


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("hex", "installed already"),
        ("help", "is a command"),
        ("my-game", "one word"),
        ("site", "here already"),
    ],
)
def test_a_name_that_cannot_be_had(quads, name, why):
    before = sorted(quads.iterdir())
    refused = pbem(quads, f"new-game {name}")
    assert (refused.returncode, sorted(quads.iterdir())) == (1, before)
    assert why in refused.stderr


GAME = "GAME = QuadsGame()"


@pytest.mark.parametrize(
    ("file", "right", "wrong", "said"),
    [
        ("__init__.py", "if state.last and ", "if ", ["KeyError", "__init__.py"]),
        (
            "__init__.py",
            GAME,
            f"{GAME}\nGAME.encode_move = lambda move: move.replace('b2', 'a1')",
            ["decode_move() must undo encode_move()"],
        ),
        (
            "__init__.py",
            GAME,
            f"QuadsGame.broken_rule = lambda _, s, cell: 'b2' in s.by_seat[0] and 'No.'\n{GAME}",
            ["After the moves: b2 (", "Make it say how the game ends"],
        ),
        ("__init__.py", "Outcome((seat,),", "Outcome(seat,", ["such as (0,)", "a b c d e f"]),
        ("__init__.py", "import Option,", "import Scene, Option,", ["cannot be loaded", "line 3"]),
        ("__init__.py", GAME, f"{GAME}\nGAME.play = lambda *_: None", ["Return the new state"]),
        (
            "__init__.py",
            GAME,
            f"{GAME}\nGAME.read_move = lambda s, text:"
            " QuadsGame().read_move(s.changed(s.board.cells, None), text)",
            ["which is not among legal_moves()"],
        ),
        (
            "__init__.py",
            "        return squares(",
            "        from pbem.games import BadOption\n        if options:\n"
            "            raise BadOption('{} must be even.', 'size')\n        return squares(",
            ["-size=5", "on the help page: -size must be even"],
        ),
        ("lessons.toml", "d4 b3", "e4 b3", ["make-a-line"]),
        ("quads.txt", "secret1 c3", "secret1 z9", ["quads move 101"]),
    ],
)
def test_a_mistake_is_shown_with_what_to_change(quads, tmp_path, file, right, wrong, said):
    shutil.copytree(quads / "site", tmp_path / "site")
    path = tmp_path / "site" / "pbem_quads" / file
    assert right in path.read_text()
    path.write_text(path.read_text().replace(right, wrong))
    checked = pbem(tmp_path, "check-game quads")
    assert checked.returncode == 1
    assert "Traceback" not in checked.stderr
    for words in said:
        assert words in checked.stdout, checked.stdout
