"""The HTML part: the same blocks as the plain one, and a picture for each figure that has one."""

from collections.abc import Mapping, Sequence
from html import escape

from pbem.drawing import Attachment, Block, Figure, Prose
from pbem.drawing.blocks import BoardLink, Comment, Link, Printout, Status, TextFile
from pbem.errors import Remedy

# Styles are inline because webmail strips the rest. No text colour is set, so dark mode works.
_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title></head>
<body><div style="font:16px/1.45 system-ui,Helvetica,Arial,sans-serif;max-width:42em;\
overflow-wrap:anywhere">
{body}
</div></body></html>
"""
# Webmail's own style sheet may wrap <pre>, which would scramble a wide diagram.
_PRE = (
    "font:{size}px/1.2 Menlo,Consolas,'DejaVu Sans Mono',monospace;overflow-x:auto;"
    "white-space:pre;overflow-wrap:normal"
)


def to_html(subject: str, blocks: Sequence[Block], pictures: Mapping[int, str]) -> str:
    """`pictures` gives the Content-ID for a block's index."""
    body = "\n".join(_element(block, pictures.get(index)) for index, block in enumerate(blocks))
    return _PAGE.format(title=escape(subject), body=body)


def _element(block: Block, picture: str | None) -> str:
    if isinstance(block, Prose | Remedy):
        text = escape(block.text, quote=False)
        return f"<p><b>{text}</b></p>" if isinstance(block, Status) else f"<p>{text}</p>"
    if isinstance(block, Comment):
        lines = "<br>".join(map(escape, block.text.splitlines()))
        return (
            '<p style="border-left:4px solid #56b4e9;padding-left:.7em;white-space:pre-wrap">'
            f"<b>{escape(block.author)} says:</b><br>{lines}</p>"
        )
    if isinstance(block, Attachment | Printout | TextFile):
        return f"<p>Attached: {escape(block.name)}</p>"
    if isinstance(block, Link):
        label = "See this board in a browser" if isinstance(block, BoardLink) else block.text
        return f'<p><a href="{escape(block.text)}">{escape(label)}</a></p>'
    if not isinstance(block, Figure):
        return f'<pre style="{_PRE.format(size=13)}">{escape(block.text, quote=False)}</pre>'
    diagram = (
        f'<pre style="{_PRE.format(size=11)}">{escape(block.canvas.text(), quote=False)}</pre>'
    )
    if not picture:
        return diagram
    return (
        f'<p><img src="cid:{picture}" alt="The board. The same is drawn in letters below."'
        f' style="max-width:100%;height:auto;border-radius:8px"></p>\n{diagram}'
    )
