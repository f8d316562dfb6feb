"""The command table. A command declares its words, arguments and help once, here."""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from inspect import Parameter, signature
from typing import Any, NamedTuple

from pbem.games import Option
from pbem.games.registry import AnyGame
from pbem.language.kinds import KINDS, Kind, choice


class Slot(NamedTuple):
    name: str
    kind: Kind
    optional: bool
    repeats: bool

    @property
    def parameter(self) -> str:
        name = self.kind.parameter
        if not self.repeats:
            return name
        return f"{name}es" if name.endswith("s") else f"{name}s"

    @property
    def spelling(self) -> str:
        text = f"{self.name} ..." if self.repeats else self.name
        return f"[{text}]" if self.optional else text

    @property
    def type(self) -> object:
        kind: Any = self.kind.type
        return list[kind] if self.repeats else kind | None if self.optional else kind


class Body(Enum):
    """What a mail's body is to a command."""

    COMMENT = auto()
    MOVE_COMMENT = auto()  # its `if` and `queue` lines are set after the move
    TEXT = auto()  # the command is nothing without it
    NOTE = auto()  # for its writer alone
    RECORD = auto()  # of a game: it is read, and never passed on


class Form(NamedTuple):
    """One way to write a command."""

    name: str  # "signup", "change password", "move"
    per_game: bool  # it follows a game's name
    arguments: str  # "BOARD USERID PASSWORD [ADDRESS ...] [all|next]"
    summary: str
    example: str  # a whole command, which the tests run
    run: Callable[..., Any]  # takes the Call, and then any of the arguments by name
    also: Sequence[str] = ()  # other spellings of the name's first word
    shortest: str = ""  # the name may be cut down to this
    mentions: Sequence[str] = ()  # words that people may look for as commands of their own
    writes: bool = False
    is_slow: bool = False  # it reads many boards, so by mail it stays out of the way of moves
    is_discreet: bool = False  # it is charged as one mail, so no limit shows what it has sent
    body: Body | None = None
    options: Callable[[AnyGame], Sequence[Option]] | None = None
    shown_as: str = ""  # the arguments for help, if they differ
    check: Callable[..., None] | None = None  # takes the Command likewise; raises Misunderstood

    @property
    def slots(self) -> list[Slot]:
        return _slots(self.arguments)

    @property
    def needs_login(self) -> bool:
        return any(slot.name == "PASSWORD" for slot in self.slots)

    def check_signatures(self) -> None:
        """So that a misspelt or mistyped argument fails when its command is declared."""
        types = {slot.parameter: slot.type for slot in self.slots}
        for function in filter(None, [self.run, self.check]):
            for name, parameter in _parameters(function).items():
                is_spare = name not in types and parameter.default is not parameter.empty
                if not is_spare and types.get(name) != parameter.annotation:
                    raise TypeError(f"{self.name} has no argument {parameter}. It has: {types}")

    def answers_to(self, word: str) -> bool:
        if self.shortest and word.startswith(self.shortest):
            return self.name.startswith(word)
        return word == self.name.partition(" ")[0] or word in self.also

    def usage(self, game: AnyGame | None = None) -> str:
        prefix = (game.name if game else "GAME") if self.per_game else ""
        options = "[OPTIONS]" if self.options and (not game or self.options(game)) else ""
        parts = prefix, self.name, options, self.shown_as or self.arguments
        return " ".join(part for part in parts if part)


@lru_cache(256)
def _parameters(function: Callable[..., Any]) -> dict[str, Parameter]:
    """Those after the first."""
    return dict([*signature(function).parameters.items()][1:])


@cache
def _slots(arguments: str) -> list[Slot]:
    return [_slot(part) for part in arguments.replace(" ...", "...").split()]


def _slot(part: str) -> Slot:
    optional = part.startswith("[")
    name = part[1:-1] if optional else part
    repeats, name = name.endswith("..."), name.removesuffix("...")
    return Slot(name, choice(name.split("|")) if name.islower() else KINDS[name], optional, repeats)


class Command(NamedTuple):
    """Words that have been understood."""

    form: Form
    game: AnyGame | None
    values: dict[str, Any]  # by slot name; a repeating slot has a list
    options: dict[str, Any]

    def __repr__(self) -> str:
        return f"<Command {self.label}>"  # the values hold passwords

    def arguments_for(self, function: Callable[..., Any]) -> dict[str, Any]:
        wanted = _parameters(function)
        return {
            slot.parameter: self.values.get(slot.name, [] if slot.repeats else None)
            for slot in self.form.slots
            if slot.parameter in wanted
        }

    @property
    def board(self) -> int | None:
        return self.values.get("BOARD")

    @property
    def userid(self) -> str | None:
        return self.values.get("USERID")

    @property
    def password(self) -> str | None:
        return self.values.get("PASSWORD")

    @property
    def new_password(self) -> str | None:
        return self.values.get("NEW-PASSWORD")

    @property
    def label(self) -> str:
        return f"{self.game.name} {self.form.name}" if self.game else self.form.name


class Table:
    """Loading every family takes longer than most commands do, so it waits until it is needed.

    `families` loads one more at each step, and each family calls `add` for its forms.
    """

    def __init__(
        self,
        forms_of_game: Callable[[AnyGame], Sequence[Form]],
        families: Callable[[], Iterator[object]],
    ) -> None:
        self._forms_of_game, self._families = forms_of_game, families
        self._added: list[Form] = []
        self._all: list[Form] = []
        self._by_verb: dict[str, list[Form]] = {}

    def add(self, form: Form) -> None:
        self._added.append(form)
        self._by_verb.clear()

    def load_all(self) -> None:
        if not self._all:
            list(self._families())
            self._all = sorted(self._added, key=lambda form: form.run.__module__)

    @property
    def forms(self) -> list[Form]:
        self.load_all()
        return self._all

    def server_forms(self) -> list[Form]:
        return [form for form in self.forms if not form.per_game]

    def game_forms(self, game: AnyGame | None = None) -> list[Form]:
        """Those of every game, and then a game's own, which replace any of the same name."""
        own = self._forms_of_game(game) if game else ()
        taken = {form.name for form in own}
        return [*(f for f in self.forms if f.per_game and f.name not in taken), *own]

    def forms_for_verb(self, game: AnyGame, word: str) -> list[Form]:
        """All the forms of one verb are in one family, so the first family that has it will do."""
        if own := [form for form in self._forms_of_game(game) if form.answers_to(word)]:
            return own
        if known := self._by_verb.get(word):
            return known
        families = self._families()
        while not (forms := [f for f in self._added if f.per_game and f.answers_to(word)]):
            if self._all or not next(families, None):
                return []
        self._by_verb[word] = forms
        return forms

    def form(self, name: str, per_game: bool) -> Form:
        return next(f for f in self.forms if f.name == name and f.per_game == per_game)
