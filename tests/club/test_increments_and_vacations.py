from datetime import date

import pytest

from pbem.errors import Misunderstood
from pbem.language.days_off import read_days_off
from pbem.service.tick import tick

HOUR = 3600


def pass_time(club, clock, hours, step=6):
    for _ in range(hours // step):
        clock.tick(step * HOUR)
        tick(club.home)


def deadline(club):
    return club.do("all games alice")["data"]["boards"][0]["deadline"][5:16]


def test_an_increment_is_added_after_each_move_up_to_the_total(club, clock):
    club.do("trilbert challenge alice bob -totaltime=10 -increment=36h")
    pass_time(club, clock, 72)
    assert "Time left: alice 7d, bob 10d." in club.do("trilbert show 101")["text"]
    club.play("a7")
    pass_time(club, clock, 12)
    club.play("a8")
    assert "Time left: alice 8d 12h, bob 10d." in club.newest("bob").prose
    assert deadline(club) == "01-13T12:00"


def test_with_only_the_increment_left_there_is_a_reminder_and_then_a_forfeit(club, clock):
    club.do("trilbert challenge alice bob -totaltime=10 -increment=36h")
    pass_time(club, clock, 234)
    club.play("a7 a8")
    assert deadline(club) == "01-13T00:00"
    club.new_mail()
    pass_time(club, clock, 39, step=3)
    assert [mail.subject for mail in club.new_mail()] == ["Nag: Trilbert Board 101 alice"]
    assert club.board()["status"] == "active"
    pass_time(club, clock, 6, step=3)
    assert club.board()["winners"] == ["bob"]


def test_options_are_cut_to_a_unique_prefix_and_increment_needs_a_total(club):
    assert "-forfeittime=30" in club.do("trilbert challenge alice bob -fo=30")["text"]
    assert "cut too short" in club.shell("trilbert challenge alice bob -f=30")["text"]
    assert "needs -totaltime" in club.shell("trilbert challenge alice bob -increment=1")["text"]


def test_a_booked_vacation_is_seen_by_opponents_and_stops_the_clock(club, clock):
    club.do("trilbert challenge bob alice -forfeittime=10")
    data = club.do("vacation alice secret1 7 from 5 January")["data"]
    assert (data["on"], data["days_left"]) == (False, 23)
    club.play("a7")
    assert "alice will be on vacation from 5 Jan 2030, 00:00 UTC until" in club.newest("bob").prose
    assert deadline(club) == "01-18T12:00"
    pass_time(club, clock, 5 * 24)
    clock.tick(HOUR)  # before the next tick
    assert deadline(club) == "01-18T12:00"
    assert "alice is on vacation until 12 Jan 2030" in club.do("trilbert show 101")["text"]
    pass_time(club, clock, 11 * 24)
    assert club.board()["status"] == "active"


def test_bookings_add_up_replace_what_they_overlap_and_end_with_off(club, clock):
    def vacation(words):
        data = club.do(f"vacation alice secret1 {words}")["data"]
        return data["days_left"], len(data.get("booked", ()))

    assert vacation("1 Feb to 10 Feb") == (20, 1)
    assert vacation("5 from 2030-03-01") == (15, 2)
    assert vacation("3 from 2030-02-09") == (14, 3)
    assert club.refusal("vacation alice secret1 15 from 2030-06-01") == "no_vacation"
    assert club.refusal("vacation alice secret1 1 from 2029-12-31") == "no_vacation"
    assert vacation("30 from 2031-01-01") == (14, 4)
    assert vacation("off") == (30, 0)


@pytest.mark.parametrize(
    "text",
    [
        "7 2030-07-14",
        "7 from 14 July",
        "7 days starting July 14th, 2030",
        "7 -from=14/7/2030",
        "from 14.07.2030 for 7 days",
        "2030-07-14 7",
        "14 July to 20 July",
        "from July 14 until July 20.",
    ],
)
def test_ways_to_write_one_vacation(text):
    assert read_days_off(text.split(), date(2030, 1, 1)) == (7, date(2030, 7, 14))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("7 from 4/7/2030", "two ways"),
        ("7 July 14", "two ways"),
        ("2030-07-14 to 2030-07-01", "not before its first"),
        ("soon", "a number of days"),
    ],
)
def test_an_unclear_vacation_says_why(text, why):
    with pytest.raises(Misunderstood, match=why):
        read_days_off(text.split(), date(2030, 1, 1))


def test_autovacation_spends_days_in_place_of_a_forfeit(club, clock):
    club.configure(vacation_days=2)
    club.do("set alice secret1 autovacation on")
    for number in (101, 102):
        club.do("trilbert challenge alice bob -forfeittime=3")
        club.play("a7 a8", number)
    pass_time(club, clock, 4 * 24 + 18)
    assert club.board()["status"] == "active"
    assert sum("has been spent" in mail.prose for mail in club.new_mail()) == 2
    pass_time(club, clock, 24)
    assert [club.board(number)["winners"] for number in (101, 102)] == [["bob"], ["bob"]]
