"""The news that an account is about to close. club/events.py lists all that follows from it."""

from typing import NamedTuple


class PlayerLeaving(NamedTuple):
    player: int
