"""The words that go with an act on a board."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club import access
from pbem.drawing.blocks import Comment
from pbem.store.players import Player


class PlayerInput(NamedTuple):
    """Who acted, and the words that go with the act."""

    by: Player | None = None
    comment: str = ""
    feedback: Sequence[str] = ()  # for the actor alone
    move: int = 0  # the number of the move that they came with
    wants_copy: bool = True  # not if one mail is to answer several acts

    @property
    def player(self) -> Player:
        """For an act that only a player can do."""
        assert self.by
        return self.by

    @property
    def block(self) -> Comment | None:
        """Without a player, the words are those of whoever has paired others."""
        author = self.by.userid if self.by else access.ORGANISER
        return Comment(author, self.comment) if self.comment else None


NO_INPUT = PlayerInput()
