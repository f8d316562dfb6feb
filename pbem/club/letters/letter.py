"""A mail's content, and its stored form in the outbox."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import pbem.drawing.blocks
from pbem.club.model.position import Position
from pbem.club.reply_tokens import ReplyToken
from pbem.drawing import Attachment, Block, Canvas, Figure
from pbem.drawing.blocks import Comment, Table
from pbem.drawing.packing import pack_scene, unpack_scene
from pbem.drawing.time_limit import TooSlowToDraw
from pbem.store.topics import Topic

_LARGEST_PICTURED = 20_000  # characters; a stored Scene is made under the write lock


class Letter(NamedTuple):
    subject: str
    blocks: Sequence[Block]
    about: Position | None = None  # the stored board that its figure shows
    hand: int | None = None  # the seat whose hand it shows
    token: ReplyToken | None = None  # what a reply does, if it is not a move
    looks_ahead: bool = False  # its figure shows a move that has not been played
    question: int = 0  # the id of what it asks. Such a letter also shows the real board
    topic: Topic | None = None  # what else a reply to it needs to know


def server_letter(topic: str, *blocks: Block) -> Letter:
    """No command starts with `pbem:`, so a reply to such a Subject is never taken for one."""
    return Letter(f"pbem: {topic}", blocks)


def pack(letter: Letter, pictures: bool) -> str:
    """A board's picture is left out: the outbox row names the board."""

    def entry(block: Block) -> list[object]:
        if isinstance(block, Figure):
            text = block.canvas.text()
            is_own = pictures and (block.is_marked or letter.looks_ahead or not letter.about)
            is_own &= len(text) <= _LARGEST_PICTURED
            scene = None
            with suppress(TooSlowToDraw):
                scene = block.scene() if block.scene and is_own else None
            return ["Figure", text, scene and pack_scene(scene), block.is_marked]
        if isinstance(block, Table):
            return ["Verbatim", block.text]
        if isinstance(block, Attachment):
            return ["Attachment", block.name, pack_scene(block.scene)]
        return [type(block).__name__, *block]

    return json.dumps([entry(block) for block in letter.blocks])


def unpack(body: str) -> list[Block]:
    def block(kind: str, first: str, *rest: Any) -> Block:
        if kind == "Figure":
            scene, *more = rest
            return Figure(Canvas(first), (lambda: unpack_scene(scene)) if scene else None, *more)
        if kind == "Attachment":
            return Attachment(first, unpack_scene(rest[0]))
        text: Block = getattr(pbem.drawing.blocks, kind)(first, *rest)
        return text

    return [block(*entry) for entry in json.loads(body)]


def redact(body: str, is_erased: Callable[[str], bool], censor: Callable[[str], str]) -> str:
    """A stored body without the comments of erased authors, and with its other text censored."""
    entries = [
        [kind, *(censor(field) if isinstance(field, str) else field for field in fields)]
        for kind, *fields in json.loads(body)
        if not (kind == Comment.__name__ and is_erased(fields[0]))
    ]
    return json.dumps(entries)
