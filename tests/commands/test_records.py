import random

import pytest

from pbem.games.registry import all_games
from pbem.games.trax import GAME as TRAX
from pbem.language.records import read_record, split_records
from tests.harness import PASSWORDS, case_path, case_rows, program

MOVES = ["@0/", "B1\\", "A2\\"]


def figure(text):
    return [paragraph for paragraph in text.split("\n\n") if paragraph.count("\n") > 5]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_export_then_import_gives_the_same_position(club, game):
    chance, names = random.Random(game.name), list(PASSWORDS)[: min(game.players[-1], 3)]
    club.configure(rate_limits=False)
    club.do(*(f"set {name} {PASSWORDS[name]} format text" for name in names))
    board = club.do(f"{game.name} challenge {' '.join(names)}")["board"]
    for step in range(40):
        if not (userid := board["to_move"]):
            break
        login = f"{userid} {PASSWORDS[userid]}"
        legal = club.do(f"{game.name} showas {login} 101")["board"]["legal_moves"]
        move = "resign" if step >= 8 else chance.choice(legal)
        board = club.do(f"{game.name} move 101 {login} {move}")["board"]
    record = club.do(f"{game.name} export 101 -record")["text"]
    imported = club.shell(f"{game.name} import", record)
    assert imported["ok"], imported["text"]
    assert imported["board"] == board | {"number": None, "hand": None}  # it is nobody's own
    shown = club.do(f"{game.name} show 101")["text"]
    assert all(part in shown for part in figure(imported["text"]))


def test_a_record_reads_well_and_keeps_a_swap(club, clock):
    club.do("trilbert challenge alice bob -swap")
    club.play("a7 swap a8 resign")
    record = club.do("trilbert export 101 -record")["text"]
    assert record == (
        "Game: Trilbert\nBoard: 101\nOptions: -swap\nPlayers: alice v bob\nStarted: 2030-01-01\n"
        "Ended: 2030-01-01\nResult: Game won by alice. bob resigned.\n\n"
        "1. a7          ; alice\nswap           ; bob\n2. a8          ; alice\n"
        "resign:1       ; bob\n"
    )
    board = club.shell("trilbert import", record)["board"]
    assert (board["players"], board["winners"]) == (["bob", "alice"], ["alice"])
    assert (
        "Move 2 of the record" in club.shell("trilbert import", record.replace("a8", "z9"))["text"]
    )


def test_all_of_a_players_games_come_as_one_file(club):
    for number in (101, 102, 103):
        club.do("trilbert challenge alice bob")
        club.play("a7 a8 resign" if number < 103 else "a7", number)
    [mail] = club.mail("carol", "trilbert export alice")
    [file] = mail.message.iter_attachments()
    assert file.get_filename() == "trilbert-alice.txt"
    text = program(club.path, "trilbert", "export", "alice").stdout
    assert file.get_content().replace("\r\n", "\n") == text
    assert text.count("Game: Trilbert") == 2
    assert "Records in that text: 2" in club.shell("trilbert import", text)["text"]
    assert "won by bob" in program(club.path, "trilbert", "import", "2", input=text).stdout


@pytest.mark.parametrize(
    "record",
    [
        "Trax\nAlice A vs Bob B\n1 @0/\n2 B1\\\n3 A2\\\nResigns\n",
        "Trax ; friendly\n12 March 1998\n1. @0/ 2. B1\\ ; not C1+\n3. A2\\ 4. Resigns",
        "@0/ b1\\ a2\\",
        "TRAX\r\n\r\n1.@0/,\t2.B1\\,\u00a03.A2\\\r\n(White resigns)\r\n\r\nThanks, Alice",
        "\ufeffSupertrax\nWhite: Alice\nRed: Bob\n1) @0/ B1\\\n2) A2\\ 1-0",
    ],
)
def test_trax_games_as_they_are_published(club, record):
    assert club.shell("trax import", record)["board"]["moves"] == MOVES
    for subject, body in (("trax import", record), ("", f"trax import\n{record}")):
        [answer] = club.mail("alice", subject, body)
        assert "3. " in answer.text
        assert answer.subject == "pbem: preview of Trax"


def test_a_record_sent_again_and_again_is_not_a_signature(club):
    for _ in range(4):
        [answer] = club.mail("alice", "trax import", "Trax\n1 @0/\n2 B1\\\n3 A2\\")
    assert "A2\\" in answer.text


def test_the_known_games(empty_club):
    for row in case_rows("trax-games.tsv"):
        moves = row["moves"].split()
        record = "\n".join(f"{number} {move}" for number, move in enumerate(moves, 1))
        imported = empty_club.shell(f"{row['game']} import", record)
        assert (
            imported["board"]
            == empty_club.shell(f"{row['game']} preview new {row['moves']}")["board"]
        )


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ("Trax\n1 @0/\n2 B1\\\n3 Z9+", "Move 3 of the record"),
        ("Trax\n1 @O/\n2 B1\\", "Move 1 of the record"),
        ("@O/\nB1\\", "Move 1 of the record"),
        ("1 @0/\n3 A2\\", "Move 2 has the number 3"),
        ("@0/ oops B1\\", "Move 2 of the record"),
        ("@0/ Resigns B1\\", "ends, and then goes on"),
        ("@0/\nthen came\nB1\\", "Line 2 stands among the moves"),
        ("1 @0/\n2 B1\\\n2 B1+", "Move 3 has the number 2"),
        ("1 @0/\n2 B1\\\n3 oops", "Move 3 of the record"),
        ("1 A1S 2 B1S", "older notation"),
        ("a1c a1d b1l", "older notation"),
        ("8x8 Trax\n@0/", "8x8trax import"),
        ("Dear server,\nhello", "No move of Trax"),
        ("", "no record"),
    ],
)
def test_a_bad_record_says_where(empty_club, record, words):
    assert words in empty_club.shell("trax import", record)["error"]["message"]


