"""A player with many boards."""

import re
from datetime import UTC, datetime

import pytest

from pbem.service.tick import tick
from tests.harness import program


@pytest.fixture
def veteran(club, clock):
    """alice is to move on 25 boards. The higher a board's number, the later its deadline."""
    club.do("set alice secret1 format text", "set bob secret2 format text")
    for index in range(25):
        club.do(f"{('trilbert', 'trax')[index % 2]} challenge alice bob -forfeittime={10 + index}")
    club.new_mail()
    return club


def numbers(result):
    return [board["number"] for board in result["data"]["boards"]]


def test_one_mail_lists_every_live_board_by_deadline(veteran):
    veteran.do("knotris challenge alice", "brick challenge carol alice -forfeittime=3")
    veteran.do("brick move 127 carol secret3 propose")
    veteran.play("a7")
    [mail] = veteran.mail("alice", "all games alice")
    own, others = (re.findall(r"(?m)^1\d\d", part) for part in mail.text.split("for others"))
    assert (own, others) == (["127", *map(str, range(102, 127))], ["101"])
    assert "carol offers a draw" in mail.prose
    assert re.search(r"101 +trilbert +bob +10d +11 Jan 12:00 +1\. a7", mail.text)
    result = veteran.do("all games alice")
    assert numbers(result) == [127, *range(101, 127)]
    deadlines = [board["deadline"] for board in result["data"]["boards"]]
    assert (deadlines[0], deadlines[-1]) == ("2030-01-04T12:00:00+00:00", None)
    assert 101 not in numbers(veteran.do("all games alice next"))
    veteran.do("trax resign 102 bob secret2")
    assert numbers(veteran.do("all games alice inactive")) == [102]
    assert numbers(veteran.do("all games alice all"))[-1] == 102


def test_all_show_starts_with_the_most_urgent_and_says_how_to_get_the_rest(veteran):
    *boards, rest = veteran.mail("alice", "all show alice next")
    assert [int(mail.subject.split()[2]) for mail in boards] == list(range(101, 121))
    others = veteran.mail("alice", body=rest.text.split("mail:")[1].strip())
    assert sorted(int(mail.subject.split()[2]) for mail in others) == list(range(121, 126))


def test_showas_takes_a_selector(game):
    game.do("tsuro challenge alice bob", "tsuro challenge bob alice")
    assert game.do("tsuro showas alice secret1 next")["board"]["legal_moves"]
    assert numbers(game.do("tsuro showas alice secret1 active")) == [102, 103]
    assert numbers(game.do("all showas alice secret1 next")) == [101, 102]
    [answer] = game.mail("carol", "all showas alice secret1")
    assert "only to your own addresses" in answer.prose


def test_a_cut_list_says_how_to_get_the_rest(veteran, monkeypatch):
    monkeypatch.setattr("pbem.commands.lists._MOST_LISTED", 10)
    first = veteran.do("trax games alice")
    more = veteran.do(" ".join(first["text"].split("send:")[1].split()))
    assert numbers(more) + numbers(first) == list(range(102, 126, 2))


def test_after_a_swap_lists_agree_with_show(club):
    club.do("trilbert challenge alice bob -swap")
    club.play("a7 swap")
    for line in ("trilbert games", "all games alice", "all show bob", "list trilbert"):
        assert club.do(line)["data"]["boards"][0]["players"] == ["bob", "alice"]
    assert club.board()["players"] == ["bob", "alice"]


@pytest.mark.parametrize("spelling", ["Europe/Paris", "europe/paris", "Paris"])
def test_deadlines_are_in_the_readers_time_zone(club, clock, spelling):
    assert club.do(f"set alice secret1 timezone {spelling}")["data"]["timezone"] == "Europe/Paris"
    club.do("trilbert challenge alice bob -forfeittime=100")
    assert "11 Apr 2030, 14:00 CEST" in club.newest("alice").prose
    assert "11 Apr 2030, 12:00 UTC" in club.newest("bob").prose
    [board] = club.do("all games alice")["data"]["boards"]
    assert board["deadline"] == "2030-04-11T14:00:00+02:00"
    assert "CEST" in club.mail("alice", "trilbert show 101")[0].prose
    club.do("trilbert subscribe 101 carol secret3")
    mails = club.mail("alice", "trilbert move 101 alice secret1 a7")
    assert [mail.to for mail in mails if "CEST" in mail.text] == ["alice@example.org"]
    assert "Paris" not in club.mail("carol", "all games alice")[0].text


@pytest.mark.parametrize("spelling", ["Mars/Olympus", "GMT+1", "+01:00", "../../etc/passwd", ""])
def test_a_time_zone_that_is_unknown_or_misleading_is_refused(club, spelling):
    assert "such as Europe/Paris" in club.shell(f"set alice secret1 timezone {spelling}")["text"]


def test_a_digest_comes_each_morning_while_a_board_waits(club, clock):
    clock.move_to("2030-03-28 12:00")
    club.do("set alice secret1 digest on timezone Europe/Paris", "trilbert challenge alice bob")
    club.new_mail()
    sent = []
    for hour in range(6 * 24):
        clock.tick(3600)
        if hour == 4 * 24:
            club.play("a7")
        tick(club.home)
        if any(mail.subject == "pbem: games of alice" for mail in club.new_mail()):
            sent.append(f"{datetime.now(UTC):%d %H}")
    assert sent == ["29 06", "30 06", "31 05", "01 05"]


def test_multiple_names_the_lines_that_failed(club):
    lines = "list\n\ntrilbert show 999\nlist\nnonsense\n"
    result = program(club.path, "multiple", input=lines)
    assert "Line 3 failed.\n\nThere is no board 999" in result.stdout
    assert result.stderr == "pbem: Lines 3 and 5 failed.\n"
    [answer] = club.mail("alice", "multiple", lines)
    assert answer.text.startswith("Lines 3 and 5 failed. The others were done.")
