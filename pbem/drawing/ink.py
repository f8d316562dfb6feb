"""The colours of pictures and terminals."""

from enum import StrEnum


class Ink(StrEnum):
    """The hues are Okabe and Ito's, which the colour-blind can tell apart."""

    PAPER = "#fbfaf5"
    WHITE = "#ffffff"
    FAINT = "#e4e2d9"
    GREY = "#8a8a86"
    BLACK = "#1d1d1f"
    RED = "#d55e00"
    ORANGE = "#e69f00"
    YELLOW = "#f0e442"
    GREEN = "#009e73"
    SKY = "#56b4e9"
    BLUE = "#0072b2"
    PURPLE = "#cc79a7"

    @property
    def word(self) -> str:
        return "light blue" if self is Ink.SKY else self.name.lower()


# Black and white are left out: one of them is the terminal's background.
ANSI_CODES = {
    Ink.FAINT: "2",
    Ink.GREY: "2",
    Ink.RED: "38;5;166",
    Ink.ORANGE: "38;5;214",
    Ink.YELLOW: "38;5;178",
    Ink.GREEN: "38;5;36",
    Ink.SKY: "38;5;74",
    Ink.BLUE: "38;5;32",
    Ink.PURPLE: "38;5;175",
}
