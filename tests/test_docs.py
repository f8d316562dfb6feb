"""Every command has help, and every example runs."""

import importlib.util
import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from itertools import takewhile

import pytest

from pbem.cli.program import TOOLS
from pbem.commands import TABLE
from pbem.commands.help import PAGES, families
from pbem.errors import Code
from pbem.games.registry import all_games
from pbem.language.parser import parse
from tests.groups.classes import import_names, make_teacher
from tests.harness import ROOT, program

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EACH_DOC = pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
OWN_FORMS = [
    (g, form) for g in all_games() for form in TABLE.game_forms(g) if form not in TABLE.forms
]


def blocks(doc, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", doc.read_text())


def make_busy(club):
    """Gives each example of the command table something to work on."""
    club.sign_up("alice", "bob", "carol")
    club.configure(broadcasters=("alice",), organisers=("alice",))
    import_names(club, "7b", "Ann Lee")
    make_teacher(club, "bob")
    club.do("trilbert challenge alice bob", "trilbert challenge bob alice -swap")
    club.do("trilbert move 102 bob secret2 a1", "trilbert submit 102 alice secret1 a1")
    club.do("tsuro challenge alice bob", "tsuro resign 103 bob secret2")
    club.do("brick challenge alice bob -size=2", "trilbert challenge alice robot")
    while (board := club.board(104, "brick"))["to_move"]:
        club.play(board["legal_moves"][0], 104, "brick")
    for name, format in (("spring", "swiss"), ("top-table", "ladder")):
        club.do(f"trilbert tournament alice secret1 {name} -format={format}")
        club.do(f"join {name} alice secret1", f"join {name} bob secret2")
    club.do("start top-table alice secret1", "trax seek alice secret1")
    club.do("key new alice secret1 laptop")


@pytest.fixture
def busy_club(filled_club):
    return filled_club(make_busy)


@pytest.mark.parametrize("form", TABLE.forms, ids=lambda form: form.example)
def test_each_command_has_help_and_an_example_that_runs(busy_club, form):
    assert form.summary.endswith(".")
    assert any(form in forms for forms in families().values())
    assert form.example in busy_club.do(f"help {form.name}")["text"]
    assert parse(form.example.split(), TABLE).form == form
    example = form.example
    if "CODE" in example:
        ask = "forgot alice" if form.name == "reset" else "signup dave secret4"
        mail = busy_club.mail("dave", ask)[0]
        example = example.replace(
            "CODE", re.search(r"(?m)^    \w+ (?:alice )?(\w{14})", mail.text)[1]
        )
    if form.name.startswith("referee") or form.name in ("group mark", "group stop"):
        import_names(busy_club, "7b", "Ann Lee", "Ben Okafor")
        busy_club.do("brick pair alice secret1 otter heron")
        busy_club.do("brick teach 7b alice secret1 tournament -wait=all")
    if form.name == "send":
        busy_club.shell("trilbert chat 101 alice secret1", "Hello\nQuestion: are you well?")
    if form.name == "play":
        assert busy_club.mail("alice", example)[0].subject.startswith("New Trax Board")
    elif form.name == "unsubscribe" and not form.per_game:
        assert "stop all mail" in busy_club.mail("alice", example)[0].subject
    else:
        body = {"multiple": "list", "import": "1. a7", "group import": "Ann Lee"}.get(
            form.name, "Hello"
        )
        assert busy_club.shell(example, body)["error"] is None


@pytest.mark.parametrize(("game", "form"), OWN_FORMS, ids=[form.example for _, form in OWN_FORMS])
def test_each_games_own_command_has_help_and_an_example_that_runs(club, game, form):
    assert form.example in club.do(f"{game.name} help")["text"]
    if "BOARD" in form.arguments:
        club.do(f"{game.name} challenge alice")
    club.do(form.example)


@pytest.mark.parametrize("page", sorted(PAGES.glob("*.txt")), ids=lambda page: page.stem)
def test_help_pages_examples_run(empty_club, page):
    if page.stem != "tutorial":
        empty_club.sign_up("alice", "bob")
    text = empty_club.do(f"help {page.stem}", *re.findall(r"(?m)^    (.*)", page.read_text()))[
        "text"
    ]
    assert max(map(len, text.splitlines())) <= 78


@EACH_DOC
def test_examples_in_the_docs_run(doc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sessions = "".join(blocks(doc, "console"))
    indented = re.findall(r"(?m)^    (?:pbem )?((?:tantrix|knotris)\w* .*)", doc.read_text())
    for line in [*re.findall(r"(?m)^\$ (?:pbem )?(.*)", sessions), *indented]:
        result = program(tmp_path / "home", *shlex.split(line, comments=True))
        assert result.returncode == 0, (line, result.stdout, result.stderr)
    for code in blocks(doc, "python"):
        if "sys.argv" not in code:  # tests/engines runs the bot against a server
            exec(code, {})
    # These would start a server or reach another machine, so they are only read.
    for line in re.findall(r"(?m)^pbem (?:--\w+ \S+ )*(.*)", "".join(blocks(doc, "sh"))):
        name, *words = shlex.split(line)
        if name in TOOLS:
            module = name.replace("-", "_")
            getattr(import_module(f"pbem.cli.{module}"), module).make_context(name, words)
        elif name != "quads":  # tests/cli/test_new_game.py makes that game
            parse([name, *takewhile(lambda word: word[:2] != "--", words)], TABLE)
    for link in re.findall(r"(?:\]\(|src=\")([^)\"#:]+)[)\"#]", doc.read_text()):
        assert (doc.parent / link).exists(), link


def test_generated_pages_are_current():
    spec = importlib.util.spec_from_file_location("generate", ROOT / "docs" / "generate.py")
    spec.loader.exec_module(generate := importlib.util.module_from_spec(spec))
    for path, text in generate.pages().items():
        assert path.read_text() == text, "run: make docs"


def test_every_error_code_and_tool_is_documented():
    documented = set(re.findall(r"`([\w-]+)", (ROOT / "docs" / "program.md").read_text()))
    assert {*Code} | TOOLS.keys() <= documented


def pip(*words):
    quiet = [sys.executable, "-m", "pip", words[0], "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*quiet, *words[1:]], check=True)


def test_a_game_in_a_separate_package(club, tmp_path):
    shutil.copytree(ROOT / "docs" / "example-game", tmp_path / "source")
    pip("install", "--target", tmp_path / "site", tmp_path / "source")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    lines = "list\nnim help\nnim challenge -stones=7 alice robot\n"
    lines += "nim move 101 alice secret1 3\nnim lesson 3 2\n"
    played = program(club.path, "multiple", input=lines, env=environment)
    assert played.returncode == 0, played.stdout
    assert "Right. You played 2." in played.stdout
    assert club.newest("alice").parts("image/png")
    assert club.refusal("trilbert show 101") == "wrong_game"  # and without it, nothing breaks
    contract = "import pbem.testing, pbem_nim; pbem.testing.check_game(pbem_nim.GAME)"
    subprocess.run([sys.executable, "-c", contract], cwd=ROOT, env=environment, check=True)


def test_the_containerfile_copies_enough_for_a_complete_wheel(tmp_path):
    for line in re.findall(
        r"(?m)^COPY (?!--)(.*) \S+$", (ROOT / "deploy" / "Containerfile").read_text()
    ):
        subprocess.run(["cp", "-a", *line.split(), tmp_path], cwd=ROOT, check=True)
    pip("wheel", "--wheel-dir", tmp_path / "dist", tmp_path)
    packed = set(zipfile.ZipFile(next((tmp_path / "dist").iterdir())).namelist())
    files = [f.relative_to(ROOT) for top in ("pbem", "commands") for f in (ROOT / top).rglob("*.*")]
    names = {f"pbem/{file}" if file.parts[0] == "commands" else str(file) for file in files}
    assert {name for name in names if "__pycache__" not in name} <= packed
