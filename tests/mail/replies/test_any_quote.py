"""However a real board mail is quoted, no other move is played and none of it is passed on."""

import email
import email.policy
import html
import os
import random
import re
import textwrap

import pytest

from pbem.games.registry import all_games
from tests.harness import PASSWORDS, reply_headers, write

TRIES = int(os.environ.get("QUOTE_TRIES", "25"))
MARKS = ["", "", "", "> ", ">", ">> ", "| ", ": ", "# ", "    ", "\t", "    pbem> "]
ATTRIBUTIONS = [
    "",
    "On Fri, 25 Dec 2026 at 10:02, pbem <pbem@localhost> wrote:",
    "pbem <pbem@localhost> 於 2026年12月25日 週五 上午10:02 寫道",
    "Ysgrifennodd pbem ar Dydd Gwener:",
    "Yzzyx plugh:",
    "-----Alkuperäinen viesti-----\nLähettäjä: pbem\nLähetetty: perjantai\nAihe: Board",
    "Ar 25.12.2026 10:02, scríobh an freastalaí <\npbem@localhost>",
]
TALK = [
    "Lovely weather here.",
    "Sorry for the delay!",
    "How is the garden?",
    "Greetings all round.",
]


def quoted(chance, text):
    lines = text.splitlines()
    if chance.random() < 0.5:
        start = chance.randrange(len(lines))
        lines = lines[start : chance.randrange(start, len(lines)) + 1]
    mark, width = chance.choice(MARKS), chance.randint(30, 100)
    how = chance.choice(["as it is", "each line", "paragraphs", "after marking", "spaces", "glued"])
    if how == "each line":
        lines = [part for line in lines for part in textwrap.wrap(line, width) or [""]]
    elif how == "paragraphs":
        paragraphs = "\n".join(lines).split("\n\n")
        lines = "\n\n".join(textwrap.fill(each, width) for each in paragraphs).splitlines()
    elif how in ("spaces", "glued"):
        lines = [(" " if how == "spaces" else "").join(lines)]
    lines = [mark + line for line in lines]
    if how == "after marking":
        lines = [part for line in lines for part in textwrap.wrap(line, width) or [""]]
    attribution = (
        chance.choice(ATTRIBUTIONS)
        if re.search(r"\w.*\w", "".join(lines).replace(mark, ""))
        else ""
    )
    return (
        attribution
        + chance.choice(["\n", "\n\n", " "] if attribution and not mark else ["\n"])
        + "\n".join(lines)
    )


def reply_to(chance, mail, own):
    message = email.message_from_bytes(
        write(mail.to, f"Re: {mail.subject}", **reply_headers(mail)), policy=email.policy.default
    )
    quote, is_above = quoted(chance, mail.text), chance.random() < 0.8
    text = f"{own}\n\n{quote}" if is_above else f"{quote}\n\n{own}"
    kind = chance.choice(["plain", "plain", "html lines", "our html"])
    if kind == "html lines":
        text = "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.split("\n"))
    elif kind == "our html" and (ours := mail.parts("text/html")):
        box = chance.choice(["blockquote", "div"])
        text = html.escape(own).replace("\n", "<br>") + f"<br><{box}>{ours[0]}</{box}>"
    else:
        kind = "plain"
    message.set_content(text, "plain" if kind == "plain" else "html")
    return message.as_bytes(), text


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_any_quote(club, game):
    club.configure(rate_limits=False, limits={"idle_mails": 10_000})
    chance, name, board, played = random.Random(game.name), game.name, None, 0
    seats = "alice bob carol".split()[: min(game.players[-1], 3)]
    mails = []
    for _ in range(TRIES):
        if not board or not board["to_move"] or len(board["moves"]) > 12:
            board = club.do(f"{name} challenge {' '.join(seats)}")["board"]
        number, mover = board["number"], board["to_move"]
        legal = club.do(f"{name} showas {mover} {PASSWORDS[mover]} {number}")["board"][
            "legal_moves"
        ]
        move = chance.choice([None, chance.choice(legal), chance.choice(legal)])
        talk = chance.sample(TALK, chance.randint(0, 2))
        shown = [m for m in [*mails, *club.new_mail()] if mover in m.to and "Summary" in m.text]
        [*_, mail] = shown or club.mail(mover, f"{name} showas {mover} {PASSWORDS[mover]} {number}")
        raw, text = reply_to(chance, mail, "\n\n".join(filter(None, [move, *talk])))

        mails = club.receive(raw)
        if mails[0].subject.endswith("Question"):
            assert [answer.to for answer in mails] == [mail.to], text
            mails = club.reply(mails[0], "yes")

        before, board = board["moves"], club.board(number, name)
        new = board["moves"][len(before) :]
        is_hidden_exchange = move and move.startswith("x") and name == "kaliko"
        assert new in ([], [move]) or is_hidden_exchange, text
        played += len(new)
        for other in (other for other in mails if other.to != mail.to):
            comment = other.text.partition(f"{mover} says:\n")[2].partition("\n\n")[0]
            assert set(re.findall(r"(?m)^  \| (.+)", comment)) <= set(talk), text
    assert played > TRIES / 3
