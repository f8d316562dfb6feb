"""Streaks, and the puzzle that comes by mail."""

import re
from datetime import UTC, datetime

import pytest

from pbem.club.home import Home
from pbem.service.digests import send_digests
from pbem.service.tick import tick
from pbem.settings import DAY, HOUR
from tests.puzzles.solutions import solution, solve_todays


def streak(club, userid="alice"):
    [mail] = club.mail(userid, "brick puzzle")
    [mail] = club.reply(mail, "again")
    found = re.search(r"Your streak is (\d+) day", mail.prose)
    return int(found[1]) if found else 0


def morning_mail(club, clock, seconds=DAY):
    club.new_mail()
    clock.tick(seconds)
    tick(club.home)
    return club.new_mail()


def test_a_streak_grows_by_one_a_day_and_ends_when_a_day_is_missed(club, clock):
    assert "Your streak is 1 day." in solve_todays(club, name="brick").prose
    assert "Your streak is 1 day." in solve_todays(club, name="kites").prose
    clock.tick(DAY)
    assert streak(club) == 1
    assert "Your streak is 2 days." in solve_todays(club, name="brick").prose
    assert streak(club, "bob") == 0
    clock.tick(2 * DAY)
    assert streak(club) == 0
    assert "Your streak is 1 day." in solve_todays(club, name="brick").prose


def test_neither_another_puzzle_nor_the_same_again_adds_to_a_streak(club, clock):
    first = club.do("brick puzzle")["data"]["id"]
    solve_todays(club, name="brick")
    clock.tick(DAY)
    for id in (first, str((int(first) + 49) % 400 + 1)):
        [mail] = club.mail("alice", f"brick puzzle {id}")
        for move in solution("brick", id):
            [mail] = club.reply(mail, move)
        assert "Your streak is 1 day." in mail.prose
    assert len(club.home.store.puzzles.solved(club.home.store.players.named("alice").id)) == 2


def test_a_from_line_alone_solves_nothing_for_its_owner(club, clock):
    id = club.do("brick puzzle")["data"]["id"]
    [mail] = club.mail("alice", f"brick puzzle {id} {' '.join(solution('brick', id))}")
    assert "Solved!" in mail.text
    assert club.rows("SELECT * FROM puzzles_solved") == []


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
def test_the_mornings_mail_still_counts_that_evening(club, clock, zone):
    club.do(f"set alice secret1 timezone {zone} puzzle brick")
    for day in (1, 2):
        while not (mails := morning_mail(club, clock, HOUR)):
            pass
        [mail] = mails
        clock.tick(14 * HOUR)
        for move in solution("brick", mail.subject.split()[-1]):
            [mail] = club.reply(mail, move)
        assert f"Your streak is {day} day" in mail.prose


def test_it_comes_once_each_morning_across_restarts_and_summer_time(club, clock):
    clock.move_to("2030-03-29 12:00")
    club.do("set alice secret1 puzzle blackpath timezone Europe/Paris")
    club.new_mail()
    sent, subjects = [], set()
    for _ in range(3 * 24):
        clock.tick(HOUR)
        with Home(club.path) as restarted:
            send_digests(restarted)
        for mail in club.new_mail():
            sent.append((mail.to, f"{datetime.now(UTC):%d %H}"))
            subjects.add(mail.subject)
    assert sent == [("alice@example.org", when) for when in ("30 06", "31 05", "01 05")]
    assert len(subjects) == 3


def test_after_an_outage_one_comes_and_not_at_night(club, clock):
    club.do("set alice secret1 puzzle brick")
    assert morning_mail(club, clock, 5 * DAY + 11 * HOUR) == []
    assert len(morning_mail(club, clock, 9 * HOUR)) == 1


def test_it_is_turned_on_and_off_by_reply(club, clock):
    assert morning_mail(club, clock) == []
    solved = solve_todays(club, name="brick")
    club.reply(solved, re.search(r"reply with: (puzzle \w+)", solved.prose)[1])
    [mail] = morning_mail(club, clock)
    assert "Your streak is 1 day." in mail.prose
    assert mail.parts("image/png")
    club.reply(mail, "puzzle off")
    assert morning_mail(club, clock) == []


def test_a_quote_without_marks_does_not_turn_it_off(club, clock):
    club.do("set alice secret1 puzzle brick")
    [mail] = morning_mail(club, clock)
    club.reply(mail, "Thanks!\n\n" + mail.text.replace(": puzzle off", ":\npuzzle off"))
    assert club.do("set alice secret1")["data"]["puzzle"] == "brick"


def test_a_reply_to_a_board_can_turn_it_off(game):
    game.do("set alice secret1 puzzle brick")
    game.reply(game.newest("alice"), "Puzzle off, please.")
    assert game.do("set alice secret1")["data"]["puzzle"] == "off"


def test_the_unsubscribe_header_stops_it(club, clock):
    club.do("set alice secret1 puzzle brick")
    [mail] = morning_mail(club, clock)
    address, subject = re.search(
        r"mailto:(\S+?)\?subject=([^>]+)", mail["List-Unsubscribe"]
    ).groups()
    club.mail("alice", subject.replace("%20", " "), To=address)
    assert morning_mail(club, clock) == []


@pytest.mark.parametrize("value", ["on", "tsuro", "chess", ""])
def test_only_a_game_with_puzzles_can_be_chosen(club, value):
    result = club.shell(f"set alice secret1 puzzle {value}")
    assert result["error"]["code"] == "bad_argument"
    assert "trilbert" in result["text"]


def test_puzzles_give_way_when_the_quota_is_low(club, clock):
    club.configure(limits={"sent_per_day": 8})
    club.do(*(f"set {login} puzzle brick" for login in ("alice secret1", "bob secret2")))
    club.do("set carol secret3 puzzle brick")
    assert len(morning_mail(club, clock)) == 2
    club.do("trilbert challenge carol bob")
    assert "carol@example.org" in [mail.to for mail in club.new_mail()]
    assert club.rows("SELECT * FROM deliveries WHERE state = 'waiting'") == []


def test_a_faulty_game_stops_nobody_elses_mail(club, clock, monkeypatch):
    club.do("set alice secret1 puzzle kites", "set bob secret2 puzzle brick")
    clock.tick(30 * DAY)  # to a puzzle that no other test has left in memory
    monkeypatch.setattr("pbem.games.kites.game.Kites.play", lambda *_: 1 / 0)
    assert [mail.to for mail in morning_mail(club, clock)] == ["bob@example.org"]
    assert club.rows("SELECT topic FROM problems") == [("game kites",)]


def test_closing_an_account_erases_its_puzzles_and_ends_the_mail(club, clock):
    solve_todays(club, name="brick")
    club.do("set alice secret1 puzzle brick", "signoff alice secret1")
    assert club.rows("SELECT * FROM puzzles_solved") == []
    assert morning_mail(club, clock) == []
