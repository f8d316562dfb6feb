"""A set of replies that was written after the reader, in other words than its own tests."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from pbem.language import phrases
from pbem.language.move_words import bare_words
from pbem.mail.inbound import written_moves
from pbem.mail.inbound.own_text import NOT_READ

REPLIES = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))


def faults(boards, text, means=None, banner="", history="", secret=(), done="", **board):
    """And whether its move was played at once."""
    body = "\n\n".join(filter(None, [f"{banner}\n{text}".strip(), history]))
    first = last = boards.reply(body, quoting=not history, **board)
    if means and not first.played:
        last = boards.after_any_question(first, f"{banner}\nyes")
    mails = [*first.mails, *last.mails]
    told = " ".join(mail.prose for mail in mails).lower()
    found = []
    if [move.lower() for move in last.played] not in ([], [means]):
        found.append("wrong move")
    if not means and boards.club.board(boards.number)["status"] != "active":
        found.append("wrong move")
    if means and not last.played:
        found.append("lost move")
    if any(word.lower() in (first.comment + last.comment).lower() for word in secret):
        found.append("secret shown")
    lines = [line.lower() for line in text.splitlines() if not is_business(line, means, done)]
    is_told = all(" ".join(line.split()) in told for line in lines) or NOT_READ.lower() in told
    if not (is_told and done.lower() in told):
        found.append("line dropped")
    return found, bool(first.played)


def is_business(line, means, done):
    """A line with the move or the command, whose result is checked instead."""
    return bool(done or (means and means in bare_words(line)))


def test_no_wrong_move_no_secret_no_dropped_line_and_few_questions(boards):
    counts = Counter()
    for kind, replies in REPLIES.items():
        for reply in replies:
            found, is_at_once = faults(boards, **reply)
            counts.update([kind, *found])
            counts["at once"] += kind == "clear" and is_at_once
            if found or (kind == "clear" and not is_at_once):
                print(found or "asked", reply)
    print(counts)
    assert counts["clear"] + counts["doubtful"] + counts["other"] == 150
    assert set(counts) == {"clear", "doubtful", "other", "at once"}
    assert counts["at once"] >= 0.8 * counts["clear"]


@pytest.fixture
def _no_known_words(monkeypatch):
    """But for yes and no, with which a question is answered."""

    def forget_patterns():
        for module in (phrases, written_moves):
            for function in vars(module).values():
                getattr(function, "cache_clear", lambda: None)()

    answers = {kind: phrases.phrases(kind) for kind in ("yes", "no")}
    unheard_of = {"frame": ["zqzq X", "X zqzq"]}
    known = answers | unheard_of
    monkeypatch.setattr(phrases, "phrases", lambda kind: known.get(kind, ["zqzq"]))
    forget_patterns()
    yield
    forget_patterns()


@pytest.mark.usefixtures("_no_known_words")
def test_without_the_phrases_no_secret_is_shown_and_only_a_story_is_misread(boards):
    assert boards.reply("Je joue b10").question
    found = {r["text"]: faults(boards, **r)[0] for replies in REPLIES.values() for r in replies}
    assert [text for text in found if "secret shown" in found[text]] == []
    # No shape tells this from "Sorry for the delay. a6. Have a good week!", which is played.
    story = "Guess what I nearly played. a6. Glad I looked again!"
    assert [text for text in found if "wrong move" in found[text]] == [story]
