"""Chess at the server's doors. It uses only the installed program and the public API."""

import email
import email.policy
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import urllib.parse
import urllib.request
from email.message import EmailMessage
from pathlib import Path

import chess.pgn
import pytest

from pbem.api import run
from pbem.games import Setup
from pbem.robots import LEVELS, analyse, choose_move
from pbem_chess import GAME, stockfish

SCHOLARS_MATE = ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]
READY_TO_CASTLE = "e4 e5 Nf3 a6 Be2 a5"
OPENINGS = Path("/usr/share/pgn-extract/eco.pgn")
PASSWORDS = {"alice": "secret1", "bob": "secret2"}


def needs(is_there, what):
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


class Club:
    def __init__(self, home):
        self.home = home
        for userid, password in PASSWORDS.items():
            self.do(f"signup {userid} {password} {userid}@example.org")
        self.do("chess challenge alice bob")

    def do(self, line, body=""):
        [result] = run(line, home=self.home, body=body)
        assert result["ok"], result["text"]
        return result

    def moves(self):
        return self.do("chess show 101")["board"]["moves"]

    def play(self, moves):
        for move in moves:
            userid = self.do("chess show 101")["board"]["to_move"]
            self.do(f"chess move 101 {userid} {PASSWORDS[userid]} {move}")

    def newest(self, userid):
        files = sorted((self.home / "maildir" / "new").iterdir(), reverse=True)
        mails = (
            email.message_from_bytes(f.read_bytes(), policy=email.policy.default) for f in files
        )
        return next(mail for mail in mails if mail["To"].startswith(userid))

    def text_to(self, userid):
        return self.newest(userid).get_body(["plain"]).get_content()

    def reply(self, userid, text):
        mail, reply = self.newest(userid), EmailMessage()
        reply["From"], reply["To"] = mail["To"], mail["Reply-To"]
        reply["Subject"], reply["In-Reply-To"] = f"Re: {mail['Subject']}", mail["Message-ID"]
        quote = "".join(f"> {line}\n" for line in self.text_to(userid).splitlines())
        reply.set_content(f"{text}\n\nOn 1 May 2030, pbem <pbem@localhost> wrote:\n{quote}")
        command = [sys.executable, "-m", "pbem", "--home", self.home, "receive"]
        subprocess.run(command, input=reply.as_bytes(), check=True, capture_output=True)


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "home")


def test_a_game_to_mate_by_reply(club):
    replies = [
        "e2-e4",
        "1... E5",
        "I play Bc4. Good luck!",
        "Nc6",
        "3. Qh5",
        "Je joue Nf6",
        "Qxf7#",
    ]
    for number, text in enumerate(replies):
        club.reply(("alice", "bob")[number % 2], text)
        assert club.moves() == SCHOLARS_MATE[: number + 1]
    assert "Game won by alice." in club.text_to("bob")


@pytest.mark.parametrize(
    ("before", "text", "move"),
    [
        ("e4 e5 Nf3 a6 Be2 a5", "Time for O–O, I think", "O-O"),
        ("a4 b5 axb5 a6 bxa6 Bb7 axb7 Nf6", "What about bxa8=Q then", "bxa8=Q"),
        ("d4 e6 Bd2 Bb4 Nc3 Bxc3", "Probably Bxc3 here", "Bxc3"),
        ("d4 e6 Bd2 Bb4 Nc3 Bxc3", "Probably bxc3 here", "bxc3"),
        ("", "Shall we have g1-f3 today", "Nf3"),
        ("", "knight to f3 please", "Nf3"),
        (READY_TO_CASTLE, "Castle kingside", "O-O"),
    ],
)
def test_a_move_in_a_sentence_is_asked_about(club, before, text, move):
    club.play(before.split())
    club.reply("alice", text)
    assert f"Did you mean to play {move}?" in " ".join(club.text_to("alice").split())
    club.reply("alice", "yes")
    assert club.moves() == [*before.split(), move]


