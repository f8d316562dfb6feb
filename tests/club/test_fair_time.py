"""The clocks, where they meet mail faults, undos, cron, outages, vacations and gifts."""

import pytest

from pbem.club import admin
from pbem.service import doors
from pbem.service.finishing import finish_up
from pbem.service.tick import tick
from pbem.settings import DAY, HOUR
from pbem.web.wording import time_left
from tests.harness import Server, program, write
from tests.mail.failures import notice, problems_of, run_for
from tests.mail.relays import plain_relay, running_relay
from tests.tournaments.events import begin, operate, pass_days, table

FISCHER = "-totaltime=10 -increment=3"


def under_way(club, options=""):
    """Both have moved, and it is alice's turn."""
    club.do("set alice secret1 format text", "set bob secret2 format text")
    club.do(f"trilbert challenge alice bob {options}")
    club.play("a7 a8")


def deadline(club):
    return club.do("all games alice")["data"]["boards"][0]["deadline"][5:16]


def totals(club):
    text = " ".join(club.do("trilbert show 101")["text"].split())
    return text.partition("Time left: ")[2].partition(".")[0]


def days_to_the_end(club, clock, each_day=lambda: None):
    for day in range(1, 70):
        each_day()
        pass_days(club, clock, 1)
        if club.board()["status"] != "active":
            return day
    return None


def test_time_left_is_never_rounded_up(clock, club):
    assert [time_left(seconds) for seconds in (3 * DAY - 1, 2 * DAY - 1, 90, 0)] == [
        *("2 days left", "47 hours left", "under 2 minutes left", "time is up")
    ]
    under_way(club, FISCHER)
    clock.tick(1)
    assert totals(club) == "alice 9d 23h, bob 10d"


def test_bounces_hold_a_turn_for_two_weeks_at_most(clock, club):
    def bounce():
        for mail in club.new_mail():
            if "alice" in mail.to:
                club.receive(notice(mail, "alice@example.org: 550 5.7.1 Rejected by policy"))

    under_way(club)
    assert days_to_the_end(club, clock, bounce) == 21 + 14
    assert club.board()["winners"] == ["bob"]


def test_so_does_a_mailbox_that_stays_full(clock, club):
    with running_relay(plain_relay(club)) as relay:
        relay.rcpt_answers["alice@example.org"] = "452 4.2.2 Mailbox full"
        under_way(club)
        assert days_to_the_end(club, clock) == 21 + 14
    assert club.board()["winners"] == ["bob"]


def test_a_reminder_that_we_cannot_send_excuses_its_player(clock, club):
    with running_relay(plain_relay(club)) as relay:
        under_way(club, "-forfeittime=3")
        club.new_mail()
        relay.data_answer = "552 5.3.4 Message too big"
        assert days_to_the_end(club, clock) >= 3 + 14
    assert club.board()["status"] == "cancelled"


@pytest.mark.parametrize(("moves", "word"), [("a1", "undo"), ("a1 a1", "takeback")])
def test_an_undo_puts_both_clocks_back(clock, club, moves, word):
    under_way(club, FISCHER)
    pass_days(club, clock, 3)
    for move in moves.split():
        club.play(move)
        pass_days(club, clock, 4)
    club.do(f"trilbert move 101 alice secret1 {word}", "trilbert move 101 bob secret2 accept")
    assert totals(club) == "alice 7d, bob 10d"
    assert days_to_the_end(club, clock) == 7


def test_an_undo_just_before_the_deadline_still_leaves_a_warning(clock, club):
    under_way(club)
    pass_days(club, clock, 20)
    club.play("a1")
    club.do("trilbert move 101 alice secret1 undo", "trilbert move 101 bob secret2 accept")
    assert deadline(club) == "01-23T12:00"


def test_time_is_charged_up_to_the_move(clock, club):
    under_way(club, "-totaltime=10")
    clock.tick(23 * HOUR)
    club.play("a1")
    run_for(club, clock, 1, step=1)
    assert totals(club) == "alice 9d 1h, bob 9d 23h"


def test_a_vacation_before_a_turn_gives_it_nothing(clock, club):
    under_way(club, "-totaltime=10")
    club.do("vacation bob secret2 1")
    clock.tick(10 * HOUR)
    club.do("vacation bob secret2 off")
    club.play("a1")
    run_for(club, clock, 14, step=14)
    assert totals(club) == "alice 9d 14h, bob 9d 10h"


