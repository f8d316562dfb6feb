"""A game's own way of writing down a whole game, such as PGN."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbem.errors import Code, Refusal
from pbem.games.options import Options


class BadRecord(Refusal):
    """The text is no record that can be played through. The message says where it goes wrong."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.BAD_RECORD, message)


class GameRecord(NamedTuple):
    players: Sequence[str]  # by seat
    options: Options  # the game's own
    moves: Sequence[str]  # as they are typed
    winners: Sequence[int] | None = None  # seats; none for a draw, and None if there is no result
    title: str = ""
    started: str = ""  # such as 2031-05-01


class RecordFormat(NamedTuple):
    suffix: str  # of a file's name
    write: Callable[[GameRecord], str]
    split: Callable[[str], Sequence[str]]  # a text into its records. It must be quick
    read: Callable[[str], GameRecord]  # one of those, or it raises BadRecord
