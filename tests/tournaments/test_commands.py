"""Opening, joining and starting."""

import pytest

from pbem.service.finishing import finish_up_mail
from tests.tournaments.events import beat, begin, pass_days, points, table, under_way

OPEN = "trilbert tournament alice secret1"
TWO_JOIN = "join cup alice secret1", "join cup bob secret2"


def test_a_round_robin_from_opening_to_the_final_table(club):
    club.do(f"{OPEN} cup -players=3 -unrated", *TWO_JOIN)
    assert (table(club)["status"], table(club)["boards"]) == ("open", [])
    club.new_mail()
    club.do("join cup carol secret3")
    assert (table(club)["status"], table(club)["boards"]) == ("running", [101, 102, 103])
    assert sorted(game["players"][0] for game in under_way(club)) == ["alice", "bob", "carol"]
    *boards, news = [mail for mail in club.new_mail() if "bob" in mail.to]
    assert news.subject == "pbem: cup has started"
    assert ["part of the tournament cup" in mail.prose for mail in boards] == [True, True]
    beat(club, "bob", "alice")
    beat(club, "bob", "carol")
    beat(club, "carol", "alice")
    assert table(club)["status"] == "finished"
    assert points(club) == {"bob": 2, "carol": 1, "alice": 0}
    finals = [mail for mail in club.new_mail() if mail.subject == "pbem: final table of cup"]
    assert len({mail.to for mail in finals}) == len(finals) == 3
    assert "First place goes to bob." in finals[0].prose


def test_a_maker_who_does_not_play_gets_the_final_table(club):
    begin(club, userids="bob carol")
    beat(club, "carol", "bob")
    assert "First place goes to carol." in club.newest("alice").prose


@pytest.mark.parametrize("day", ["2030-01-04", "2030/1/4", "4-jan-2030", "4Jan", "January-4th"])
def test_it_starts_on_its_day(clock, club, day):
    club.do(f"{OPEN} cup -start={day}", *TWO_JOIN)
    pass_days(club, clock, 2)
    assert table(club)["status"] == "open"
    pass_days(club, clock, 1)
    assert table(club)["boards"] == [101]


def test_with_too_few_on_its_day_it_waits_a_week(clock, club):
    club.do(f"{OPEN} cup -start=tomorrow", TWO_JOIN[0])
    pass_days(club, clock, 1)
    assert table(club)["starts"] == "2030-01-09T00:00:00+00:00"
    assert club.refusal("start cup alice secret1") == "too_few_players"


