"""Standing offers."""

from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements


class OfferKind(StrEnum):
    DRAW = auto()
    UNDO = auto()


class Offer(NamedTuple):
    id: int
    kind: OfferKind
    agreed: list[int]
    steps: int = 1  # that an undo takes back


class Offers(Statements):
    def on(self, board: int) -> Offer | None:
        return self._one(Offer, "SELECT id, kind, agreed, steps FROM offers WHERE board = ?", board)

    def make(self, board: int, kind: OfferKind, player: int, steps: int) -> Offer:
        id = self._insert("offers", board=board, kind=kind, agreed=[player], steps=steps)
        return Offer(id, kind, [player], steps)

    def save(self, offer: Offer) -> None:
        self._update("offers", offer.id, agreed=offer.agreed)

    def end(self, board: int) -> None:
        self._run("DELETE FROM offers WHERE board = ?", board)

    def note_blunder(self, board: int, revision: int) -> None:
        self._replace("blunders", board=board, revision=revision)

    def blunder_on(self, board: int) -> int | None:
        """The revision at which the board last ended by one."""
        return self._one(int, "SELECT revision FROM blunders WHERE board = ?", board)
