"""Every mail to a player can be answered, with no userid or password."""

import re

import pytest

from pbem.club.digests import keyed_digest
from pbem.service.tick import tick


@pytest.fixture
def three(game):
    game.do("trilbert challenge alice carol", "trax challenge alice bob")
    game.do("set alice secret1 digest on")
    return game


def overview(club):
    [mail] = club.mail("alice", "all games alice")
    return mail


def to_alice(mails):
    return [mail for mail in mails if "alice" in mail.to]


def test_a_move_on_the_overview(boards):
    for shape in (
        "{} b10",
        "#{} B10",
        "{}: b10",
        "Board {}: b10.",
        "trilbert {} b10",
        "Hallo,\n\n{} b10\n\nGruß, Alice",
        "{} - b10",
        "move {} b10",
        "{} je joue b10",
        "{}　ｂ１０",
    ):
        boards.start()
        outcome = boards.answer(overview(boards.club), shape.format(boards.number))
        assert (outcome.played, len(outcome.to("alice"))) == (["b10"], 1), shape
        assert outcome.comment == "", shape


def test_several_lines_get_one_answer(three):
    mails = three.reply(overview(three), "101 b4\n102 b99\n103 @0/\ndigest off\nThanks")
    [answer] = to_alice(mails)
    assert (three.board()["moves"], three.board(103, "trax")["moves"]) == (["b4"], ["@0/"])
    assert "Line 2 failed" in answer.prose
    assert "digest off" in answer.prose
    assert "not passed on" in answer.prose
    assert len(mails) == 3
    three.reply(answer, "102 b4")
    assert three.board(102)["moves"] == ["b4"]


def test_a_move_on_a_board_that_has_changed_is_refused(three):
    old = overview(three)
    three.play("a1 a1")
    three.do("trilbert challenge alice bob")
    for number in (101, 104):
        assert "has changed since" in three.reply(old, f"{number} b4")[0].prose
    assert (three.board()["moves"], three.board(104)["moves"]) == (["a1", "a1"], [])


def test_what_is_not_plainly_a_move_is_not_played(three):
    for text in ("101 b4?", "101 b4 or a3", "b4", "101", "101 not b4", "101 b4\n101 a3"):
        mails = three.reply(overview(three), text)
        assert (three.board()["moves"], len(to_alice(mails)), len(mails)) == ([], 1, 1), text


def test_next_brings_the_waiting_boards_in_one_mail(three):
    [mail] = three.reply(overview(three), "Next")
    assert re.findall(r"BOARD (\d+)", mail.text) == ["101", "102", "103"]
    [answer] = to_alice(three.reply(mail, "101 b4\nnext, please"))
    assert three.board()["moves"] == ["b4"]
    assert re.findall(r"BOARD (\d+)", answer.text) == ["102", "103"]
    three.play("a1", 102)
    assert "has changed since" in three.reply(mail, "102 b4")[0].prose


def test_next_for_one_board_is_that_boards_own_mail(game):
    [mail] = game.reply(overview(game), "next")
    game.reply(mail, "b4")
    assert "No board is waiting" in game.reply(mail, "next")[0].prose


def test_the_digest_can_be_answered(clock, three):
    clock.tick(24 * 3600)
    tick(three.home)
    digest = three.newest("alice")
    assert "games of alice" in digest.subject
    three.reply(digest, "101 b4\ndigest off")
    assert three.board()["moves"] == ["b4"]
    assert "digest off" in " ".join(three.do("set alice secret1")["text"].split())


def test_a_token_is_good_only_from_its_player_and_until_the_password_changes(three):
    mail = overview(three)
    three.reply(mail, "101 b4", sender="bob")
    three.do("change password alice secret1 secret9")
    three.reply(mail, "101 b4")
    assert three.board()["moves"] == []


def test_another_players_overview_moves_only_for_its_reader(three):
    [mail] = three.mail("carol", "all games alice")
    three.reply(mail, "101 b4")
    assert three.board()["moves"] == []


@pytest.mark.parametrize("text", ["signoff", "change password secret9", "change address a@b.org"])
def test_the_account_still_needs_its_password(three, text):
    before = three.game_tables()
    assert "PASSWORD" in three.reply(overview(three), text)[0].text
    assert three.game_tables() == before


def test_a_yes_plays_the_first_move_of_a_preview(boards):
    for yes in (
        "yes",
        "play it",
        "confirm",
        "Ja",
        "Oui !",
        "да",
        "OK, thanks",
        "Sì",
        "Do it",
        "👍",
    ):
        [preview] = boards.reply("preview b10 a1").mails
        assert "To play b10, reply yes" in preview.prose
        outcome = boards.answer(preview, yes)
        assert (outcome.played, outcome.comment) == (["b10"], ""), yes


def test_a_yes_to_any_other_preview_plays_nothing_and_is_not_chat(boards):
    club, mail = boards.club, boards.start()
    [old] = club.reply(mail, "preview b10")
    [earlier] = club.mail("alice", "trilbert preview 101#0 b4")
    [wrong] = club.reply(mail, "preview b99")
    [theirs] = club.reply(club.newest("bob"), "preview b10")
    for preview in (earlier, wrong, theirs):
        assert "reply yes" not in preview.prose
        assert [answer.to for answer in club.reply(preview, "yes")] == [preview.to]
    assert [answer.to for answer in club.reply(old, "no")] == [old.to]
    club.play("a1 a1")
    assert boards.answer(old, "yes").played == ["a1", "a1"]


