"""A sheet of characters with no edges, for ASCII diagrams."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from pbem.drawing.ink import ANSI_CODES, Ink

PAGE_WIDTH = 78
# A column, a row, and either text with its ink or the runs of a canvas that was copied there.
Run = tuple[int, int, "str | Sequence[Run]", Ink | None]


class Canvas:
    """Columns and rows may be negative; the text is cropped to what was written."""

    def __init__(self, text: str = "") -> None:
        lines = text.splitlines()
        self._runs: list[Run] = [(0, row, line, None) for row, line in enumerate(lines) if line]
        # Runs are only ever added, so what was worked out from the first n of them still holds.
        self._measured, self._bounds = 0, (0, 0, 0, 0)
        written = lines[self._runs[0][1] : self._runs[-1][1] + 1] if self._runs else []
        self._rendered, self._text = len(self._runs), "\n".join(map(str.rstrip, written))

    def put(self, column: int, row: int, text: str, ink: Ink | None = None) -> None:
        """Write rightwards from a cell, over whatever is there."""
        if text:
            self._runs.append((column, row, text, ink))

    def paste(self, other: "Canvas", column: int, row: int) -> None:
        """Copy `other` so that its top left corner lands on the given cell."""
        left, top, _, _ = other.bounds()
        self.stamp(other, column - left, row - top)

    def stamp(self, other: "Canvas", column: int, row: int) -> None:
        """Copy `other` so that its cell (0, 0) lands on the given cell."""
        if other._runs:
            left, top, right, bottom = other.bounds()
            self.bounds()  # so that it never has a copy to measure
            self._runs.append((column, row, tuple(other._runs), None))
            self._widen(column + left, row + top, column + right, row + bottom)

    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, and one past the right and the bottom."""
        if new := self._runs[self._measured :]:
            left, top, right, bottom = new[0][0], new[0][1], new[0][0], new[0][1]
            for column, row, text, _ in new:  # min and max take over twice as long
                if column < left:
                    left = column
                if column + len(text) > right:
                    right = column + len(text)
                if row < top:
                    top = row
                elif row > bottom:
                    bottom = row
            self._widen(left, top, right, bottom + 1)
        return self._bounds

    def _widen(self, left: int, top: int, right: int, bottom: int) -> None:
        """Given the bounds of all the runs that are not yet measured."""
        old = self._bounds if self._measured else (left, top, right, bottom)
        self._bounds = min(left, old[0]), min(top, old[1]), max(right, old[2]), max(bottom, old[3])
        self._measured = len(self._runs)

    @property
    def width(self) -> int:
        left, _, right, _ = self.bounds()
        return right - left

    @property
    def height(self) -> int:
        _, top, _, bottom = self.bounds()
        return bottom - top

    def text(self) -> str:
        if self._rendered != len(self._runs):
            left, top, right, bottom = self.bounds()
            rows = [[" "] * (right - left) for _ in range(bottom - top)]
            _write(self._runs, rows, -left, -top)
            self._text = "\n".join(["".join(row).rstrip() for row in rows])
            self._rendered = len(self._runs)
        return self._text

    def coloured_text(self) -> str:
        """The same text with ANSI colours."""
        left, top, _, _ = self.bounds()
        codes = dict(_colours(self._runs, -left, -top))
        return "\n".join(
            _paint((codes.get((column, row)), letter) for column, letter in enumerate(line))
            for row, line in enumerate(self.text().split("\n"))
        )


def _write(runs: Sequence[Run], rows: list[list[str]], across: int, down: int) -> None:
    for column, row, text, _ in runs:
        if not isinstance(text, str):
            _write(text, rows, across + column, down + row)
        elif len(text) == 1:
            rows[down + row][across + column] = text
        else:
            start = across + column
            rows[down + row][start : start + len(text)] = text


def _colours(
    runs: Sequence[Run], across: int, down: int
) -> Iterator[tuple[tuple[int, int], str | None]]:
    """Each cell as it is written, with its ANSI code."""
    for column, row, text, ink in runs:
        if not isinstance(text, str):
            yield from _colours(text, across + column, down + row)
            continue
        for offset in range(len(text)):
            yield (across + column + offset, down + row), ANSI_CODES.get(ink) if ink else None


def _paint(letters: Iterable[tuple[str | None, str]]) -> str:
    painted = []
    for code, run in groupby(letters, itemgetter(0)):
        text = "".join(letter for _, letter in run)
        painted.append(f"\x1b[{code}m{text}\x1b[0m" if code else text)
    return "".join(painted)


def beside(*canvases: Canvas, gap: int = 3) -> Canvas:
    """Left to right, with their tops level."""
    joined, column = Canvas(), 0
    for canvas in canvases:
        joined.paste(canvas, column, 0)
        column += canvas.width + gap
    return joined


def stacked(*canvases: Canvas, gap: int = 1) -> Canvas:
    """Top to bottom, with their left edges in line."""
    joined, row = Canvas(), 0
    for canvas in canvases:
        if height := canvas.height:
            joined.paste(canvas, 0, row)
            row += height + gap
    return joined


def with_legend(board: Canvas, legend: Canvas, below: Canvas | None = None) -> Canvas:
    """The legend beside the board while both fit the page, else it (or `below`) underneath."""
    gap = 6
    if board.width + gap + legend.width <= PAGE_WIDTH:
        return beside(board, legend, gap=gap)
    return stacked(board, below or legend)
