"""Commands that a game adds for itself, such as a solver."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pbem.drawing import Block
from pbem.errors import Code, Misunderstood
from pbem.games.options import Option, Options

Understood = TypeVar("Understood")
# Told a few times a second how far a search is. It raises to stop the search.
Progress = Callable[[str], None]


class BadQuestion(Misunderstood):
    """The words after the verb make no sense. The message must not repeat them."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.BAD_ARGUMENT, message)


class Question(NamedTuple):
    words: Sequence[str]  # in lower case, without the options
    options: Options
    progress: Progress
    state: Any = None  # for a verb `on_board`: the board, with what the asker cannot see redealt


class Report(NamedTuple):
    blocks: Sequence[Block]
    data: Mapping[str, Any] | None = None  # the `data` of --json


class Search(Generic[Understood]):
    """The `answer` of a slow verb, in two parts, so that its words can be checked at once.

    `parse` is quick, and returns what was understood or raises BadQuestion. `run` searches.
    """

    def __init__(
        self,
        parse: Callable[[Question], Understood],
        run: Callable[[Understood, Progress], Report],
    ) -> None:
        self.parse = parse
        self.run = run

    def __call__(self, question: Question) -> Report:
        return self.run(self.parse(question), question.progress)


class Verb(NamedTuple):
    """`GAME name WORDS`, or with `on_board`, `GAME name BOARD USERID PASSWORD WORDS`.

    A game may have one verb of each kind under the same name.
    """

    name: str
    words: str  # as help shows them: "NAME", "[BOUNDARY]", "TILES ..."
    summary: str
    example: str  # the words and options of one quick use
    answer: Callable[[Question], Report]
    options: Sequence[Option] = ()
    on_board: bool = False
    slow: bool = False  # by mail it runs in a worker, under limits. Its answer must be a Search
