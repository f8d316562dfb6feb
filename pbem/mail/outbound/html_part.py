"""The HTML part, laid out for a phone. A figure that has a picture is shown only by that."""

import hashlib
from collections.abc import Mapping, Sequence
from html import escape

from pbem.drawing import Attachment, Block, Figure, Point, Prose, Verbatim
from pbem.drawing.blocks import (
    BoardLink,
    ClockLine,
    Comment,
    Detail,
    DiagramKey,
    Heading,
    Link,
    Note,
    Printout,
    Status,
    Summary,
    TextFile,
    YourTurn,
)
from pbem.drawing.raster import Picture
from pbem.errors import Remedy

# Styles are inline because webmail strips the rest. No text colour is set, so dark mode works.
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title></head>
<body><div style="font:16px/1.35 system-ui,Helvetica,Arial,sans-serif;max-width:42em;\
overflow-wrap:anywhere">
{body}
</div></body></html>
"""
# Webmail's own style sheet may wrap <pre>, which would scramble a wide diagram.
_PRE = (
    "font:{size}px/1.2 Menlo,Consolas,'DejaVu Sans Mono',monospace;overflow-x:auto;"
    "white-space:pre;overflow-wrap:normal"
)
_PARAGRAPH = "margin:.5em 0"
_SMALL = f"{_PARAGRAPH};font-size:14px"
_IMAGE = "display:block;max-width:100%;height:auto;border-radius:8px"


def to_html(subject: str, blocks: Sequence[Block], pictures: Mapping[int, Picture]) -> str:
    """`pictures` are by their block's index."""
    elements, is_pictured = [], False
    for index in _order(blocks):
        block, picture = blocks[index], pictures.get(index)
        if isinstance(block, Figure):
            is_pictured = picture is not None and picture.close_ups is not None
            elements += _images(picture) if picture else []
        if not (is_pictured and isinstance(block, Figure | DiagramKey)):
            elements.append(_element(block))
    return _PAGE.format(title=escape(subject), body="\n".join(elements))


def content_id(png: bytes) -> str:
    return f"{hashlib.sha256(png).hexdigest()[:32]}@pbem.invalid"


def _order(blocks: Sequence[Block]) -> list[int]:
    """A board's own letter opens with what its reader needs for a move, and then the board."""
    indexes = range(len(blocks))
    figures = [index for index in indexes if isinstance(blocks[index], Figure)]
    if sum(isinstance(block, Summary) for block in blocks) != 1 or not figures:
        return [*indexes]
    board = figures[0]
    # The comment that came with the move. Older talk may stand further down.
    comment = next((i for i in indexes[board + 1 :] if not isinstance(blocks[i], Prose)), None)

    def rank(index: int) -> int:
        block = blocks[index]
        if isinstance(block, Summary | Status):
            return 0
        if index < board:
            return 5 if isinstance(block, Detail | Verbatim | Remedy) else 1
        if index == comment and isinstance(block, Comment) and not isinstance(block, Note):
            return 2
        return 3 if isinstance(block, ClockLine) else 4

    return sorted(indexes, key=rank)


def _images(picture: Picture) -> list[str]:
    alt = "The board. The plain text of this mail has it in letters."
    images = [f'<img src="cid:{content_id(picture.png)}" alt="{alt}" style="{_IMAGE}">']
    for png, place in picture.close_ups or ():
        images += [
            f'<p style="{_SMALL}">Enlarged, {_name(place)}:</p>',
            f'<img src="cid:{content_id(png)}" alt="Part of the board." style="{_IMAGE}">',
        ]
    return images


def _name(place: Point) -> str:
    def third(share: float, before: str, after: str) -> str:
        return before if share < 0.4 else after if share > 0.6 else ""

    name = f"{third(place[1], 'top', 'bottom')} {third(place[0], 'left', 'right')}".strip()
    return f"the {name or 'middle'} of the board"


def _element(block: Block) -> str:
    if isinstance(block, Prose | Remedy):
        text = "Your turn." if isinstance(block, YourTurn) else escape(block.text, quote=False)
        if isinstance(block, Status):
            return f'<p style="{_PARAGRAPH};font-size:20px"><b>{text}</b></p>'
        if isinstance(block, Heading):
            return f'<p style="margin:1.5em 0 .5em"><b>{text}</b></p>'
        style = _SMALL if isinstance(block, Summary | Detail | ClockLine) else _PARAGRAPH
        return f'<p style="{style}">{text}</p>'
    if isinstance(block, Comment):
        lines = "<br>".join(map(escape, block.text.splitlines()))
        return (
            f'<p style="{_PARAGRAPH};border-left:4px solid #56b4e9;padding-left:.7em;'
            f'white-space:pre-wrap"><b>{escape(block.author)} says:</b><br>{lines}</p>'
        )
    if isinstance(block, Attachment | Printout | TextFile):
        return f"<p>Attached: {escape(block.name)}</p>"
    if isinstance(block, Link):
        label = "See this board in a browser" if isinstance(block, BoardLink) else block.text
        return f'<p><a href="{escape(block.text)}">{escape(label)}</a></p>'
    if not isinstance(block, Figure):
        return f'<pre style="{_PRE.format(size=13)}">{escape(block.text, quote=False)}</pre>'
    return f'<pre style="{_PRE.format(size=11)}">{escape(block.canvas.text(), quote=False)}</pre>'
