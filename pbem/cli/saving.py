"""Saves a reply's picture or PDF."""

from pathlib import Path

import click

from pbem.cli.flags import Flags
from pbem.cli.output import printout_of
from pbem.dispatch.reply import Reply
from pbem.drawing import Attachment, Figure, Scene
from pbem.drawing.render import to_png, to_svg
from pbem.printing import to_pdf
from pbem.printing.sheet_scenes import in_a_column, page_scenes


def save_pictures(reply: Reply, flags: Flags) -> None:
    printout = printout_of(reply)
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