def test_a_turn_that_begins_in_an_outage_gains_nothing(clock, club):
    under_way(club)
    clock.tick(DAY)
    club.play("a1")
    tick(club.home, longest_gap=0)
    assert deadline(club) == "01-23T12:00"


def test_nobody_loses_while_the_server_that_takes_the_mail_is_down(clock, club):
    under_way(club, "-forfeittime=3")
    doors.note_server(club.home, listens_for_mail=True)
    run_for(club, clock, 10 * 24)
    assert (club.board()["status"], problems_of(club)) == ("active", ["server down"])
    assert deadline(club) == "01-14T12:00"
    doors.note_mail_came(club.home)
    assert (days_to_the_end(club, clock), problems_of(club)) == (4, [])


def test_the_programs_know_which_door_mail_comes_by(club):
    with Server(club.path) as server:
        assert "clocks stand" not in program(club.path, "tick").stderr
        server.stop()
    assert "server down" not in problems_of(club)
    program(club.path, "tick")
    assert "server down" in problems_of(club)
    program(club.path, "receive", input=write("alice", "list").decode())
    assert "server down" not in problems_of(club)


def test_a_contest_closes_by_club_time(clock, club):
    tick(club.home)
    clock.tick(20 * DAY)  # which it is not owed
    begin(club, "-totaltime=4", game="knotris")
    pass_days(club, clock, 1)
    clock.tick(10 * DAY)
    finish_up(club.home)
    tick(club.home)
    assert table(club)["closes"] == "2030-02-04T12:00:00+00:00"
    pass_days(club, clock, 2)
    assert table(club)["status"] == "running"
    pass_days(club, clock, 1)
    assert table(club)["status"] == "finished"


@pytest.mark.parametrize(("option", "days"), [("", 14), ("-vacation=3", 3), ("-vacation=0", 0)])
def test_a_tournament_bounds_the_vacations_of_one_turn(clock, club, option, days):
    clock.move_to("2030-12-02 00:00")
    begin(club, f"-forfeittime=5 {option}", "alice bob")
    club.play("a7 a8")
    club.do("set alice secret1 autovacation on", "vacation alice secret1 20")
    club.do("vacation alice secret1 30 from 2031-01-01")
    assert deadline(club) == f"12-{2 + 5 + days:02}T00:00"
    assert days_to_the_end(club, clock) == 5 + days


def test_only_the_time_used_of_a_vacation_is_spent(clock, club):
    club.do("vacation alice secret1 5 from 1 March", "vacation alice secret1 10")
    clock.tick(60)
    data = club.do("vacation alice secret1 off")["data"]
    assert (data["days_left"], len(data["booked"])) == (25, 1)
    club.do("vacation alice secret1 10")
    clock.tick(12 * HOUR)
    assert "24 days and 12 hours" in " ".join(club.do("vacation alice secret1 off")["text"].split())
    assert club.refusal("vacation alice secret1 off 9 March") == "no_vacation"
    assert "booked" not in club.do("vacation alice secret1 off 3 March")["data"]
    assert club.do("vacation alice secret1 30")["data"]["hours_left"] == 0


def test_a_player_gives_more_time_by_reply(clock, club):
    under_way(club)
    pass_days(club, clock, 8)
    club.reply(club.newest("bob"), "moretime 3 days")
    assert "bob has given alice 3 days more" in club.newest("alice").prose
    assert deadline(club) == "01-25T12:00"
    assert club.refusal("trilbert moretime 101 alice secret1 3") == "no_clock"
    for words in ("0", "31", "-1", "soon"):
        assert not club.shell(f"trilbert moretime 101 bob secret2 {words}")["ok"]
    assert days_to_the_end(club, clock) == 16
    assert sum("Nag:" in mail.subject for mail in club.new_mail()) == 1  # a second one


def test_time_that_is_given_outlasts_increments_and_undos(clock, club):
    under_way(club, FISCHER)
    club.play("a1")
    club.do("trilbert moretime 101 bob secret2 36h")
    operate(club, admin.extend, 101, "2")
    club.play("a1")
    club.do("trilbert move 101 alice secret1 takeback", "trilbert move 101 bob secret2 accept")
    club.play("a1")
    assert totals(club) == "alice 11d 12h, bob 12d"


def test_no_time_is_given_where_others_would_wait(club):
    begin(club)
    club.do("tantrix challenge alice bob carol", "trilbert challenge robot bob")
    for board in ("trilbert moretime 101", "tantrix moretime 104", "trilbert moretime 105"):
        assert club.refusal(f"{board} bob secret2 1") == "no_clock"
