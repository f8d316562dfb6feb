"""The command table, and how a command is entered in it."""

import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from pbem.dispatch.game_verbs import forms_of
from pbem.dispatch.reply import Reply
from pbem.language.table import Form, Table

Handler = TypeVar("Handler", bound=Callable[..., Reply])

_MOST_USED = "viewing", "play"


def _families() -> Iterator[ModuleType]:
    for name in _MOST_USED:
        yield import_module(f"pbem.commands.{name}")
    for module in pkgutil.iter_modules(import_module("pbem.commands").__path__):
        yield import_module(f"pbem.commands.{module.name}")


TABLE = Table(forms_of, _families)


def command(words: str, summary: str, example: str, **details: Any) -> Callable[[Handler], Handler]:
    """Declares `[GAME] name ARGUMENTS`. USERID with PASSWORD logs in before the handler runs."""

    def declare(handler: Handler) -> Handler:
        TABLE.add(_form(words, summary, example, handler, details))
        return handler

    return declare


def unlisted(words: str, handler: Callable[..., Reply], **details: Any) -> Form:
    """A command that nobody types: a door makes it from a reply or a page."""
    return _form(words, "", "", handler, details)


def _form(
    words: str, summary: str, example: str, handler: Callable[..., Reply], details: dict[str, Any]
) -> Form:
    parts = words.removeprefix("GAME ").split()
    length = next((i for i, part in enumerate(parts) if not part.isalpha() or part.isupper()), 9)
    name, arguments = " ".join(parts[:length]), " ".join(parts[length:])
    form = Form(name, words.startswith("GAME "), arguments, summary, example, handler, **details)
    form.check_signatures()
    return form
