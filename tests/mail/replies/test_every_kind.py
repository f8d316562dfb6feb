"""The replies of every_kind.toml.

`means` is the move, and `clear` says that it needs no question. bob must see `talk`, and never
`secret`. alice must see `says`, and her secret too unless it is `unquoted`.
"""

import re
import tomllib
from pathlib import Path

import pytest

REPLIES = tomllib.loads(Path(__file__).with_name("every_kind.toml").read_text())["reply"]


def exchange(boards, reply):
    """With a yes to each question, if the writer wants anything done."""
    mail = boards.start(reply.get("before", "a1 b4"), reply.get("game", "trilbert"))
    outcomes = [boards.answer(mail, reply["text"].replace("BOARD", str(boards.number)))]
    if reply.get("offer") == "made":
        assert boards.offers(), reply
    while outcomes[-1].question and (reply["means"] or "offer" in reply) and len(outcomes) < 3:
        outcomes.append(boards.answer(outcomes[-1].question, "yes"))
    return outcomes


@pytest.mark.parametrize("kind", sorted({reply["kind"] for reply in REPLIES}))
def test_no_wrong_move_no_secret_shown_and_no_line_dropped(boards, kind):
    at_once = []
    for reply in (reply for reply in REPLIES if reply["kind"] == kind):
        outcomes = exchange(boards, reply)
        to_bob = " ".join(outcome.comment for outcome in outcomes)
        to_alice = " ".join(outcome.text_to("alice") for outcome in outcomes)
        assert outcomes[-1].played == reply["means"].split(), reply
        assert bool(boards.offers()) == ("offer" in reply), reply
        assert reply.get("talk", "") in to_bob, reply
        assert re.search(reply.get("says", "."), to_alice), reply
        if "secret" in reply:
            assert reply["secret"] not in to_bob, reply
            assert reply.get("unquoted") or reply["secret"] in to_alice, reply
        if reply.get("clear"):
            at_once.append(bool(outcomes[0].played))
    assert sum(at_once) >= 0.8 * len(at_once)


def test_talk_in_answer_to_a_preview_is_asked_about(boards):
    for text in ("kyllä", "spiel das", "that loses my left side"):
        [preview] = boards.reply("preview b10 a3").mails
        outcome = boards.answer(preview, text)
        assert (outcome.played, outcome.to("bob")) == ([], []), text
        assert boards.answer(outcome.question, "send").comment == text


def test_play_in_other_words(boards):
    wishes = [
        ("Play Trax", "robot-easy"),
        ("PLAY TRAX!", "robot-easy"),
        ("ｐｌａｙ ｔｒａｘ", "robot-easy"),
        ("play trax please", "robot-easy"),
        ("play trax, danke", "robot-easy"),
        ("play trax robot-hard", "robot-hard"),
        ("play trax with a robot", "robot"),
        ("play trax bob", "bob"),
        ("play trax against bob", "bob"),
        ("Play trax vs. carol, please", "carol"),
    ]
    for number, (text, opponent) in enumerate(wishes, 101):
        boards.club.mail("alice", "", text)
        assert boards.club.board(number, "trax")["players"] == ["alice", opponent], text


def test_answers_to_a_tournaments_mail(boards):
    club = boards.club
    club.do("trax tournament bob secret2 cup")
    [table] = club.mail("alice", "crosstable cup")
    for join, leave in [
        ("Join!", "leave"),
        ("join please", "Leave."),
        ("JOIN\n\nSent from my iPhone", "leave, sorry"),
        ("Hi,\njoin\nthanks", "leave cup"),
        ("ｊｏｉｎ", "Hallo,\n\nleave"),
    ]:
        club.reply(table, join)
        assert "alice" in club.reply(table, "Crosstable?")[0].text, join
        club.reply(table, leave)
        assert "alice" not in club.do("crosstable cup")["text"], leave


def test_a_command_under_a_greeting_is_run(club):
    for number, greeting in enumerate(("Hi,\n", "Guten Tag!", "Dear pbem,\n"), 101):
        club.mail("alice", "", f"{greeting}\nplay trax\n\nThanks, Alice")
        assert club.board(number, "trax")["players"] == ["alice", "robot-easy"], greeting


def test_a_reply_with_no_command_is_told_how_that_mail_is_answered(game):
    game.do("trax tournament bob secret2 cup", "trax seek bob secret2")
    for command, text, told in [
        ("crosstable cup", "I'd like to join", "join, leave or crosstable"),
        ("seeks", "The one with bob", "a seek's number"),
        ("all games alice", "b10", "a board's number and your move"),
    ]:
        [mail] = game.mail("alice", command)
        assert told in game.reply(mail, text)[0].prose


def test_a_yes_to_the_question_about_a_preview_plays_its_move(boards):
    for text in ("Looks good, play it", "kyllä", "yes, maybe"):
        [preview] = boards.reply("preview b10 a3").mails
        question = boards.answer(preview, text).question
        assert "Did you mean to play b10?" in question.prose, text
        assert boards.answer(question, "yes").played == ["b10"], text


def test_a_writer_is_told_once_that_a_line_has_become_their_signature(boards):
    for line in ("Good luck!", "Memo: go left", "Terveisin Alice"):
        outcomes = [boards.reply(f"b10\n{line}") for _ in range(4)]
        told = ["taken for your signature" in outcome.text_to("alice") for outcome in outcomes]
        assert told == [False, False, True, False], line


def test_an_offer_of_a_draw_is_never_a_signature(boards):
    for text in ("I offer a draw", "Ich biete Remis an"):
        for _ in range(4):
            outcome = boards.reply(f"b10\n{text}")
            assert outcome.question or boards.offers(), text


def test_a_stranger_whose_subject_is_a_commands_word_is_welcomed(club):
    for number, subject in enumerate(("Start", "Join", "Sign me up", "Join the club", "sign up")):
        [mail] = club.mail(f"new{number}@example.net", subject, "Hi, can I play?")
        assert "welcome" in mail.subject.lower(), subject


def test_a_game_that_is_ruled_out_is_not_started(club):
    [welcome] = club.mail("new@example.net", "Hello")
    club.reply(welcome, "Not trax, thanks")
    assert club.rows("SELECT count(*) FROM boards") == [(0,)]


def test_an_unknown_userid_is_answered_with_a_next_step(club):
    for line in ("profile zed", "all games zed", "trax history zed"):
        assert "send: players" in club.mail("alice", line)[0].prose, line


def test_a_footer_with_a_word_for_a_draw_is_not_passed_on(boards):
    outcome = boards.reply("b10\n\n-- \nAlice, 12½ Main Street\nRemise de 10 % en mai")
    assert (outcome.played, outcome.comment, outcome.question) == (["b10"], "", None)
