"""Checks a game in a real club, which is made in a temporary folder: its help, mail and sheet."""

import email
import email.policy
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage

from pbem.api import replies_to
from pbem.club.home import Home
from pbem.dispatch.reply import Reply
from pbem.drawing.blocks import Printout
from pbem.drawing.canvas import PAGE_WIDTH
from pbem.games.registry import AnyGame
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive
from pbem.mail.outbound.delivery import deliver_due
from pbem.mail.transport.maildir import mail_files
from pbem.printing import to_pdf
from pbem.settings import Settings
from pbem.testing.breaches import faults_as_breaches, require
from pbem.testing.rules import NAMES


def check_doors(game: AnyGame) -> None:
    with faults_as_breaches():
        with _club(game) as home:
            _check_help(home, game)
            for block in _do(home, f"{game.name} sheet").blocks:
                if isinstance(block, Printout):
                    to_pdf(block)
        with _club(game) as home:
            _check_first_mail(home, game)


@contextmanager
def _club(game: AnyGame) -> Iterator[Home]:
    """With the usual settings, so that no mail goes anywhere."""
    with tempfile.TemporaryDirectory() as folder, Home(folder, Settings()) as home:
        for number, userid in enumerate(NAMES[: max(3, game.players[0])], 1):
            _do(home, f"signup {userid} secret{number} {userid}@example.org")
        yield home


def _do(home: Home, line: str, advice: str = "") -> Reply:
    [reply] = replies_to(home, line.split(), "")
    require(not reply.error, f"`{line}` is refused: {reply.error} {advice}".strip())
    return reply


def _check_help(home: Home, game: AnyGame) -> None:
    page = f"{game.name}.txt"
    _do(home, f"{game.name} help", f"Look at the moves of each @diagram in {page}.")
    examples = re.findall(rf"(?m)^ +({game.name} .*)$", game.help_page())
    require(
        any(" move " in example for example in examples),
        f"{page} needs a worked example, indented: `{game.name} challenge alice bob`, and then"
        f" `{game.name} move 101 alice secret1 MOVE`.",
    )
    for example in examples:
        _do(home, example, f"It is an example in {page}.")


def _check_first_mail(home: Home, game: AnyGame) -> None:
    position = _do(home, f"{game.name} challenge {' '.join(NAMES[: game.players[0]])}").position
    assert position
    assert position.mover
    deliver_due(home)
    address = f"{position.mover.userid}@example.org"
    files = (file.read_bytes() for file in mail_files(home.maildir))
    mails = (email.message_from_bytes(raw, policy=email.policy.default) for raw in files)
    *_, mail = (each for each in mails if each["To"] == address)
    body = mail.get_body(["plain"])
    text = body.get_content() if body else ""
    require(
        max(map(len, text.splitlines())) <= PAGE_WIDTH,
        f"The first diagram is over {PAGE_WIDTH} columns wide, so mail programs would wrap it.",
    )
    require(
        any(part.get_content_type() == "image/png" for part in mail.walk()),
        "The first mail has no picture. scene() must not raise, nor take over five seconds.",
    )
    move = re.findall(r"PASSWORD (\S+)#1", text)[0]
    reply = EmailMessage()
    reply["From"], reply["To"] = address, mail["Reply-To"]
    reply.set_content(move)
    receive(home, reply.as_bytes(), Envelope(address, [str(mail["Reply-To"])]))
    shown = _do(home, f"{game.name} show {position.board.number}").position
    require(
        shown and len(shown.moves) == 1,
        f"The reply {move} was not played. A move must not be one of the server's own words.",
    )
