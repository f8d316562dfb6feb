"""Refusals that only a page can have."""

from pbem.errors import Code, Refusal


class NotFound(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(Code.BAD_ARGUMENT, message)


class FieldError(Refusal):
    """What is wrong with one field of a form."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(Code.BAD_ARGUMENT, message, field)
