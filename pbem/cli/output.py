"""What the program prints and saves."""

import json
import os
import sys
from pathlib import Path
from typing import Self

import click

from pbem.cli.flags import Flags
from pbem.dispatch.reply import Reply, say
from pbem.drawing import Attachment, Figure, Prose, Scene
from pbem.drawing.blocks import Printout, plain_text
from pbem.drawing.render import to_png, to_svg
from pbem.errors import HomeError, Refusal
from pbem.printing import to_pdf
from pbem.printing.sheet_scenes import in_a_column, page_scenes


def print_reply(reply: Reply, flags: Flags, is_first: bool = True) -> None:
    if flags.json:
        click.echo(json.dumps(reply.as_json()))
        return
    on_terminal, blocks = sys.stdout.isatty(), reply.blocks
    sheet = next((block for block in blocks if isinstance(block, Attachment)), None)
    if sheet and not (flags.svg or flags.png or flags.pdf):
        if not on_terminal:
            click.echo(to_svg(sheet.scene), nl=False)
            return
        blocks.append(Prose(f"To save the page, add: --svg {sheet.name}"))
    if (printout := _printout(reply)) and not flags.pdf:
        blocks.append(Prose(f"To save the PDF, add: --pdf {printout.name}"))
    colour = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(("" if is_first else "\n") + plain_text(blocks, colour))


def print_fault(error: Exception, flags: Flags) -> None:
    if not isinstance(error, Refusal):
        is_explained = isinstance(error, HomeError)
        error = Refusal("fault", str(error) if is_explained else f"The database failed: {error}.")
    if flags.json:
        print_reply(say("", Prose(error.message))._replace(error=error), flags)
    else:
        click.echo(f"pbem: {error}", err=True)


def _printout(reply: Reply) -> Printout | None:
    return next((block for block in reply.blocks if isinstance(block, Printout)), None)


def save_pictures(reply: Reply, flags: Flags) -> None:
    printout = _printout(reply)
    if flags.pdf and printout:
        _save(flags.pdf, to_pdf(printout))
    elif flags.pdf:
        click.echo("pbem: this reply has no PDF to save. A game's sheet has one.", err=True)
    if not flags.png and not flags.svg:
        return
    if printout and "game" in printout.recipe:
        pages = page_scenes(printout.recipe)
        first, whole = pages[0], in_a_column(pages)
    elif scene := _scene(reply):
        first = whole = scene
    else:
        click.echo("pbem: this reply has no picture to save.", err=True)
        return
    if flags.png:
        _save(flags.png, to_png(first))
    if flags.svg:
        _save(flags.svg, to_svg(whole).encode())


def _scene(reply: Reply) -> Scene | None:
    scenes = [block.scene for block in reply.blocks if isinstance(block, Attachment)]
    figures = (block.scene for block in reply.blocks if isinstance(block, Figure))
    return scenes[0] if scenes else next((draw() for draw in figures if draw), None)


def _save(file: Path, content: bytes) -> None:
    try:
        file.write_bytes(content)
    except OSError as error:
        raise click.ClickException(
            f"The command was done, but {file} could not be written: {error.strerror}."
        ) from None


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
