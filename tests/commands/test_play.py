import logging

import pytest

MISTAKES = {
    "trilbert move 101 alice secret2 a7": "wrong_password",
    "trilbert move 101 alice SECRET1 a7": "wrong_password",
    "trilbert move 101 bob secret2 a7": "not_your_turn",
    "trilbert move 101 carol secret3 a7": "not_your_board",
    "trilbert move 101 alise secret1 a7": "unknown_player",
    "trilbert move 999 alice secret1 a7": "unknown_board",
    "trilbert move 101 alice secret1 a9": "illegal_move",
    "trilbert move 101 alice secret1 seven": "unreadable_move",
    "trilbert move 101 alice secret1 a7#2": "wrong_move_number",
    "trilbert move 101 alice secret1": "missing_argument",
    "trilbert move 101 alice secret1 a 7": "bad_argument",
    "trilbert challenge alice": "wrong_player_count",
    "trilbert challenge alice alice": "same_player",
    "trilbert challenge alice bob -tiles=3": "bad_option",
}
MISPLACED = [
    "secret1",
    "trilbert secret1",
    "trilbert move secret1 alice 101 a7",
    "trilbert move 101 secret1 alice a7",
    "trilbert move 101 alice a7 secret1",
    "trilbert move 101 alice secret1 secret1",
    "trilbert move 101 alice secret1 a7 secret1",
    "trilbert move 101 alice secret1a7",
    "trilbert challenge alice secret1",
    "trilbert challenge alice bob -secret1",
    "trilbert challenge alice bob -num_tiles=secret1",
    "trilbert preview 101 secret1",
    "trilbert show secret1",
    "trilbert games alice secret1",
    "signup dave dave@example.org secret1",
    "change secret1",
    "change address alice secret1 secret1",
    "set alice secret1 format secret1",
    "help secret1",
    "list secret1",
    "verify secret1",
    "forgot secret1",
    "reset alice secret1 secret1",
]


def test_the_shortest_game(game):
    result = game.play("a7 a8 b7")
    position = result["board"].pop("position")
    assert [tile["rotation"] for tile in position["tiles"]] == ["a", "a", "a", "b"]
    assert result["board"] == {
        "number": 101,
        "game": "trilbert",
        "options": {},
        "scores": None,
        "hand": None,
        "deadline": None,
        "offer": None,
        "legal_moves_complete": True,
        "players": ["alice", "bob"],
        "status": "finished",
        "to_move": None,
        "winners": ["bob"],
        "moves": ["a7", "a8", "b7"],
        "legal_moves": [],
        "goals": [
            {"side": "O", "colour": "orange", "task": "Close a loop of orange."},
            {"side": "X", "colour": "blue", "task": "Close a loop of blue."},
        ],
        "happened": [
            {
                "player": "alice",
                "move": "b7",
                "effects": [{"kind": "closed", "number": 1, "player": None}],
            }
        ],
    }
    assert result["text"] == game.newest("alice").text
    assert game.refusal("trilbert move 101 bob secret2 a1") == "game_over"


def test_second_board(game):
    game.do("trilbert chall alice bob")
    game.play("b6 b5 a11", 102)
    game.mail("bob", "trilbert move 102 bob secret2 b13")
    assert game.board(102)["moves"] == ["b6", "b5", "a11", "b13"]


@pytest.mark.parametrize(("line", "code"), MISTAKES.items())
def test_a_mistake_changes_nothing(game, line, code):
    before = game.game_tables()
    assert game.refusal(line) == code
    assert game.new_mail() == []
    [answer] = game.mail("alice", line)
    assert answer.to == "alice@example.org"
    assert answer.subject == ("Trilbert Board 101 Error" if " 101 " in line else "Trilbert error")
    assert game.game_tables() == before


def test_each_mistake_has_its_own_message(game):
    assert len({game.shell(line)["error"]["message"] for line in MISTAKES}) == len(MISTAKES) - 1


def test_a_misplaced_password_is_never_repeated(game, caplog):
    caplog.set_level(logging.DEBUG)
    for line in MISPLACED:
        assert "secret1" not in str(game.shell(line))
        game.mail("alice", line)
        game.mail("alice", "", line)
        game.mail("alice", "multiple", line)
    assert b"secret1" not in game.everything_stored()
    assert "secret1" not in caplog.text


def test_a_password_of_digits_in_the_boards_place(game):
    assert "123456" not in game.shell("trilbert move 123456 alice secret1 a7")["text"]


def test_board_mail_is_in_order(game):
    mails = game.mail("alice", "trilbert move 101 alice secret1 a7", "Your go")
    assert [(mail.to, mail.subject) for mail in mails] == [
        ("alice@example.org", "Trilbert Board 101 bob **"),
        ("bob@example.org", "Trilbert Board 101 bob **"),
    ]
    parts = ["Summary of Trilbert Board 101", "It is bob's turn.", "alice  a7", "a upright"]
    parts += ["Your go", "trilbert move 101 bob PASSWORD a1#2"]
    places = [mails[1].text.index(part) for part in parts]
    assert places == sorted(places)
    assert places[0] == 0


def test_resigning(game):
    game.play("a7 a8")
    assert "Game won by alice." in game.do("trilbert resign 101 bob secret2")["text"]


def test_resigning_before_everyone_has_moved_cancels(game):
    game.play("a7")
    result = game.do("trilbert move 101 alice secret1 resign")
    assert (result["board"]["status"], result["board"]["winners"]) == ("cancelled", [])
    assert "Game was cancelled." in game.newest("bob").text


def test_a_tie(club):
    club.do("trilbert challenge -num=2 --no_l alice bob")
    assert "Game was a tie." in club.play("a1")["text"]


def test_strangers_cannot_pair_players_but_organisers_can(club):
    [answer] = club.mail("carol", "trilbert challenge alice bob")
    assert "one of its players" in answer.prose
    club.configure(organisers=("carol",))
    mails = club.mail("carol", "trilbert challenge alice bob")
    assert [mail.to[:3] for mail in mails] == ["ali", "bob", "car"]
    club.reply(mails[2], "a7")
    assert club.board()["moves"] == []


def test_a_move_from_elsewhere_is_answered_there_without_a_boards_token(game):
    alice, bob, away = game.mail("away@example.net", "trilbert move 101 alice secret1 a7")
    assert (away.to, away["Reply-To"].startswith("pbem+b")) == ("away@example.net", False)
    assert "example.net" not in str(alice.raw + bob.raw)
    assert b"alice@" not in bob.raw + away.raw
