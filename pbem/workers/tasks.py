"""Work that may take long. A command hands it over as a name and JSON, so that it can wait."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.letters.letter import Letter, pack, unpack
from pbem.club.model import loading
from pbem.errors import Code, Refusal
from pbem.settings import Settings


class Answer(NamedTuple):
    letter: Letter
    data: Mapping[str, Any] | None = None
    board_json: dict[str, Any] | None = None
    error: Refusal | None = None


class Result(Protocol):
    def as_answer(self) -> Answer: ...


Task = Callable[..., Result]  # takes the club, a function that shows progress, and what was asked
AnyTask = TypeVar("AnyTask", bound=Task)

TASKS: dict[str, Task] = {}


def task(name: str) -> Callable[[AnyTask], AnyTask]:
    """The name and the arguments are stored with waiting jobs, so they must keep their meaning.

    A task runs outside any transaction, and may begin its own.
    """

    def declare(function: AnyTask) -> AnyTask:
        TASKS[name] = function
        return function

    return declare


class _Packed(NamedTuple):
    answer: Answer  # its letter has neither blocks nor a position
    body: str
    about: tuple[int, int] | None  # a board and a revision


def in_worker(
    club: Club, name: str, asked: Mapping[str, Any], seconds: float, stopping: Callable[[], bool]
) -> Answer:
    """Raises a Refusal if the task does, or if it runs out of time or memory."""
    from pbem.workers.limited import GaveUp, call  # multiprocessing is slow to import

    arguments = club.store.path.parent, club.settings, TASKS[name], asked
    try:
        packed = call(_work, arguments, seconds, club.settings.limits.search_megabytes, stopping)
    except GaveUp as reason:
        raise Refusal(
            Code.GAVE_UP,
            f"The search {reason} and gave up, so there is no answer. Ask for something smaller,"
            " or run it on your own copy of pbem.",
        ) from None
    about = loading.load_number(club, *packed.about) if packed.about else None
    letter = packed.answer.letter._replace(blocks=unpack(packed.body), about=about)
    return packed.answer._replace(letter=letter)


def _work(path: Path, settings: Settings, function: Task, asked: Mapping[str, Any]) -> _Packed:
    with Home(path, settings) as home:
        answer = function(home.club(), lambda _: None, **asked).as_answer()
    letter, about = answer.letter, answer.letter.about
    return _Packed(
        answer._replace(letter=letter._replace(blocks=[], about=None)),
        pack(letter._replace(about=None), pictures=True),
        about and (about.board.number, about.revision),
    )