@pytest.mark.parametrize(
    ("before", "text", "move"),
    [
        ("", "♘f3", "Nf3"),
        ("e4", "...d5", "d5"),
        *((READY_TO_CASTLE, t, "O-O") for t in ("Castles", "OO")),
    ],
)
def test_other_ways_to_write_a_move(club, before, text, move):
    club.play(before.split())
    club.reply("bob" if len(before.split()) % 2 else "alice", text)
    assert club.moves() == [*before.split(), move]


@pytest.mark.parametrize("text", ["BXC3", "Knight h3"])
def test_no_pawn_is_moved_in_place_of_a_piece(club, text):
    before = ["d4", "e6", "Nf3", "a6", "Nc3", "Bb4", "Bd2", "Bxc3"]
    club.play(before)
    club.reply("alice", text)
    club.reply("alice", "yes")
    assert club.moves() == before


def test_a_queued_move_is_its_own_players(club):
    club.reply("alice", "e4\nqueue Nf3")
    assert club.do("chess plans 101 alice secret1")["data"]["plans"][0]["moves"] == ["Nf3"]
    club.play(["e5"])
    assert club.moves() == ["e4", "e5", "Nf3"]
    [refused] = run("chess queue 101 alice secret1 Nf6", home=club.home)
    assert refused["error"]["code"] == "illegal_move"
    assert "(B)" in club.do("chess queue 101 alice secret1 Bc4")["text"]


def test_lines_of_moves_may_be_numbered(club):
    assert club.do("chess preview new 1. e4 1...e5 2.Nf3")["board"]["moves"] == ["e4", "e5", "Nf3"]
    club.reply("alice", "1. e4\nif 1...e5 then 2. Nf3")
    club.play(["e5"])
    assert club.moves() == ["e4", "e5", "Nf3"]
    club.reply("bob", "preview 2... Nc6 3. Bb5")
    assert "5.  alice  Bb5" in club.text_to("bob")


def test_plans_keep_their_capitals_and_stay_secret(club):
    club.play(["d4", "e6", "Bd2", "Bb4"])
    club.reply("alice", "Nc3\nif Bxc3 then Bxc3\nLater comes O-O-O")
    assert not re.search("Bxc3|O-O-O", club.text_to("bob"))
    club.reply("bob", "Bxc3")
    assert club.do("chess show 101")["board"]["position"]["pieces"]["c3"] == "B"


def test_the_board_faces_its_reader_and_hides_nothing(club):
    club.play(["e4"])
    assert "a b c d e f g h" in club.text_to("alice")
    assert "h g f e d c b a" in club.text_to("bob")
    assert "h g f e d c b a" in club.do("chess submit 101 bob secret2 e5")["text"]
    board = club.do("chess showas alice secret1 101")["board"]
    assert (len(board["legal_moves"]), board["hand"]) == (20, None)


def test_taps_on_the_site(club):
    club.play(SCHOLARS_MATE[:6])
    command = [sys.executable, "-m", "pbem", "--home", club.home, "serve", "--smtp", "off"]
    with subprocess.Popen([*command, "--http", "127.0.0.1:0"], stderr=subprocess.PIPE) as server:
        try:
            site = f"http://{re.search(r'HTTP on (.*) as', server.stderr.readline().decode())[1]}"
            browser = urllib.request.build_opener(
                urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
            )

            def fetch(path, **fields):
                data = urllib.parse.urlencode(fields).encode() if fields else None
                return browser.open(site + path, data).read().decode().replace("&amp;", "&")

            key = re.search(r'name="form" value="(\w+)"', fetch("/login"))[1]
            fetch("/login", form=key, userid="alice", password="secret1")
            page = fetch("/boards/101")
            for square in ("h5", "f7"):
                page = fetch(re.search(rf'href="([^"#]*)[^>]*"Choose {square}"', page)[1])
            assert "alice would win" in page
            form = re.search(r'(?s)<form[^>]*id="playing".*?</form>', page)[0]
            fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
            fetch(re.search(r'action="([^"]*)"', form)[1], **fields)
            assert json.loads(fetch("/boards/101.json"))["moves"] == SCHOLARS_MATE
        finally:
            server.terminate()


