"""What a page's forms know of the post that has just been refused."""

from enum import IntEnum, auto


class Spot(IntEnum):
    """Where a refusal can be shown, the best first."""

    FIELD = auto()
    FORM = auto()
    PAGE = auto()


class FormState:
    """For one rendering. A page with several forms names each, and the post says which it was.

    The top of a page is rendered before its forms, so a first rendering finds the `best` spot.
    """

    def __init__(self, posted: str, bad_field: str, spot: Spot | None) -> None:
        self._posted, self._bad_field, self._spot = posted, bad_field, spot
        self._current = ""
        self.best = Spot.PAGE

    def begin(self, name: str) -> str:
        self._current = name
        return name

    @property
    def is_posted(self) -> bool:
        """Whether the form being rendered is known to be that one, so its ticks are put back."""
        return bool(self._posted) and self._current == self._posted

    def is_at_fault(self, field: str) -> bool:
        return field == self._bad_field and self._posted in ("", self._current)

    def shows_at_field(self, field: str) -> bool:
        return self.is_at_fault(field) and self._shows(Spot.FIELD)

    def shows_at_form(self) -> bool:
        return self.is_posted and self._shows(Spot.FORM)

    def shows_at_top(self) -> bool:
        return self._shows(Spot.PAGE)

    def _shows(self, spot: Spot) -> bool:
        """Once only."""
        self.best = min(self.best, spot)
        if spot != self._spot:
            return False
        self._spot = None
        return True
