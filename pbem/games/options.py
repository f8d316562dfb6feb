"""The `-name=value` words of a challenge or of a game's own verb."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pbem.errors import Code, Misunderstood

# Only the options that were given. A flag's value is True; any other is an int or a str.
Options = Mapping[str, Any]


class BadOption(Misunderstood):
    """Each {} in the message stands for one of the options named. The first is the one at fault."""

    def __init__(self, message: str, *names: str) -> None:
        self._template, self._names = message, names
        field = f"-{names[0]}" if names else ""
        super().__init__(Code.BAD_OPTION, self.worded(lambda name: f"-{name}"), field)

    def worded(self, label: Callable[[str], str]) -> str:
        """With each option called as a door calls it."""
        text = self._template
        for name in self._names:
            text = text.replace("{}", label(name), 1)
        return text


class Option(NamedTuple):
    """A flag, or with `read` an option that takes a value.

    `read` gets lower-case text and raises ValueError with what it expects ("a number from 2
    to 26"). Its result is stored, and must read back from its own str().
    """

    name: str
    help: str
    value: str = ""
    read: Callable[[str], int | str] | None = None
    group: str = ""  # options of one group exclude each other

    @property
    def spelling(self) -> str:
        return f"-{self.name}={self.value}" if self.read else f"-{self.name}"


@dataclass(frozen=True)
class WholeNumber:
    """A reader that a form can show as a field for a number."""

    least: int
    most: int

    def __call__(self, text: str) -> int:
        is_number = text.isascii() and text.isdigit() and len(text) < 10
        if is_number and self.least <= int(text) <= self.most:
            return int(text)
        raise ValueError(f"a whole number from {self.least} to {self.most}")


@dataclass(frozen=True)
class OneOf:
    """A reader that a form can show as a list to choose from."""

    choices: tuple[str, ...]
    in_short: str = ""  # for the error, if they are many

    def __call__(self, text: str) -> str:
        if text in self.choices:
            return text
        raise ValueError(f"one of {self.in_short or ', '.join(self.choices)}")


def whole_number(least: int, most: int) -> Callable[[str], int]:
    return WholeNumber(least, most)


def one_of(*choices: str) -> Callable[[str], str]:
    return OneOf(choices)


def spell_options(options: Options) -> list[str]:
    return [f"-{name}" if value is True else f"-{name}={value}" for name, value in options.items()]
