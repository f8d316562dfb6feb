"""The paragraphs of a reply, and their plain text."""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pbem.drawing.canvas import PAGE_WIDTH, Canvas
from pbem.drawing.scene import Scene

SAYS = "says:"  # ends the heading of a comment


class Prose(NamedTuple):
    """Sentences, wrapped to the page."""

    text: str


class Verbatim(NamedTuple):
    """Lines that are shown as they are: tables and commands."""

    text: str


class Status(Prose):
    """The line that says whose turn it is, or how the game ended."""


class Link(Verbatim):
    """The address of a page of the site."""


class Figure(NamedTuple):
    """A diagram, and how to make its picture if one is wanted."""

    canvas: Canvas
    scene: Callable[[], Scene] | None = None


class Comment(NamedTuple):
    """A player's own words, marked so that they cannot pass for the server's."""

    author: str
    text: str


class Attachment(NamedTuple):
    """A page to print, sent as an SVG file."""

    name: str
    scene: Scene


class Printout(NamedTuple):
    """A PDF that has yet to be drawn, by `pbem.printing.to_pdf`."""

    name: str
    recipe: Mapping[str, Any]  # JSON values


class TextFile(NamedTuple):
    """Text that is sent as a file."""

    name: str
    text: str


Block = Prose | Verbatim | Figure | Comment | Attachment | Printout | TextFile


def table(rows: Iterable[Sequence[object]], indent: int = 2) -> Verbatim:
    """Rows in columns. The last column wraps within the page."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)][:-1]
    margin = " " * (indent + sum(widths))
    lines = []
    for row in cells:
        start = " " * indent + "".join(map(str.ljust, row, widths))
        wrapped = _wrap(row[-1], max(24, PAGE_WIDTH - len(margin)))
        lines += [(start + wrapped[0]).rstrip(), *(margin + line for line in wrapped[1:])]
    return Verbatim("\n".join(lines))


def plain_text(blocks: Iterable[Block], colour: bool = False) -> str:
    return "\n\n".join(_plain(block, colour) for block in blocks)


def _plain(block: Block, colour: bool) -> str:
    if isinstance(block, Prose):
        return "\n".join(_wrap(block.text, PAGE_WIDTH))
    if isinstance(block, Figure):
        return block.canvas.coloured_text() if colour else block.canvas.text()
    if isinstance(block, Comment):
        lines = [part for line in block.text.split("\n") for part in _wrap(line, PAGE_WIDTH - 4)]
        return "\n".join([f"{block.author} {SAYS}", *(f"  | {line}".rstrip() for line in lines)])
    if isinstance(block, Attachment | Printout | TextFile):
        return f"[{block.name}]"
    return block.text


def _wrap(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text]
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False) or [""]