def test_with_repeat_the_next_opens_as_it_starts(club):
    club.do(f"{OPEN} cup -players=2 -repeat -forfeittime=5", *TWO_JOIN)
    assert table(club, "cup-2")["options"] == ["-forfeittime=5"]
    assert "cup-2 is open" in club.shell("join cup carol secret3")["text"]
    club.do("join cup-2 carol secret3", "join cup-2 bob secret2", "cancel cup-3 alice secret1")
    listed = club.do("tournaments")["data"]["tournaments"]
    assert {each["name"]: each["status"] for each in listed} == dict.fromkeys(
        ["cup", "cup-2"], "running"
    )
    assert club.do("trilbert tournaments")["data"]["tournaments"] == listed
    assert club.do("tournaments trax")["data"]["tournaments"] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{OPEN} cup -format=knockout", "roundrobin"),
        (f"{OPEN} cup -rounds=3", "-rounds goes only with a Swiss"),
        (f"{OPEN} cup -players=1", "2"),
        (f"{OPEN} cup -format=ladder -repeat", "never ends"),
        (f"{OPEN} cup -format=contest", "one can play"),
        (f"{OPEN} cup -start=2020-01-01", "after today"),
        (f"{OPEN} cup -start=3/4/2031", "two ways"),
        (f"{OPEN} cup -start=29-feb", "a date"),
        (f"{OPEN} cup -nagtime=9 -forfeittime=3", "shorter"),
        (f"{OPEN} bob", "name of a player"),
        (f"{OPEN} trax", "name of a game"),
        (f"{OPEN} secret1", "cannot be your password"),
        (f"{OPEN} =1+1", "one word"),
        (f"{OPEN} spring cup", "one word"),
        ("knotris tournament alice secret1 cup -format=swiss", "only format is contest"),
        ("knotris tournament alice secret1 cup -daily", "deal of its own"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(clock, club, line, cause):
    result = club.shell(line)
    assert cause in result["error"]["message"]
    assert not club.rows("SELECT * FROM tournaments")


def test_what_cannot_be_done_to_one(club):
    club.do(f"{OPEN} Cup", *TWO_JOIN, "join CUP carol secret3", "leave cup carol secret3")
    assert club.refusal(f"{OPEN} cup") == "bad_name"
    assert club.refusal("join cup bob secret2") == "already_entered"
    assert club.refusal("leave cup carol secret3") == "not_entered"
    assert "Did you mean cup?" in club.shell("crosstable cupp")["text"]
    for verb in ("start", "cancel"):
        assert club.refusal(f"{verb} cup bob secret2") == "not_allowed"
    club.configure(organisers=("bob",))
    club.do("start cup bob secret2")
    for line in ("join cup carol secret3", "start cup bob secret2", "cancel cup bob secret2"):
        assert club.refusal(line) == "already_started"


def test_those_who_joined_hear_that_it_is_off(club):
    club.do(f"{OPEN} cup", *TWO_JOIN)
    club.new_mail()
    club.do("cancel cup alice secret1")
    assert [(m.to, m.subject) for m in club.new_mail()] == [("bob@example.org", "pbem: cup is off")]
    assert club.refusal("crosstable cup") == "unknown_tournament"


def test_who_may_open_one(club):
    club.mail("dave", "signup dave secret4")
    assert "confirmed address" in club.mail("dave", "trax tournament dave secret4 cup")[0].prose
    club.configure(limits={"tournaments_per_player": 1})
    assert club.mail("alice", f"{OPEN} cup")[0].subject == "pbem: cup is open"
    assert "tournaments_per_player" in club.mail("alice", f"{OPEN} vase")[0].prose
    club.configure(tournaments="organisers", organisers=("alice@example.org",))
    assert "only organisers" in club.mail("bob", "trax tournament bob secret2 vase")[0].prose
    assert club.mail("alice", f"{OPEN} vase")[0].subject == "pbem: vase is open"


def test_entries_are_limited_in_place_of_boards(club):
    club.configure(limits={"entries_per_day": 1, "boards_per_hour": 1, "unanswered_boards": 1})
    club.do("trilbert reject bob secret2", "trilbert limit carol secret3 0", f"{OPEN} vase")
    club.do(f"{OPEN} cup -format=double -players=3", TWO_JOIN[0], "join cup carol secret3")
    club.mail("bob", "join cup bob secret2")
    assert len(table(club)["boards"]) == 6
    assert "entries_per_day" in club.mail("bob", "join vase bob secret2")[0].prose
    assert table(club, "vase")["standings"] == []


def test_a_maker_enters_robots_and_an_organiser_anyone(club):
    club.do(f"{OPEN} cup", "enter cup alice secret1 robot-easy robot-easy")
    assert club.refusal("enter cup bob secret2 robot") == "not_allowed"
    assert club.refusal("enter cup alice secret1 bob") == "not_allowed"
    assert club.refusal("enter cup alice secret1 robot robot") == "limit"
    club.configure(organisers=("carol",))
    club.do("enter cup carol secret3 bob robot-easy")
    assert [*points(club)] == ["robot-easy", "robot-easy.2", "bob", "robot-easy.3"]
    assert club.refusal("enter cup carol secret3" + " robot" * 9) == "limit"


def test_robots_play_a_swiss_to_its_end(club):
    club.do(f"{OPEN} cup -format=swiss -players=3 -num_tiles=4")
    club.do("enter cup alice secret1 robot-easy robot-easy robot-easy")
    finish_up_mail(club.home)  # as a tick does
    assert table(club)["status"] == "finished"
    assert sum(points(club).values()) == 4  # a game and a bye in each of two rounds


def test_a_robot_gives_no_hint_and_lets_no_move_be_taken_back(club):
    club.do(f"{OPEN} cup -players=2", TWO_JOIN[0], "enter cup alice secret1 robot-easy")
    assert club.refusal("trilbert hint 101 alice secret1") == "no_hint"
    club.play("a7")
    club.do("trilbert move 101 alice secret1 undo")
    assert "robot-easy rejects the offer" in club.newest("alice").prose


@pytest.mark.parametrize("line", ["join bob secret2 cup", "trilbert join cup bob secret2", "join"])
def test_words_in_the_wrong_order_get_the_form(club, line):
    club.do(f"{OPEN} cup")
    [mail] = club.mail("bob", line)
    assert "join NAME USERID PASSWORD" in mail.text
    assert "secret2" not in mail.text


def test_the_table_of_a_hidden_group_is_for_its_members(club):
    with club.home.store.writing():
        groups = club.home.store.groups
        groups.save((group := groups.add("7b"))._replace(hidden=True))
        for userid in ("alice", "bob"):
            groups.add_member(group, club.home.store.players.named(userid).id, userid.title())
    begin(club, userids="alice bob")
    assert "playing bob (101)" in club.mail("bob", "crosstable cup")[0].text
    assert "private to a group" in club.mail("carol", "crosstable cup")[0].prose


def test_a_game_for_more_is_played_two_handed(club):
    begin(club, game="tsuro")
    assert [len(club.board(number, "tsuro")["players"]) for number in (101, 102, 103)] == [2] * 3


@pytest.mark.parametrize("talk", ["Leave it to me", "Start over if needed", "Enter the big dragon"])
def test_talk_that_only_has_the_form_of_a_command_is_passed_on(game, talk):
    mails = game.reply(game.newest("alice"), f"a7\n\n{talk}")
    assert [talk in mail.text for mail in mails if "bob" in mail.to] == [True]


@pytest.mark.parametrize(
    "line",
    [
        "join cup alice secret1",
        "join alice secret1 cup",
        "join alice secret1",
        "jion cup alice secret1",
        "leave spring cup alice secret1",
        "climb cup alice secret1",
    ],
)
def test_a_password_in_a_reply_never_reaches_the_opponent(game, line):
    game.do(f"{OPEN} cup")
    mails = game.reply(game.newest("alice"), f"a7\n\n{line}")
    assert mails
    assert not any("secret1" in mail.text for mail in mails)
