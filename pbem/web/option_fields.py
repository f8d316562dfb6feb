"""A command's options as the fields of a form, and back."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from starlette.datastructures import QueryParams

from pbem.games import Option
from pbem.games.options import OneOf, WholeNumber
from pbem.language.options import read_options
from pbem.language.words import plain, split

_DURATIONS = {
    "nagtime": "Reminder after",
    "forfeittime": "Time for a move",
    "totaltime": "Total time",
    "increment": "Time added for each move",
}
_LABELS = _DURATIONS | {
    "start": "First day",
    "num_tiles": "Number of tiles",
    "tiles": "Number of tiles",
    "lose_largest": "Largest group loses",
    "win_largest": "Largest group wins",
    "no_largest": "No count of groups",
    "hex": "Hexagons",
    "form": "Kind of board",
    "patch": "Starting shape",
    "from": "From board",
}
_CHOICES = {"roundrobin": "Round robin", "double": "Double round robin"}


class Field(NamedTuple):
    name: str
    label: str
    help: str
    control: str  # "checkbox", "radio", "select", "number", "date" or "text"
    choices: Sequence[tuple[str, str]] = ()  # each value, and what it says
    bounds: tuple[int, int] | None = None
    hint: str = ""


def label_of(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " ").capitalize())


def in_words(spellings: Sequence[str]) -> str:
    """Of options that have been chosen."""
    parts = (spelling[1:].partition("=") for spelling in spellings)
    return ", ".join(
        f"{label_of(name)} {_with_unit(name, value)}".strip() for name, _, value in parts
    )


def _in_full(choice: str) -> str:
    """The number of one such as discovery10 is set apart."""
    return _CHOICES.get(choice) or re.sub(r"(?<=[a-z])(?=[0-9])", " ", choice).capitalize()


def _with_unit(name: str, value: str) -> str:
    is_days = name in _DURATIONS and not value.endswith("h")
    return f"{value} {'day' if value == '1' else 'days'}" if is_days else value


def fields_for(options: Sequence[Option]) -> list[Field]:
    fields = [_field(option, options) for option in options]
    return list({field.name: field for field in fields}.values())


def _field(option: Option, options: Sequence[Option]) -> Field:
    field = Field(f"-{option.name}", label_of(option.name), option.help, "checkbox")
    if option.group and not option.read:
        flags = [each for each in options if each.group == option.group and not each.read]
        choices = [(f.name, f"{label_of(f.name)}. {f.help}") for f in flags]
        return Field(f"--{option.group}", label_of(option.group), "", "radio", choices)
    if isinstance(option.read, OneOf):
        choices = [(choice, _in_full(choice)) for choice in option.read.choices]
        help = "" if option.name == "format" else option.help  # it only lists them, as typed
        return field._replace(control="select", choices=choices, help=help)
    if isinstance(option.read, WholeNumber):
        return field._replace(control="number", bounds=(option.read.least, option.read.most))
    hint = "Such as 3 days or 36 hours" if option.value == "DAYS" else ""
    control = "date" if option.value == "DATE" else "text"
    return field._replace(control=control, hint=hint) if option.read else field


def chosen_options(options: Sequence[Option], posted: QueryParams) -> dict[str, Any]:
    words = [plain(word) for word in split(posted.get("options", ""))]  # as they are typed
    for option in options:
        text = plain("".join(split(posted.get(f"-{option.name}", "")[:200])))
        if text or (option.group and posted.get(f"--{option.group}") == option.name):
            words.append(f"-{option.name}={text}" if option.read else f"-{option.name}")
    return read_options(words, options)
