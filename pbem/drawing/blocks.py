"""The paragraphs of a reply, and their plain text."""

import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pbem.drawing.canvas import PAGE_WIDTH, Canvas
from pbem.drawing.scene import Scene
from pbem.errors import Remedy

SAYS = "says:"  # ends the heading of a comment


class Prose(NamedTuple):
    """Sentences, wrapped to the page."""

    text: str


class Verbatim(NamedTuple):
    """Lines that are shown as they are, such as commands."""

    text: str


class Status(Prose):
    """The line that says whose turn it is, or how the game ended."""


class YourTurn(Status):
    """The same, in a letter for the player whom it names."""


class Summary(Prose):
    """The line that opens a board's own letter."""


class Detail(Prose):
    """It stands above a board, but the reader can do without it."""


class ClockLine(Prose):
    """A deadline, the time left, or a vacation."""


class DiagramKey(Prose):
    """It explains a diagram's letters, and is of no use beside a picture."""


class GoalLine(Prose):
    """The reader's side, and what they are trying to do."""


class HappenedLine(Prose):
    """Who has just done what."""


class Heading(Prose):
    """In capitals."""


class Link(Verbatim):
    """The address of a page of the site."""


class BoardLink(Link):
    """That of the board which the letter shows."""


class Table(NamedTuple):
    """Rows of cells. In plain text they stand in columns, of which the last wraps."""

    rows: tuple[tuple[str, ...], ...]
    indent: int = 2
    title: str = ""
    is_stacked: bool = False  # of two cells, the second goes under the first

    @property
    def text(self) -> str:
        lines = [self.title] if self.title else []
        widths = [max(map(len, column)) + 2 for column in zip(*self.rows, strict=True)][:-1]
        margin = " " * (self.indent + (4 if self.is_stacked else sum(widths)))
        width = max(24, PAGE_WIDTH - len(margin))
        for row in self.rows:
            start = " " * self.indent + "".join(map(str.ljust, row, widths))
            last = _wrap(row[-1], width)
            if not self.is_stacked:
                start, last = start + last[0], last[1:]
            lines.append(start.rstrip())
            for line in last:
                lines.append(margin + line)
        return "\n".join(lines)


class Figure(NamedTuple):
    """A diagram, and how to make its picture if one is wanted."""

    canvas: Canvas
    scene: Callable[[], Scene] | None = None
    is_marked: bool = False  # its picture has more than a stored board would give


class Comment(NamedTuple):
    """A player's own words, marked so that they cannot pass for the server's."""

    author: str
    text: str


class Note(Comment):
    """The reader's words to themself."""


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


Block = Prose | Verbatim | Table | Remedy | Figure | Comment | Attachment | Printout | TextFile


def table(rows: Iterable[Sequence[object]], indent: int = 2, title: str = "") -> Table:
    return Table(tuple(tuple(map(str, row)) for row in rows), indent, title)


def plain_text(blocks: Iterable[Block], colour: bool = False) -> str:
    return "\n\n".join(_plain(block, colour) for block in blocks)


def _plain(block: Block, colour: bool) -> str:
    if isinstance(block, Prose | Remedy):
        return "\n".join(_wrap(block.text, PAGE_WIDTH))
    if isinstance(block, Figure):
        return block.canvas.coloured_text() if colour else block.canvas.text()
    if isinstance(block, Comment):
        lines = [part for line in block.text.split("\n") for part in _wrap(line, PAGE_WIDTH - 4)]
        return "\n".join([f"{block.author} {SAYS}", *(f"  | {line}".rstrip() for line in lines)])
    if isinstance(block, Attachment | Printout | TextFile):
        return f"[{block.name}]"
    return block.text


@lru_cache(maxsize=64)  # a board's mails and their fingerprints have most paragraphs in common
def _wrap(text: str, width: int) -> Sequence[str]:
    if len(text) <= width:
        return [text]
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False) or [""]