def test_pgn_goes_out_and_comes_back(club):
    needs(checker := shutil.which("pgn-extract", path="/usr/games:/usr/bin"), "pgn-extract")
    club.play(SCHOLARS_MATE)
    record = club.do("chess export 101 -record")["data"]["record"]
    assert club.do("chess export alice")["data"]["record"] == record
    checked = subprocess.run([checker, "-s", "-M"], input=record, capture_output=True, text=True)
    assert (checked.stderr, checked.stdout.split()[-2:]) == ("", ["Qxf7#", "1-0"])
    dressed = record.replace("2. Bc4", "{a comment} 2. Bc4 $1 (2. Nf3 Nc6 (2... d6))")
    for text in (record, "\ufeff" + dressed.replace("\n", "\r\n")):
        board = club.do("chess import", text)["board"]
        assert (board["moves"], board["winners"]) == (SCHOLARS_MATE, ["alice"])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1. e4 e5 2. Ke3 *", "White's move 2"),
        ('[FEN "8/8/8/3k4/8/8/3KQ3/8 w - - 0 1"]\n\n1. Qe3 *', "usual start"),
        ('[Variant "Atomic"]\n\n1. e4 *', "standard chess"),
        ("Hello", "No move"),
        ("1. e4 *\n\n1. d4 *", "Say which"),
    ],
)
def test_a_record_that_cannot_be_read_says_why(club, text, told):
    [result] = run("chess import", home=club.home, body=text)
    assert told in result["error"]["message"]


def test_a_public_file_replays_from_end_to_end():
    needs(OPENINGS.exists(), "pgn-extract's openings")
    records = GAME.record_format.split(OPENINGS.read_text("latin-1"))[1:]  # the first is a preface
    assert len(records) > 2000
    for text in records:
        state = GAME.start(Setup(2, {}))
        for move in GAME.record_format.read(text).moves:
            state = GAME.play(state, GAME.read_move(state, move))
        assert state.board == chess.pgn.read_game(io.StringIO(text)).end().board()


@pytest.mark.parametrize("engine", ["stockfish", "none"])
def test_robots_and_reviews_with_and_without_stockfish(club, monkeypatch, engine):
    monkeypatch.setenv("PBEM_STOCKFISH", engine)
    needs(stockfish.find() or engine == "none", "stockfish")
    state = GAME.start(Setup(2, {}))
    for text in ["e4", "e5", "Nf3", "Qh4"]:
        state = GAME.play(state, GAME.read_move(state, text))
    assert choose_move(GAME, state, LEVELS["robot-hard"]._replace(seconds=1), "seed") == "f3h4"
    assert (len(analyse(GAME, state, LEVELS["robot"], "seed").line) > 6) == (engine == "stockfish")
    club.play(SCHOLARS_MATE)
    review = club.do("chess review 101")["data"]
    assert (review["turning_point"], review["line"]) == (6, ["Qxf7#"])
    club.do("chess challenge alice robot")
    club.reply("alice", "d4")
    assert len(club.do("chess show 102")["board"]["moves"]) == 2


def test_a_bot_can_give_checkmate(club):
    club.play(SCHOLARS_MATE[:6])
    environment = os.environ | {"PBEM_KEY": club.do("key new alice secret1 bot")["data"]["key"]}
    pbem = [sys.executable, "-m", "pbem", "--home", str(club.home)]
    serve = [*pbem, "serve", "--smtp", "off", "--http", "127.0.0.1:0"]
    with subprocess.Popen(serve, stderr=subprocess.PIPE, text=True) as server:
        try:
            site = f"http://{re.search(r'HTTP on (.*) as', server.stderr.readline())[1]}"
            engine = shlex.join([*pbem, "engine", "chess"])
            play = [*pbem, "bot", "--server", site, "--engine", engine]
            with subprocess.Popen(play, stderr=subprocess.PIPE, text=True, env=environment) as bot:
                said = next((line for line in bot.stderr if "board 101" in line), "")
                bot.terminate()
        finally:
            server.terminate()
    assert club.moves() == SCHOLARS_MATE, said
