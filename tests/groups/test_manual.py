"""Runs the shell's part of docs/teaching.md, as a teacher with twenty children would."""

import csv
import json
import re
import shlex
import shutil
import urllib.request

from pbem.api import run
from tests.groups.classes import CLASS_LIST
from tests.harness import ROOT, Server, eventually, program
from tests.printing.reading import read_pdf

MANUAL = (ROOT / "docs" / "teaching.md").read_text("utf-8")
_, FOUR, RESULTS, TERM, END = (
    [shlex.split(line)[1:] for line in block.splitlines()]
    for block in re.findall(r"(?ms)^```sh\n(.*?)^```", MANUAL)
)


def type_in(home, *commands, input=""):
    for words in commands:
        result = program(home, *words, input=input)
        assert result.returncode == 0, (words, result.stdout, result.stderr)


def logins_on(file):
    lines = [line for page in read_pdf(file.read_bytes()) for line in page.lines]
    return dict(re.findall(r"Userid\n(\w+)\nPassword\n(\w+)", "\n".join(lines)))


def over_http(server, command):
    url = f"http://127.0.0.1:{server.port_of('HTTP')}/command?json"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(url, command.encode()) as response:
        return json.load(response)


def test_four_commands_give_a_running_swiss_and_the_rest_of_the_page_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CLASS_LIST, "class.csv")
    home, (*preparing, serving) = tmp_path / "home", FOUR
    assert len(FOUR) == 4
    type_in(home, *preparing)
    passwords = logins_on(tmp_path / "slips.pdf")
    assert len(passwords) == 20
    headings = [page.lines[0] for page in read_pdf((tmp_path / "brick.pdf").read_bytes())]
    kinds = [heading.split()[:2] for heading in headings[1:]]
    assert kinds == [["Brick", "board,"]] * 6 + [["Brick", "tiles"]] * 2 + [["Blank", "square"]]

    def playing():
        return run("brick games active", home=home)[0]["data"]["boards"]

    first_round = playing()
    assert sorted(userid for b in first_round for userid in b["players"]) == sorted(passwords)
    assert serving[0] == "serve"
    with Server(
        home, *(re.sub(r"^0\.0\.0\.0:\d+$", "127.0.0.1:0", w) for w in serving[1:])
    ) as site:
        assert over_http(site, "brick show 101")["error"]["code"] == "private_board"
        for board in first_round[2:]:
            for userid, move in zip(board["players"], ("a1+w", "/"), strict=True):
                line = f"brick move {board['number']} {userid} {passwords[userid]} {move}"
                answer = over_http(site, line)
                assert answer["ok"], answer["text"]
            assert answer["board"]["winners"] == board["players"][:1]
        type_in(home, *RESULTS)
        eventually(lambda: len(playing()) == 9)  # the second round, with one bye
    with open("spring.csv", encoding="utf-8-sig") as file:
        table = {row["Name"]: row["Points"] for row in csv.DictReader(file)}
    assert table["Zoë Müller"] == "1"

    with open("class.csv", "a", encoding="utf-8") as file:
        file.write("Nia,Newcomer,,\n")
    type_in(home, FOUR[0], *TERM)
    assert logins_on(tmp_path / "otter.pdf").keys() == {"otter"}
    [newcomer] = logins_on(tmp_path / "slips.pdf")
    assert newcomer in run("crosstable spring", home=home)[0]["text"]
    type_in(home, "admin tournament tantrixpuzzle loops --group 7b --now".split())
    assert len(run("tantrixpuzzle games", home=home)[0]["data"]["boards"]) == 20

    type_in(home, *END, input="y\n")
    assert playing() == []
    assert "RUNNING" not in run("tournaments", home=home)[0]["text"]
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert not re.search("Müller|Miller|Newcomer|O'Brien".encode(), stored)
