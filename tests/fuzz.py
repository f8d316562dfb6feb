"""Coverage-guided fuzzing: python -m tests.fuzz commands|mail SECONDS"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pbem", "email", "html"]):
    from pbem.api import replies_to
    from pbem.club.actors import Sender
    from pbem.club.home import Home
    from pbem.club.model.position import practice_board
    from pbem.club.reply_tokens import Purpose, ReplyToken
    from pbem.commands import TABLE
    from pbem.commands.preview import play_out, seat_names
    from pbem.dispatch.comments import screen
    from pbem.errors import Refusal
    from pbem.games.registry import all_games
    from pbem.language.display_names import userids_for
    from pbem.language.parser import parse
    from pbem.language.records import records_in
    from pbem.language.table import Command
    from pbem.language.words import split
    from pbem.mail.inbound.intent import read_intent
    from pbem.mail.inbound.message import Envelope, read_mail

    GAMES = all_games()

from tests.mail.test_shapes import SHAPES, multipart, raw

GAMES_REPLIED_TO = ("trilbert", "trax", "tsuro", "kaliko")
TOKENS = [
    None,
    *(ReplyToken(Purpose.BOARD, "1", 101 + n) for n in range(len(GAMES_REPLIED_TO))),
    ReplyToken(Purpose.BOARD, "1", 101, question=1),
    ReplyToken(Purpose.BOARD, "1", 101, ahead=1),
    *(ReplyToken(purpose, "1") for purpose in (Purpose.PLAYER, Purpose.INVITE, Purpose.WELCOME)),
]


def commands(club, data):
    with suppress(Refusal):
        command = parse(split(data.decode(errors="surrogateescape")), TABLE)
        if command.form.name == "preview":
            names = seat_names(command.game.players[0])
            board = practice_board(command.game, names, command.options, "help")
            play_out(board, command.values["MOVE[#N]"])


def mail(club, data):
    """Most mails are read as replies, with a token that is chosen by their length."""
    incoming = read_mail(data, Envelope(), club.settings)
    sender = Sender("alice@example.org", token=TOKENS[len(data) % len(TOKENS)])
    club, alice = club._replace(actor=sender), club.store.players.get(1)
    next(userids_for(incoming.name, sender.address))
    for line in read_intent(club, incoming).commands[:3]:
        if isinstance(line.what, Command):
            screen(club, TABLE, line.what, line.body, alice, lambda *_: False).text.encode()
    with suppress(Refusal):
        game = GAMES[len(data) % len(GAMES)]
        for read in records_in(game, incoming.body):
            read()


def command_seeds():
    yield from (form.example for game in GAMES for form in TABLE.game_forms(game))
    yield from (form.example for form in TABLE.server_forms())
    for game in GAMES:
        for paragraph in game.help_page().split("\n\n"):
            if paragraph.startswith("@diagram"):
                yield paragraph.replace("@diagram", f"{game.name} preview new")


def mail_seeds():
    yield from SHAPES.values()
    quote = '<div class="gmail_quote">On 1 Jan, pbem wrote:<blockquote>b2</blockquote></div>'
    yield raw("Content-Type: text/html", f"<html><body><p>a7 &amp; hi<br></p>{quote}</body></html>")
    yield raw("Content-Type: text/plain; charset*0*=us-ascii'en'utf; charset*1=-8")
    yield raw("Date: Tue, 1 Jan 2030 12:00:00 +0100\r\nPrecedence: bulk\r\nReturn-Path: <>")
    yield raw("To: pbem+abc@localhost\r\nIn-Reply-To: <a.b@c>\r\nReferences: <a@b> <a.b@c>", "a7")
    yield raw("Subject: Re: Trilbert Board 101 alice", "secret1 a7\nGood luck")
    for text in (
        "I'll try b4, ok?\nif a8 then b1\nnote: b7",
        "yes",
        "Sorry. Je joue b4, merci\npropose\n(privé) メモ：a3→b5\nPS: x",
        "-----\nUwaga!\n-----\nb4 (=)\n1.5.2030 a@b.org\nold",
        "101 b4\n#102: @0/\nnext\ndigest off\ntrax please",
        "Was ist mit\n\nb4\nwäre schlecht\nOops, a3\n--\nqueue a2, bitte\nA3",
        "note: links.\nb4\n(nur für mich, sonst niemanden) x\nSent from my phone\n101 b4",
        "vacation 7 from 1 May",
        "1. @0/ ; a",
    ):
        for padding in range(len(TOKENS)):
            quote = "> Summary of Trilbert Board 101" + " " * padding
            yield raw("Subject: Re: Trilbert Board 101 alice", f"{text}\n\n{quote}")
    yield multipart("report", "Content-Type: message/delivery-status\r\n\r\nStatus: 5.1.1")


def main(name, seconds):
    target = {"commands": commands, "mail": mail}[name]
    seeds = mail_seeds() if name == "mail" else map(str.encode, set(command_seeds()))
    folder = Path(tempfile.mkdtemp(prefix="pbem-fuzz-"))
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_bytes(seed)
    home = Home(folder / "home")
    lines = ["signup alice secret1 alice@example.org", "signup bob secret2"]
    lines += [f"{game} challenge alice bob" for game in GAMES_REPLIED_TO]
    assert not any(reply.error for reply in replies_to(home, ["multiple"], "\n".join(lines)))
    club = home.club()
    flags = [
        f"-max_total_time={seconds}",
        "-max_len=2000",
        "-len_control=10",
        "-timeout=5",
        "-rss_limit_mb=1024",
        f"-artifact_prefix={folder}/",
    ]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *flags], lambda data: target(club, data))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
