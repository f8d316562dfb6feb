"""What a command answers, as letters and as JSON."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pbem.club.letters.captions import latest_moves
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.model.position import UNSTORED, Played, Position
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
        board = self.position and _board_json(self.position, self.hand)
        return Answer(self.letters[0], self.data, board, self.error)

    def as_json(self) -> dict[str, Any]:
        return {
            "ok": self.error is None,
            "text": plain_text(self.blocks) + "\n",
            "error": self.error and _error_json(self.error),
            "data": self.data,
            "board": _board_json(self.position, self.hand) if self.position else self.board_json,
        } | ({"line": self.line} if self.line else {})


def say(topic: str, *blocks: Block, data: Mapping[str, Any] | None = None) -> Reply:
    return Reply([server_letter(topic, *blocks)], data=data)


def involve_robots(replies: Sequence[Reply]) -> bool:
    return any(reply.position.has_robot for reply in replies if reply.position)


def _error_json(error: Refusal) -> dict[str, Any]:
    found = {"code": error.code, "message": str(error)}
    if error.field:
        found["field"] = error.field
    if error.remedy:
        found["remedy"] = error.remedy.command
    return found


def _board_json(position: Position, hand: int | None) -> dict[str, Any]:
    game, state, mover = position.game, position.state, position.mover
    legal: list[str] | None = []
    if mover and hand != position.hand_of(mover):
        legal = None
    elif mover:
        legal = [game.write_move(state, move) for move in game.legal_moves(state)]
    return {
        "number": None if position.board.number == UNSTORED else position.board.number,
        "game": game.name,
        "players": [player.userid for player in position.seated],
        "status": position.status,
        "to_move": mover and mover.userid,
        "winners": [player.userid for player in position.winners],
        "moves": [step.event.shown for step in position.moves],
        "legal_moves": legal,
        "goals": [_goal_json(position, seat) for seat in range(len(position.order))],
        "happened": [_played_json(position, played) for played in latest_moves(position, mover)],
    }


def _goal_json(position: Position, seat: int) -> dict[str, Any]:
    sides, goal = position.game.sides(position.state), position.game.goal(position.state, seat)
    return {
        "side": sides[seat] if sides else None,
        "colour": goal.colour or None,
        "task": goal.task,
    }


def _played_json(position: Position, played: Played) -> dict[str, Any]:
    names = [player.userid for player in position.seated]
    effects = [
        {"kind": kind, "number": number, "player": None if seat is None else names[seat]}
        for kind, number, seat in played.effects
    ]
    player = position.players[played.event.player or 0]
    return {"player": player.userid, "move": played.event.shown, "effects": effects}


def defer(task: str, **asked: Any) -> Reply:
    """For a handler that only reads to return, once it has checked who may ask.

    `task` was declared with `@task`. What is asked may be stored, so must hold no password.
    """
    return Reply([], deferred=Deferred(task, asked))
