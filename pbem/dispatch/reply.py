"""What a command answers, as letters and as JSON."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pbem.club.context import Club
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.model.position import Position
from pbem.drawing import Block, Prose
from pbem.drawing.blocks import Printout, plain_text
from pbem.errors import Refusal
from pbem.store.players import Player
from pbem.store.topics import Topic
from pbem.workers.tasks import Answer

if TYPE_CHECKING:
    from pbem.club.coaching.exercises import Attempt


class Deferred(NamedTuple):
    task: str
    asked: Mapping[str, Any]


_PDF_KILOBYTES = 100  # its true size is not known until it is drawn


class Reply(NamedTuple):
    letters: Sequence[Letter]
    position: Position | None = None
    hand: int | None = None  # the seat whose hand may be shown
    data: Mapping[str, Any] | None = None
    error: Refusal | None = None
    mailed: bool = False  # the sender has it already, as one of the board's players
    # From a command that only reads: what is left to do under the write lock.
    rest: "Callable[[Any], Reply] | None" = None
    deferred: Deferred | None = None  # likewise: what is left to do that may take long
    feedback: Sequence[str] = ()  # what its letters tell the sender about their text, for a page
    unshown: Sequence[str] = ()  # a line for each board that the request's budget did not allow
    board_json: dict[str, Any] | None = None  # in the position's place, from a worker
    line: int = 0  # its number, inside `multiple`
    attempt: "Attempt | None" = None  # at a lesson or a puzzle
    reader: Player | None = None  # for whom its board's letter was written

    @property
    def blocks(self) -> list[Block]:
        return [block for letter in self.letters for block in letter.blocks]

    @property
    def kilobytes(self) -> int:
        pdfs = sum(isinstance(block, Printout) for block in self.blocks)
        return math.ceil(len(plain_text(self.blocks)) / 1000) + pdfs * _PDF_KILOBYTES

    @property
    def exit_code(self) -> int:
        return self.error.exit_code if self.error else 0

    def opening_with(self, news: Sequence[str]) -> "Reply":
        if not news or not self.letters:
            return self
        first, *rest = self.letters
        first = first._replace(blocks=[*map(Prose, news), *first.blocks])
        return self._replace(letters=[first, *rest])

    def numbered(self, line: int) -> "Reply":
        """Inside `multiple`, a failure says where it is."""
        reply = self._replace(line=line)
        return reply.opening_with([f"Line {line} failed."]) if line and self.error else reply

    def about(self, topic: Topic) -> "Reply":
        return self._replace(letters=[letter._replace(topic=topic) for letter in self.letters])

    def telling(self, feedback: Sequence[str]) -> "Reply":
        """Opens with those that the command has not placed itself."""
        blocks = self.blocks if feedback else []
        return self.opening_with([each for each in feedback if Prose(each) not in blocks])

    def as_answer(self) -> Answer:
        """What a worker can send back."""
        return Answer(self.letters[0], self.data, self._board(None), self.error)

    def _board(self, club: Club | None) -> dict[str, Any] | None:
        from pbem.dispatch.board_json import board_json  # only programs ask for it

        return board_json(self.position, self.hand, club) if self.position else self.board_json

    def as_json(self, club: Club | None = None) -> dict[str, Any]:
        return {
            "ok": self.error is None,
            "text": plain_text(self.blocks) + "\n",
            "error": self.error and error_json(self.error),
            "data": self.data,
            "board": self._board(club),
        } | ({"line": self.line} if self.line else {})


def say(topic: str, *blocks: Block, data: Mapping[str, Any] | None = None) -> Reply:
    return Reply([server_letter(topic, *blocks)], data=data)


def involve_robots(replies: Sequence[Reply]) -> bool:
    return any(reply.position.has_robot for reply in replies if reply.position)


def error_json(error: Refusal) -> dict[str, Any]:
    found = {"code": error.code, "message": str(error)}
    if error.field:
        found["field"] = error.field
    if error.remedy:
        found["remedy"] = error.remedy.command
    return found


def defer(task: str, **asked: Any) -> Reply:
    """For a handler that only reads to return, once it has checked who may ask.

    `task` was declared with `@task`. What is asked may be stored, so must hold no password.
    """
    return Reply([], deferred=Deferred(task, asked))
