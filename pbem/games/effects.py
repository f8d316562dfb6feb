"""What a move did, as data. The server puts it into words."""

from enum import StrEnum, auto
from typing import NamedTuple


class EffectKind(StrEnum):
    PASSED = auto()  # this and the next take the place of a play
    EXCHANGED = auto()
    LAID = auto()  # tiles
    LIFTED = auto()  # tiles
    FORCED = auto()  # tiles, from the seat's hand if there is one
    RAN_THROUGH = auto()  # tiles that were there already
    TRAPPED = auto()  # tiles
    CLOSED = auto()  # loops
    CLEARED = auto()  # rows
    SCORED = auto()  # points, for the seat if it is not the mover's
    MOVED = auto()  # the seat's marker
    PUT_OUT = auto()  # the seat
    BLOCKED = auto()  # the seat had no move, and was passed over


class Effect(NamedTuple):
    """Everyone is told it. One whose number is 0 is left out."""

    kind: EffectKind
    number: int = 1
    seat: int | None = None
