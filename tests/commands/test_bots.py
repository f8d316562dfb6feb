"""Bots' accounts, which meet people only when those people choose it."""

import pytest

from tests.harness import PASSWORDS
from tests.web.serving import Client, web_door, words

ADA, BEA = "ada-bot secret4", "bea-bot secret5"


@pytest.fixture
def bots(club, monkeypatch):
    monkeypatch.setitem(PASSWORDS, "ada-bot", "secret4")
    monkeypatch.setitem(PASSWORDS, "bea-bot", "secret5")
    club.sign_up("ada-bot", "bea-bot")
    return club


def boards(club):
    return len(club.rows("SELECT * FROM boards"))


def standings(club, whose=""):
    return [row["userid"] for row in club.do(f"trilbert standings {whose}")["data"]["standings"]]


def test_declaring_is_for_good_and_for_those_who_have_met_nobody(club):
    assert "is a bot's, for good" in club.do("signup ada-bot secret4")["text"]
    club.do("trilbert challenge alice bob", "trilbert challenge carol robot-easy")
    assert club.refusal("change userid alice secret1 alice-bot") == "bad_userid"
    assert "is a bot's, for good" in club.do("change userid carol secret3 carol-bot")["text"]
    assert club.refusal("change userid carol-bot secret3 carol") == "bad_userid"
    club.do("change userid carol-bot secret3 caro-bot")


def test_a_person_must_be_the_one_who_asks(bots):
    for sender, line in [
        ("ada-bot", "trilbert challenge ada-bot alice"),
        ("ada-bot", "trilbert challenge alice"),
        ("alice", "tsuro challenge alice bob ada-bot"),
        ("ada-bot", f"message {ADA} alice"),
    ]:
        [answer] = bots.mail(sender, line, "Hello")
        assert "only when that person asks" in answer.prose, line
    assert bots.refusal(f"invite {ADA} trilbert friend@example.net") == "not_allowed"
    assert boards(bots) == 0
    bots.mail("alice", "trilbert challenge ada-bot")
    bots.mail("ada-bot", "trilbert challenge bea-bot")
    assert boards(bots) == 2
    bots.play("a7 a8 b7")
    assert bots.refusal(f"trilbert rematch 101 {ADA}") == "not_allowed"
    bots.do("trilbert rematch 101 alice secret1")


def test_a_bot_does_not_speak_for_a_person_at_the_same_address(bots):
    bots.do(f"change address {ADA} alice@example.org", "trilbert challenge alice ada-bot")
    bots.play("a7 a8 b7")
    bots.mail("alice", f"trilbert rematch 101 {ADA}")
    assert boards(bots) == 1


def test_seeks(bots):
    bots.do("trilbert seek alice secret1", f"trilbert seek {ADA} 2")
    assert boards(bots) == 0
    assert bots.refusal(f"takeup {BEA} 1") == "unknown_seek"
    assert bots.do("trilbert seek bob secret2")["board"]["players"] == ["alice", "bob"]
    assert bots.do("takeup carol secret3 2")["board"]["players"] == ["ada-bot", "carol"]
    assert bots.do(f"trilbert seek {BEA}")["board"]["players"] == ["ada-bot", "bea-bot"]


def test_bots_are_rated_among_themselves(bots):
    for number, pair in enumerate(["alice ada-bot", "ada-bot bea-bot", "alice bob"], 101):
        bots.do(f"trilbert challenge {pair}")
        bots.play("a7 a8 b7", number)
    assert standings(bots) == ["bob", "alice"]
    assert standings(bots, "bots") == ["bea-bot", "ada-bot"]
    assert bots.rows("SELECT board FROM results WHERE counts") == [(102,), (103,)]
    with web_door(bots) as port:
        client = Client(f"http://127.0.0.1:{port}")
        for path in ("/standings", "/standings/trilbert"):
            assert "Standings of bots" in words(client.get(path))
            assert "ada-bot" not in client.get(path)
            assert "ada-bot" in client.get(f"{path}?bots")
            assert "alice" not in client.get(f"{path}?bots")


def test_a_tournament_is_for_bots_or_for_people(bots):
    bots.do("trilbert tournament alice secret1 people")
    made = bots.do("trilbert tournament alice secret1 engines -bots -repeat -players=2")
    assert "for bots" in made["text"]
    assert bots.refusal(f"join people {ADA}") == "not_allowed"
    assert bots.refusal("join engines bob secret2") == "not_allowed"
    bots.do(f"join engines {ADA}", f"join engines {BEA}")
    assert bots.board()["players"] in (["ada-bot", "bea-bot"], ["bea-bot", "ada-bot"])
    assert bots.refusal("join engines-2 bob secret2") == "not_allowed"
