"""What the program prints."""

import json
import os
import sys
from typing import Self

import click

from pbem.cli.flags import Flags
from pbem.club.context import Club
from pbem.dispatch.reply import Reply, say
from pbem.drawing import Attachment, Prose
from pbem.drawing.blocks import Printout, plain_text
from pbem.errors import Code, HomeError, Refusal


def print_reply(
    reply: Reply, flags: Flags, is_first: bool = True, club: Club | None = None
) -> None:
    if flags.json:
        click.echo(json.dumps(reply.as_json(club)))
        return
    on_terminal, blocks = sys.stdout.isatty(), reply.blocks
    sheet = next((block for block in blocks if isinstance(block, Attachment)), None)
    if sheet and not (flags.svg or flags.png or flags.pdf):
        if not on_terminal:
            from pbem.drawing.svg import to_svg

            click.echo(to_svg(sheet.scene), nl=False)
            return
        blocks.append(Prose(f"To save the page, add: --svg {sheet.name}"))
    if (printout := printout_of(reply)) and not flags.pdf:
        blocks.append(Prose(f"To save the PDF, add: --pdf {printout.name}"))
    colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(("" if is_first else "\n") + plain_text(blocks, colour))


def print_fault(error: Exception, flags: Flags) -> None:
    if not isinstance(error, Refusal):
        is_explained = isinstance(error, HomeError)
        error = Refusal(
            Code.FAULT, str(error) if is_explained else f"The database failed: {error}."
        )
    if flags.json:
        print_reply(say("", Prose(str(error)))._replace(error=error), flags)
    else:
        click.echo(f"pbem: {error}", err=True)


def printout_of(reply: Reply) -> Printout | None:
    return next((block for block in reply.blocks if isinstance(block, Printout)), None)


class ProgressLine:
    """One line on a terminal's standard error, written over as a search goes on."""

    def __init__(self) -> None:
        self._is_showing = False

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r{text[:60]} (Ctrl-C stops)\x1b[K", nl=False, err=True)
            self._is_showing = True

    def clear(self) -> None:
        if self._is_showing:
            click.echo("\r\x1b[K", nl=False, err=True)
            self._is_showing = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()
