import pytest

from pbem.club import admin
from pbem.service.tick import tick
from pbem.settings import DAY, HOUR, Relay
from tests.mail.relays import plain_relay
from tests.tournaments.events import operate


@pytest.fixture
def game(clock, club):
    """Both have moved, and it is alice's turn."""
    club.do("trilbert challenge alice bob")
    club.play("a7 a8")
    club.new_mail()
    return club


@pytest.fixture
def days_until(clock, club):
    """Runs the clock job once a day until a mail with such a Subject or text is sent."""

    def run(words, most=80):
        for day in range(1, most + 1):
            clock.tick(DAY)
            tick(club.home)
            if any(words in mail.subject + mail.prose for mail in club.new_mail()):
                return day
        return None

    return run


def test_one_reminder_and_then_a_forfeit(game, days_until):
    assert "deadline for this move is 22 Jan 2030, 12:00 UTC" in game.newest("alice").prose
    assert days_until("Nag: Trilbert Board 101 alice") == 7
    assert days_until("Board") == 14
    assert game.board()["winners"] == ["bob"]
    assert "New ratings" in game.newest("bob").text


def test_a_reply_to_the_reminder_moves_and_restarts_the_clock(game, days_until):
    days_until("Nag:")
    game.reply(game.newest("alice"), "a1")
    assert days_until("Nag: Trilbert Board 101 bob") == 7


def test_an_unanswered_offer_is_not_accepted(game, days_until):
    game.do("trilbert move 101 alice secret1 propose")
    assert days_until("Game won by bob.") == 21


@pytest.mark.parametrize(
    ("options", "nag", "forfeit"),
    [("-nagtime=48h -forfeittime=5", 2, 3), ("-forfeittime=3", 1, 2), ("-totaltime=8", 6, 2)],
)
def test_other_times(club, days_until, options, nag, forfeit):
    club.do(f"trilbert challenge alice bob {options}")
    club.play("a7 a8")
    assert (days_until("Nag:"), days_until("Game won by bob.")) == (nag, forfeit)


def test_total_time_adds_up(club, days_until):
    club.do("trilbert challenge alice bob -totaltime=10")
    assert days_until("Nag:", 6) is None
    club.play("a7 a8")
    assert days_until("Game won by bob.") == 4


@pytest.mark.parametrize("options", ["-nag=9 -forfeit=8", "-nagtime=0", "-totaltime=soon"])
def test_bad_times(club, options):
    assert club.refusal(f"trilbert challenge alice bob {options}") == "bad_option"


def test_it_lapses_if_not_everyone_has_moved(club, days_until):
    club.do("trilbert challenge alice bob")
    club.play("a7")
    assert days_until("Game was cancelled.") == 21


@pytest.mark.parametrize("how", ["has no address", "unsubscribes"])
def test_a_player_whom_no_mail_reaches_loses_at_the_deadline_shown(game, days_until, how):
    if how == "unsubscribes":
        game.reply(game.newest("alice"), "unsubscribe")
    else:
        game.do("change address alice secret1")
    assert days_until("Board", 20) is None
    assert "deadline for this move is 22 Jan 2030, 12:00" in game.do("trilbert show 101")["text"]
    assert days_until("Game won by bob.") == 1
    assert "New ratings" in game.newest("bob").text


def test_it_lapses_if_the_player_is_suspended(game, days_until):
    operate(game, admin.set_suspended, "alice", True)
    assert days_until("has lapsed, unrated") == 21


def test_vacation(game, days_until):
    days_until("Nag:")
    assert game.refusal("vacation alice secret1 31") == "no_vacation"
    game.do("vacation alice secret1 25")
    assert days_until("Board", 20) is None
    assert game.do("vacation alice secret1 off")["data"] == {
        "on": False,
        "days_left": 10,
        "hours_left": 240,
    }
    assert days_until("Game won by bob.") == 14


def test_the_opponents_vacation_does_not_help(game, days_until):
    game.do("vacation bob secret2 30")
    assert days_until("Game won by bob.") == 21


def test_a_gap_in_the_clock_job_is_not_charged(game, clock, days_until):
    assert days_until("Nag:", 3) is None
    clock.tick(30 * DAY)
    tick(game.home)
    assert days_until("Nag:") == 4


@pytest.mark.parametrize("step", [DAY, 400 * DAY])
def test_a_clock_set_back_and_forward_again_harms_no_one(game, clock, days_until, step):
    for seconds in (-step, step):
        clock.tick(seconds)
        tick(game.home)
    assert days_until("Nag:") == 7


def test_time_with_a_dead_relay_is_not_charged(game, days_until):
    plain_relay(game)
    assert days_until("Board", 40) is None
    assert game.board()["status"] == "active"
    game.configure(relay=Relay())
    assert days_until("Nag:") <= 2
    assert 14 <= days_until("Game won by bob.") <= 16


def test_after_a_restart_waiting_mail_has_time_to_arrive(game, clock, days_until):
    days_until("Board 101 never", 20)
    clock.tick(DAY - 60)
    tick(game.home)
    clock.tick(DAY)
    tick(game.home, longest_gap=0)  # as `serve` starts
    clock.tick(HOUR)
    tick(game.home)
    assert game.board()["status"] == "active"
    assert days_until("Game won by bob.") == 1


def test_the_operator_can_extend(game, days_until):
    with game.home.store.writing():
        admin.extend(game.home.club(), 101, "5")
    assert days_until("Game won by bob.") == 26


def test_moves_on_vacation_cost_no_total_time(club, clock):
    club.do("trilbert challenge alice bob -totaltime=5", "vacation alice secret1 30")
    for move in ("a1", "a1", "a1"):
        clock.tick(23 * HOUR)
        club.play(f"{move} {move}")
        clock.tick(HOUR)
        tick(club.home)
    assert club.rows("SELECT spent FROM seats") == [(0,), (0,)]


def test_a_player_who_comes_back_is_reminded_after_all(game, days_until):
    game.do("change address alice secret1")
    assert days_until("Nag:", 9) is None
    game.do("change address alice secret1 alice@example.org")
    assert (days_until("Nag:"), days_until("Game won by bob.")) == (1, 11)
