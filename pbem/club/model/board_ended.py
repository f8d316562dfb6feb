"""The news that a board has ended. club/events.py lists all that follows from it."""

from typing import NamedTuple

from pbem.club.model.position import Position
from pbem.store.boards import Board, Event


class BoardEnded(NamedTuple):
    board: Board  # as it was left, with its cause
    event: Event
    position: Position | None  # none if its game is faulty or missing
