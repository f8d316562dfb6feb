"""How a game is found at fault."""

import sysconfig
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

_PBEM = Path(__file__).parent.parent


class Breach(AssertionError):
    """It says what to change. `moves` is the shortest sequence that was found to show it."""

    def __init__(self, advice: str, moves: Sequence[str] | None = None, where: str = "") -> None:
        self.advice, self.moves, self.where = advice, moves, where
        reached = "At the start" if not moves else f"After the moves: {' '.join(moves)}"
        place = f"{reached} ({where})" if moves is not None else where
        super().__init__(f"{place}\n{advice}".strip())


def require(condition: object, advice: str) -> None:
    if not condition:
        raise Breach(advice)


@contextmanager
def faults_as_breaches(*expected: type[Exception]) -> Iterator[None]:
    """For an exception from the game's own code, with the line that raised it."""
    try:
        yield
    except Exception as error:
        if isinstance(error, (Breach, *expected)):
            raise
        frames = traceback.extract_tb(error.__traceback__)[1:]  # after this one
        outside = [frame for frame in frames if _is_a_games(Path(frame.filename))]
        fault = f"{type(error).__name__}: {error}"
        if not outside:
            lead = f"What the game gave to pbem's {frames[-1].name}() cannot be used there."
        elif outside[0].name == "<module>":
            lead = "The game cannot be loaded."
        else:
            lead = f"{outside[0].name}() must not fail."
        last = (outside or frames)[-1]
        raise Breach(f"{lead} {fault}\nLook at line {last.lineno} of {last.filename}.") from error


def _is_a_games(file: Path) -> bool:
    """Not the server's, the kit's or Python's own."""
    if file.is_relative_to(_PBEM):
        return file.parent.parent == _PBEM / "games" and file.parent.name not in ("kit", "grids")
    is_pythons = file.is_relative_to(sysconfig.get_path("stdlib")) or file.name.startswith("<")
    return not is_pythons or "site-packages" in file.parts
