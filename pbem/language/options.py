"""Reads option words."""

import re
from collections.abc import Sequence
from typing import Any

from pbem.games import BadOption, Option
from pbem.language.words import did_you_mean, listed


def is_option(word: str) -> bool:
    return bool(re.match(r"--?[a-z]", word))


def read_options(words: Sequence[str], known: Sequence[Option]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    groups: dict[str, str] = {}
    for word in words:
        name, equals, text = word.lstrip("-").partition("=")
        option = _find(name.replace("-", "_"), known)
        value = _value(option, text if equals else None)
        if values.setdefault(option.name, value) != value:
            raise BadOption("{} is given twice, with different values.", option.name)
        if option.group and groups.setdefault(option.group, option.name) != option.name:
            raise BadOption("{} and {} do not go together.", groups[option.group], option.name)
    return values


def _find(name: str, known: Sequence[Option]) -> Option:
    matches = [option for option in known if option.name == name]
    matches = matches or [option for option in known if option.name.startswith(name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        spellings = listed((option.spelling for option in matches), "or")
        raise BadOption(f"An option is cut too short: it could be {spellings}.")
    if not known:
        raise BadOption("This command takes no options.")
    hint = did_you_mean(f"-{name}", (f"-{option.name}" for option in known))
    spellings = listed(option.spelling for option in known)
    raise BadOption(f"One of those options is unknown.{hint} The options are {spellings}.")


def _value(option: Option, text: str | None) -> int | str:
    if not option.read:
        if text is not None:
            raise BadOption("{} takes no value.", option.name)
        return True
    if not text:
        raise BadOption(f"{{}} needs a value, with no spaces: {option.spelling}.", option.name)
    try:
        return option.read(text)
    except ValueError as expected:
        raise BadOption(f"{{}} must be {expected}.", option.name) from None
