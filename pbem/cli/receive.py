"""`pbem receive`"""

import os
import sys

import click

from pbem.cli.flags import with_home_path
from pbem.club.home import Home
from pbem.faults import describe
from pbem.mail.inbound import receiving
from pbem.mail.inbound.message import Envelope
from pbem.service import doors
from pbem.service.finishing import finish_up_reply


@click.command()
@click.option("--sender", metavar="ADDRESS", help="The envelope sender; empty for the null one.")
@click.option("--recipient", metavar="ADDRESS", multiple=True, help="The envelope recipient.")
@with_home_path
def receive(path: str | None, sender: str | None, recipient: tuple[str, ...]) -> None:
    """Handle one mail from standard input. Exit 75 means: keep it and try again later."""
    try:
        with Home(path) as home:
            raw = sys.stdin.buffer.read(home.settings.limits.mail_bytes + 1)
            while sys.stdin.buffer.read(1 << 16):  # a pipe left unread would look like a failure
                pass
            replies = receiving.receive(home, raw, Envelope(sender, recipient))
            doors.note_mail_came(home)
            finish_up_reply(home, replies)
    except Exception as error:
        click.echo(f"pbem: try again later: {describe(error)}", err=True)
        sys.exit(os.EX_TEMPFAIL)