@pytest.mark.parametrize(
    ("record", "skipped"),
    [
        ("1 @0/ {a quiet; start} 2 B1\\!? 3 A2\\ ??", "1 comment."),
        ("1 @0/ {over\n\n2 B1+ lines}\n2 B1\\ ; not {this\n3 A2\\ {}", "2 comments."),
        ("1. @0/ (1. @0+ B1+ (1... A2+)\n2. C1+) 2. B1\\ 3. A2\\(3. C1+)", "2 variations."),
        ("@0/ (@0+ B1+) B1\\! {good} A2\\", "1 comment and 1 variation."),
        ("1 @0/ (good; solid) 2 B1\\ (2 B1+ (or so); 3 C1+) 3 A2\\ ; (a)", "2 variations."),
        ("1 @0/\n2 B1\\ (\n3 C1+\n\n4 D1+\n)\n3 A2\\", "1 variation."),
        ("1. @0/ {one} 1... B1\\ 2. A2\\", "1 comment."),
        ("1 @0/\n2 B1\\\n3 A2\\\n\nMoves 2 and 3 lose (to\n4 corners, or C1+.", "lines 5 and 6."),
        ("1 @0/\n2 B1\\\n3 A2\\\n\nC1+ was better, and so was\n2 B1+ I think.", "lines 5 and 6."),
        ("1 @0/\n2 B1\\\n3 A2\\\n\nWhite wins with\n1 @0+ as a rule.", "lines 5 and 6."),
        ("1 @0/\n2 B1\\ B1+\n3 A2\\ C1+", "text on lines 2 and 3."),
        ("1 @0/ quiet, unlike @0+ 2 B1\\ 3 A2\\", "text on line 1."),
        ("1 @0/\n2 B1\\\n## The end\n3 A2\\\n4 Resign\nTry 4 C1+ next time.", "lines 3 and 6."),
        ("Here B1+ is never played at all.\n1 @0/ 2\nB1\\ 3 A2\\", "text on line 1."),
        ("@0/ B1\\ A2\\\n\nA short game, lost by C1+ in the end.", "text on line 3."),
    ],
)
def test_what_is_not_a_move_is_skipped_and_reported(empty_club, record, skipped):
    imported = empty_club.shell("trax import", record)
    assert imported["ok"], imported["text"]
    assert imported["board"]["moves"] == MOVES
    assert skipped in imported["text"].partition("Skipped:")[2]


@pytest.mark.parametrize(
    "text",
    [
        "1 @0/\n2 B1\\\n1 @0+\n2 B1+",
        "1 @0/ 2 B1\\ Resigns 1 @0+ 2 B1+",
        "1 @0/\n2 B1\\\nA quick one :(\n\nAnn v Ben\n1 @0+ a cross\n2 B1+ :)",
        "Game 1\n@0/ B1\\\n\nGame 2\n@0+ B1+",
        "1 @0/\n2 B1\\\n\nTrax\n1 @0+\n2 B1+",
    ],
)
def test_games_are_told_apart(empty_club, text):
    assert "Records in that text: 2" in empty_club.shell("trax import", text)["text"]
    first, second = (empty_club.shell(f"trax import {n}", text)["board"] for n in (1, 2))
    assert (first["moves"], second["moves"]) == (["@0/", "B1\\"], ["@0+", "B1+"])
    assert first["players"] == ["player1", "player2"]
    assert ("Ann" in second["players"]) == ("Ann" in text)


@pytest.mark.parametrize(
    ("name", "which", "moves"), [("braces", 1, 3), ("prose", 1, 3), ("headings", 2, 2)]
)
def test_the_known_records(empty_club, name, which, moves):
    text = case_path(f"records/{name}.trx").read_text()
    imported = empty_club.shell(f"trax import {which}", text)
    assert imported["ok"], imported["text"]
    assert len(imported["board"]["moves"]) == moves


def test_a_file_of_commented_games_gives_each_game():
    games = [row["moves"].lower().split() for row in case_rows("trax-games.tsv")]
    text = ""
    for count, moves in enumerate(games, 1):
        text += f"####GAME {count}:\nTrax\n"
        for number, move in enumerate(moves, 1):
            text += f"{number:3} {move}   ;Or (if\n      ;{number} A1+ any win\n"
        text += f"{len(moves) + 1:3} Resign\n\nMove 1 (@0+) was weak, and 2 B1+ lost.\n\n"
    records = [read_record(TRAX, lines) for lines in split_records(TRAX, text)]
    assert [[step.text for step in record.steps] for record in records] == games
