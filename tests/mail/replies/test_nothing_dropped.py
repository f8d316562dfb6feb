"""Each line of the writer's text is done, passed on, held and shown, or refused with a reason."""

import random

from pbem.dispatch.comments import PLANS_UNSET
from pbem.mail.inbound.own_text import NOT_READ


def test_a_command_or_a_move_is_never_a_signature(boards):
    for line, sign in [
        ("queue a2", "a2 is queued"),
        ("if a1 then a2", "a1 a2 is set"),
        ("propose", "offers a draw"),
        ("plans", "Your plans on"),
        ("Alice\nqueue a2", "a2 is queued"),
    ]:
        for _ in range(4):
            outcome = boards.reply(f"b4\n{line}", before="")
            assert (outcome.played, sign in outcome.text_to("alice")) == (["b4"], True), line


def test_nor_is_one_under_a_footer(boards):
    for footer, line, sign in [
        ("Sent from my phone", "queue a2", "a2 is queued"),
        ("--", "if a1 then a2", "a1 a2 is set"),
        ("-- \nAlice Example\nRoom A3", "Propose", "offers a draw"),
        ("Von meinem iPhone gesendet\n", "plans", "Your plans on"),
        ("Envoyé de mon iPad", "note go left", "go left"),
        ("note: go left\nОтправлено с iPad", "queue a2", "a2 is queued"),
    ]:
        outcome = boards.reply(f"b4\n{footer}\n{line}", before="")
        assert (outcome.played, outcome.comment) == (["b4"], ""), footer
        assert sign in outcome.text_to("alice"), footer
    for text in ("Sent from my iPhone\n\nb10", "-- \nb10", "Hej!\nSkickat från min iPhone\nb10"):
        assert boards.reply(text).played == ["b10"], text
    boards.start()
    body = f"Sent from my phone\ntrilbert move {boards.number} alice secret1 b10"
    assert boards.outcome(boards.club.mail("alice", "", body)).played == ["b10"]


def test_a_room_or_a_link_in_a_signature_is_not_acted_on(boards):
    outcome = boards.reply("b10\n--\nDr Jones\nA3\nUnsubscribe\nHelp")
    assert (outcome.played, outcome.comment, len(outcome.mails)) == (["b10"], "", 2)
    outcome = boards.reply("Nice game\n--\nDr Jones\nA3")
    assert (outcome.played, outcome.mails) == ([], [outcome.question])


def test_a_line_for_the_overview_is_never_a_signature(boards):
    for footer in ("", "", "", "Sent from my phone\n", "--\nAlice\n221 Baker Street\n"):
        boards.start()
        [overview] = boards.club.mail("alice", "all games alice")
        outcome = boards.answer(overview, f"digest on\n{footer}{boards.number} b10\ncopies on")
        told = outcome.text_to("alice")
        assert (outcome.played, "failed" in told) == (["b10"], False), footer
        assert "Command 3: done" in told, footer


def test_propose_beside_a_move_plays_and_offers_in_one_mail(boards):
    for text in ("b10\npropose", "b10 propose", "Propose\nb10", "b10, propose.", "B10 + propose"):
        outcome = boards.reply(text)
        [to_bob] = outcome.to("bob")
        assert (outcome.played, outcome.comment) == (["b10"], ""), text
        boards.club.reply(to_bob, "accept")
        assert boards.club.board(boards.number)["status"] == "finished", text


def test_talk_of_a_draw_beside_a_move_is_asked_about(boards):
    for text in (
        "b10, draw?",
        "b10 (=)",
        "b10\nI offer a draw",
        "b10. Remis?",
        "b10\nJe propose la nulle",
        "b10 ¿tablas?",
        "b10\nПредлагаю ничью",
        "b10 ½-½?",
        "I think b10, and shall we call it a draw",
        "Gioco b10, patta?",
    ):
        outcome = boards.reply(text)
        if not outcome.played:
            outcome = boards.after_any_question(outcome)
        assert (outcome.played, boards.offers()) == (["b10"], []), text
        assert "Did you mean to offer a draw?" in outcome.question.prose, text
        boards.answer(outcome.question, "yes")
        assert boards.offers() == [("draw",)], text