def test_a_seek_is_taken_up_by_its_number(club):
    club.configure(rate_limits=False)
    shapes = ["{}", "takeup {}", "#{}", "{}.", "Takeup {}", "Hi,\n{}", "{} please", "{}, danke"]
    for number, shape in enumerate([*shapes, "take up {}", "{}\n\nCheers, Alice"], 1):
        club.do("trax seek bob secret2")
        club.reply(club.mail("alice", "seeks")[0], shape.format(number))
        assert club.board(100 + number, "trax")["players"] == ["bob", "alice"], shape


def test_text_that_a_new_boards_mail_does_not_carry_is_refused_in_a_mail_of_its_own(club):
    club.do("trax seek bob secret2")
    mails = club.mail("alice", "takeup alice secret1 1", "Go easy on me")
    told = [mail.to for mail in mails if "was not passed on" in mail.prose]
    assert told == ["alice@example.org"]
    assert not any("Go easy" in mail.text for mail in mails)


def test_a_tournaments_mail(club):
    club.do("trax tournament bob secret2 cup")
    [table] = club.mail("alice", "crosstable cup")
    [joined] = club.reply(table, "Join")
    [table] = club.reply(joined, "crosstable")
    assert "alice" in table.text
    club.reply(table, "leave")
    assert "alice" not in club.do("crosstable cup")["text"]
    club.reply(club.mail("alice", "tournaments")[0], "join cup")
    assert "alice" in club.do("crosstable cup")["text"]


def test_one_word_that_is_a_command_or_a_topic_is_never_chat(boards):
    mail = boards.start()
    for word, sign in [
        ("rules", "Trilbert, for 2 players"),
        ("Rules?", "Trilbert, for 2 players"),
        ("HELP", "Trilbert, for 2 players"),
        ("clocks", "CLOCKS"),
        ("tutorial", "YOUR FIRST GAME"),
        ("trax", "Trax, for 2 players"),
        ("players", "robot-easy"),
        ("signoff", "signoff USERID PASSWORD"),
        ("challenge", "challenge [OPTIONS]"),
        ("queue", "trilbert queue BOARD"),
        ("commands", "GAME move BOARD"),
        ("next", "Summary of Trilbert Board"),
        ("all games", "Waiting for alice"),
        ("All games next.", "Waiting for alice"),
        ("my games", "Waiting for alice"),
        ("profile", "Profile of alice"),
    ]:
        [answer] = boards.answer(mail, word).mails
        assert (answer.to, sign in answer.text) == ("alice@example.org", True), word


def test_a_boards_number_is_enough_at_any_door(three):
    assert three.do("show 103")["board"]["game"] == "trax"
    three.do("move 101 alice secret1 b4", "preview 103 @0/", "export 101", "show 101#0")
    three.mail("bob", "move #101 bob secret2 a1")
    three.mail("alice", "", "move 101\nalice secret1 a1\nGood luck")
    assert three.board()["moves"] == ["b4", "a1", "a1"]
    assert "| Good luck" in three.newest("bob").text
    assert three.mail("dora", "show 101")[0].subject.startswith("Trilbert Board 101")
    assert three.do("showas alice secret1 103")["board"]["number"] == 103
    assert three.shell("multiple", "resign 102 alice secret1")["ok"]
    assert three.refusal("show 999") == "unknown_board"


def test_a_board_token_of_an_earlier_release_still_moves(game):
    store, claim = game.home.store, "b1-101-0-0-0"
    epoch = f"{store.players.get(1).token_epoch} {store.boards.fingerprint(101, 0)}"
    token = f"{claim}-{keyed_digest(store, 'token', claim, epoch, letters=16)}"
    game.mail("alice", "Re: New Trilbert Board 101 alice", "b4", To=f"pbem+{token}@localhost")
    assert game.board()["moves"] == ["b4"]


def test_the_answer_to_a_signup_can_be_answered_too(empty_club):
    [welcome] = empty_club.mail("dora", "signup dora secret4")
    assert empty_club.reply(welcome, "play trax")[0].subject == "New Trax Board 101 dora"


def test_moretime_and_decline_are_replies(game):
    game.reply(game.newest("bob"), "moretime 2")
    assert "2 days" in game.newest("alice").prose
    mails = game.reply(game.newest("alice"), "b4\nmoretime 3")
    assert (game.board()["moves"], any("3 days" in mail.prose for mail in mails)) == (["b4"], True)
    [question] = game.reply(game.newest("bob"), "a1\ndecline")
    game.reply(question, "decline")
    assert game.board()["status"] == "cancelled"


def test_a_boards_mail_takes_the_servers_commands_too(game):
    game.do("trax tournament bob secret2 cup")
    mail = game.newest("alice")
    assert "has joined" in game.reply(mail, "join cup")[0].prose
    assert "digest on" in game.reply(mail, "digest on")[0].prose
    assert "| Leave early" in game.reply(mail, "Leave early")[1].text


@pytest.mark.parametrize("line", ["moretime 45", "Moretime three days", "moretime 2 weeks\nBye"])
def test_a_gift_that_cannot_be_read_is_refused_and_not_passed_on(game, line):
    [refusal] = game.reply(game.newest("bob"), line)
    assert (refusal.to, "Give a number of days" in refusal.prose) == ("bob@example.org", True)
