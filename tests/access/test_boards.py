"""Watchers, copies of positions, and challenges that may be forged."""

from datetime import timedelta

from pbem.service.tick import tick
from pbem.workers.tournaments import advance
from tests.groups.test_privacy import on_the_web


def test_a_watcher_gets_positions_and_no_talk(game):
    game.shell("trilbert chat 101 bob secret2", "before")
    game.do("trilbert subscribe 101 carol secret3")
    game.shell("trilbert move 101 alice secret1 a7", "during")
    game.shell("trilbert chat 101 bob secret2", "during")
    [mail] = [mail for mail in game.new_mail() if "carol" in mail.to]
    assert mail.subject == "Trilbert Board 101 bob"
    assert "during" not in mail.text
    assert game.refusal("trilbert talk 101 carol secret3") == "not_your_board"
    assert game.refusal("trilbert chat 101 carol secret3", "Hello") == "not_your_board"


def test_a_contest_board_cannot_be_copied(club):
    club.do("tantrixpuzzle tournament alice secret1 race", "join race alice secret1")
    club.do("join race bob secret2", "start race alice secret1")
    advance(club.home)
    for userid in ("alice", "bob"):
        line = f"tantrixpuzzle challenge {userid} -from=101"
        assert club.refusal(line) == "private_board"
        assert on_the_web(club, userid, line)["error"]["code"] == "private_board"
        assert "Board 101 is" in club.mail(userid, line)[0].prose
    assert club.home.store.boards.numbers() == [101, 102]


def test_a_copy_of_a_hidden_board_is_as_hidden(club, pupils):
    club.do("brick challenge bob otter", "brick move 101 bob secret2 a1+w")
    line = "brick challenge bob carol -from=101"
    assert on_the_web(club, "bob", line)["error"]["code"] == "private_board"
    assert on_the_web(club, "otter", "brick challenge otter heron -from=101")["ok"]


def test_no_robot_looks_at_a_position_from_a_live_game(club):
    club.do("trax challenge alice bob")
    club.play("@0/ b1+ a2+", game="trax")
    assert club.refusal("trax challenge bob robot -from=101#3") == "still_playing"
    club.do("trax challenge bob carol -from=101#3", "trax resign 102 carol secret3")
    assert club.refusal("trax review 102") == "still_playing"
    assert club.refusal("trax challenge bob robot-hard -from=102") == "still_playing"

    club.do("trax resign 101 alice secret1", "trax challenge robot-easy bob -from=102#3")
    assert club.do("trax hint 103 bob secret2")["data"]["move"]


def test_an_unproven_challenge_carries_no_words(club):
    mails = {m.to[:3]: m for m in club.mail("alice", "kites challenge alice bob", "You smell")}
    assert "You smell" not in mails["bob"].text
    assert "To send it, reply" in mails["ali"].prose
    assert b"You smell" not in club.everything_stored()

    club.configure(organisers=("carol",))
    for mail in club.mail("carol", "kites challenge alice bob", "You smell"):
        assert "You smell" not in mail.text

    proven = club.reply(mails["ali"], "Good luck", subject="kites challenge alice bob")
    assert any("Good luck" in mail.text for mail in proven if "bob" in mail.to)


def test_an_unproven_challenge_lifts_no_block(club):
    club.do("block alice secret1 bob")
    [mail] = club.mail("alice", "kites challenge alice bob")
    assert "not taking that challenge" in mail.prose
    assert on_the_web(club, "alice", "kites challenge alice bob")["ok"]


def test_an_unproven_challenge_costs_its_supposed_sender_nothing(clock, club):
    club.do("set alice secret1 autovacation on", "trax limit alice secret1 1")
    club.do("trax challenge bob carol")
    club.play("@0/ b1+", game="trax")
    club.mail("alice", "trax challenge alice bob -from=101 -forfeittime=1")
    assert on_the_web(club, "carol", "trax challenge carol alice")["ok"]  # her limit is not filled
    for _ in range(8):
        clock.tick(timedelta(hours=6))
        tick(club.home)
        club.new_mail()
    assert club.board(102, "trax")["status"] == "cancelled"
    assert club.do("vacation alice secret1")["data"]["days_left"] == 30


def test_a_forger_cannot_use_up_the_first_try_of_the_day(club):
    club.mail("alice", "knotris challenge alice -daily")
    club.do("knotris resign 101 alice secret1")
    assert "for practice" not in club.do("knotris challenge alice -daily")["text"]