def test_any_short_command_beside_a_move_is_done(boards):
    for text, sign in [
        ("b10\nplans", "Your plans on"),
        ("b10 queue a2", "a2 is queued"),
        ("b10, if a1 then a2", "a1 a2 is set"),
        ("standings\nb10", "Standings at Trilbert"),
        ("b10\nrules", "Trilbert, for 2 players"),
        ("b10; set copies on", "copies on"),
        ("b10\npreview a1", "This is a preview"),
        ("b10\ntalk", "Nothing has been said"),
        ("b10 vacation 2", "are stopped until"),
        ("b10\nvacation off", "vacation"),
        ("b10\nmoretime 3 days please", "3 days"),
        ("b10\nmoretime 36h, danke", "bob"),
        ("b10\nqueue a2, s'il te plaît", "a2 is queued"),
        ("b10\nset copies on, thank you!", "copies on"),
    ]:
        outcome = boards.reply(text)
        assert (outcome.played, outcome.comment) == (["b10"], ""), text
        assert sign in outcome.text_to("alice"), text


def test_an_act_that_goes_against_the_move_is_asked_about(boards):
    mail = boards.start()
    for text in ("b10\nresign", "b10 resign", "b10\nundo", "b10, takeback", "b10\nI resign"):
        outcome = boards.answer(mail, text)
        assert (outcome.played, outcome.mails) == ([], [outcome.question]), text


def test_text_that_nothing_takes_is_refused_with_the_reason(boards):
    mail = boards.start()
    [answer] = boards.answer(mail, "preview b10\nI wonder if this wins").mails
    assert "preview takes no text" in answer.prose
    outcome = boards.answer(mail, "b10\n---\nGood luck")
    assert (outcome.comment, NOT_READ in outcome.text_to("alice")) == ("", True)


# Each line, and what shows that it was not lost. A remark is known by its own number.
LINES = [
    ("Greetings from room {}", "room {}"),
    ("Schöne Grüße, Nummer {}.", "Nummer {}"),
    ("Заметка: план {}", "план {}"),
    ("(secret) idea {}", "idea {}"),
    ("dann b5 im Fall {}", "Fall {}"),
    ("PS: parcel {}", "parcel {}"),
    ("note: thought {}", "thought {}"),
    ("queue a2", "a2"),
    ("if a1 then b3", "b3"),
    ("propose", "propose"),
    ("standings", "standings"),
    ("trilbert resign 999 alice secret9", "command"),
    ("", ""),
]
OPENINGS = ["b10", "I play b10.", "b10?", "Hello there", "chat Hello", "show", "b99", "takeback"]
REFUSALS = ("Nothing has changed", "takes no text", NOT_READ)


def test_every_line_is_accounted_for(boards):
    chance = random.Random(26)
    for number in range(1000, 1060):
        chosen = chance.sample(LINES, chance.randint(1, 4))
        lines = [line.format(number) for line, _ in chosen]
        lines.insert(chance.choice([0, 0, 0, 1]), chance.choice(OPENINGS))
        first = boards.reply("\n".join(lines))
        last = boards.after_any_question(first)
        told = " ".join(mail.prose for mail in (*first.mails, *last.mails))
        told = told.replace("offers a draw", "propose").replace("offer a draw", "propose")
        told = told.replace(PLANS_UNSET, "a2 b3") + boards.note()
        lost = [sign for _, sign in chosen if sign.format(number).lower() not in told.lower()]
        assert not lost or any(refusal in told for refusal in REFUSALS), (lines, lost)
        secrets = ["план", "idea", "thought", "secret9", "queue", "then b3"]
        if last.played != ["b5"]:  # which the writer was asked about, and said yes to
            secrets.append("Fall")
        assert not [word for word in secrets if word in first.comment + last.comment], lines
