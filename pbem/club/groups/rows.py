"""A row of a class list, before it is known what its cells mean."""

from typing import NamedTuple

from pbem.errors import Code, Refusal

MOST_ROWS = 20_000
SAVE_AS = 'Save it as "Excel Workbook (.xlsx)" or as "CSV UTF-8".'


class BadList(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(Code.BAD_LIST, f"Nothing has been imported.\n{message}")


class Row(NamedTuple):
    number: int
    cells: list[str]
    separator: str = ""  # none in a workbook
    is_hidden: bool = False  # as by a filter
    has_bad_formula: bool = False  # whose cell reads as empty

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def has_address(self) -> bool:
        return any("@" in text for text in self.cells)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""
