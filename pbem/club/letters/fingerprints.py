"""Recognises our own words when they come back, from checksums of their overlapping pieces.

Spaces and quote marks are left out first, so wrapping, gluing and trimming change nothing.
"""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from pbem.club.reply_tokens import Purpose, read_claim
from pbem.drawing import Block, Figure, Prose, Verbatim
from pbem.drawing.blocks import Comment, GoalLine, HappenedLine, plain_text
from pbem.errors import Remedy
from pbem.store.fingerprints import Fingerprint
from pbem.store.outbox import Mail

PIECE = 10  # characters
SURELY_OURS = 24  # nobody writes so many of our characters in a row by chance
_MOST_CHARACTERS = 50_000  # of one mail
_LEFT_OUT = re.compile(r"[\s>|*]+")
_A_PLAYERS = 1  # the lowest bit marks a piece that is wholly inside a player's comment


def squeezed(text: str) -> bytes:
    """A byte for each character that counts."""
    return _LEFT_OUT.sub("", text).encode("ascii", "replace")


def _pieces(text: bytes) -> list[int]:
    return [crc32(text[at : at + PIECE]) & ~_A_PLAYERS for at in range(len(text) - PIECE + 1)]


def _whole(line: str | bytes) -> int:
    return crc32(line if isinstance(line, bytes) else line.encode(errors="replace")) & ~_A_PLAYERS


def checksums(blocks: Sequence[Block]) -> set[int]:
    """Of each piece, and of each line that is shorter than a piece."""
    stream, found, comments = b"", set[int](), list[range]()
    for block in blocks:
        text = plain_text([block])[:_MOST_CHARACTERS]
        stream += squeezed(text)
        if isinstance(block, Comment):
            comments.append(range(len(stream) - len(squeezed(block.text)), len(stream) - PIECE + 1))
            continue
        for line in text.split("\n"):
            if 0 < len(short := squeezed(line)) < PIECE:
                found |= {_whole(short), _whole(line)} if line[0] == " " else {_whole(short)}
    pieces = _pieces(stream[:_MOST_CHARACTERS])
    for comment in comments:
        for at in range(max(comment.start, 0), min(comment.stop, len(pieces))):
            pieces[at] |= _A_PLAYERS
    return found.union(pieces)


def of_mail(mail: Mail, blocks: Sequence[Block]) -> Fingerprint | None:
    """For one to a board's player. The real board and its captions can be written again."""
    token = read_claim(mail.token) if mail.token else None
    if not (mail.board and token and token.purpose == Purpose.BOARD):
        return None
    is_real = mail.revision is not None
    kept = [block for block in blocks if not (is_real and _can_be_redone(block))]
    kept = [Prose(block.text) if isinstance(block, Prose) else block for block in kept]
    is_text = all(isinstance(block, Prose | Verbatim | Remedy | Comment) for block in kept)
    packed = _packed_text(*kept) if is_text else _packed(*kept)
    return Fingerprint(token.board, int(token.subject), token.revision, packed)


def _can_be_redone(block: Block) -> bool:
    if isinstance(block, Figure):
        return not block.is_marked
    return isinstance(block, GoalLine | HappenedLine)


def _packed(*blocks: Block) -> bytes:
    return array("I", checksums(blocks)).tobytes()


_packed_text = lru_cache(128, typed=True)(_packed)  # a board's players mostly get the same words


class OurWords:
    """The words of some of our mails."""

    def __init__(self, letters: Iterable[Sequence[Block]], stored: Iterable[bytes] = ()) -> None:
        self._known = set[int]().union(*map(checksums, letters), *(array("I", s) for s in stored))

    def without(self, blocks: Sequence[Block]) -> "OurWords":
        rest = OurWords([])
        rest._known = self._known - checksums(blocks)
        return rest

    def runs(self, text: bytes) -> Iterator[range]:
        """The stretches of squeezed text that are ours.

        A comment counts only next to the server's words: "Happy New Year" may be said back.
        """
        start, end, is_ours = 0, 0, False
        for at, piece in enumerate(_pieces(text)):
            if piece in self._known or piece | _A_PLAYERS in self._known:
                if at >= end:
                    if is_ours:
                        yield range(start, end)
                    start, is_ours = at, False
                end, is_ours = at + PIECE, is_ours or piece in self._known
        if is_ours:
            yield range(start, end)

    def are_in(self, text: str, least: int = SURELY_OURS) -> bool:
        return any(len(run) >= least for run in self.runs(squeezed(text)))

    def have_short_line(self, line: str, as_indented: bool) -> bool:
        if as_indented:
            return line.startswith(" ") and _whole(line) in self._known
        return _whole(squeezed(line)) in self._known
