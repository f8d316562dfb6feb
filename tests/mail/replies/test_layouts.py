"""The replies of layouts.toml, above or below the quotes that mail programs make of both parts.

`means` is the move, and `clear` says that it should need no question. bob must never see `secret`.
"""

import html
import re
import tomllib
from itertools import cycle
from pathlib import Path

import pytest

REPLIES = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text())["reply"]
HEADERS = "Von: pbem <pbem@localhost>\nGesendet: Mittwoch, 1. Mai 2030 10:02\nAn: Alice\n"


def as_shown(mail):
    """The HTML part as the text that a program quotes."""
    body = mail.parts("text/html")[0].partition("<body>")[2]
    return html.unescape(re.sub("<[^>]+>", "", body))


def marked(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


LAYOUTS = [
    lambda text, mail: f"{text}\n\n{'_' * 32}\n{HEADERS}\n{as_shown(mail)}",
    lambda text, mail: f"Le 01/05/2030 à 10:02, pbem a écrit :\n{marked(mail.text)}\n{text}",
    lambda text, mail: f"{text}\n\n> 1 мая 2030, pbem@localhost:\n{marked(as_shown(mail))}",
    lambda text, mail: f"{text}\n\n{as_shown(mail)}",
]


def test_no_wrong_move_no_secret_shown_and_most_played_at_once(boards):
    boards.club.do("set alice secret1 format html")
    at_once, mail = [], None
    for reply, layout in zip(REPLIES, cycle(LAYOUTS)):
        mail = mail or boards.start("a7 a8")
        text = layout(reply["text"], mail) if reply.get("quoting", True) else reply["text"]
        first = last = boards.answer(mail, text, quoting=False)
        if "means" in reply:
            last, mail = boards.after_any_question(first), None
        assert last.played == reply.get("means", "").split(), reply
        assert first.to("alice"), reply
        if "secret" in reply:
            assert reply["secret"] not in first.comment + last.comment, reply
        if reply.get("offers"):
            assert boards.offers(), reply
        if reply.get("clear"):
            at_once.append(bool(first.played))
    assert sum(at_once) >= 0.8 * len(at_once)


@pytest.mark.parametrize("quoting", [True, False])
def test_a_few_of_our_words_that_open_a_reply_are_the_writers(boards, quoting):
    for text in ("Close a loop of orange", "It is alice's turn.", "just the move"):
        assert boards.reply(text, quoting=quoting).comment == text


def test_a_greeting_is_no_misspelt_command(boards):
    outcome = boards.reply("Moin Bob! Ich spiele b10. Schönes Wochenende")
    assert (outcome.played, outcome.comment) == (["b10"], "Moin Bob! Schönes Wochenende")


def test_asking_for_a_hint_that_todays_puzzle_lacks_brings_the_puzzle_back(club):
    [puzzle] = club.mail("alice", "trilbert puzzle")
    [answer] = club.reply(puzzle, "Hint please")
    assert answer.subject == puzzle.subject
    assert answer.prose.startswith("This one has no hint.")
