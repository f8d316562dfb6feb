"""The move that is being built on a board's page. No game has code here."""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.datastructures import QueryParams

from pbem.club.boards import turns
from pbem.club.model.position import Position
from pbem.drawing.time_limit import in_time
from pbem.games import Outcome, PartialMove, Stage, Steps
from pbem.games.registry import AnyGame
from pbem.language.move_words import plain_but_moves
from pbem.language.words import listed, split
from pbem.web.rendering import address
from pbem.web.visit import number_in

_LONGEST_MOVE, _LONGEST_LINE = 1000, 2000


def typed_move(game: AnyGame, text: str) -> str:
    return plain_but_moves(game, "".join(split(text[:_LONGEST_MOVE])))


def typed_line(text: str) -> list[str]:
    return split(text[:_LONGEST_LINE])


class Place(NamedTuple):
    """Where in a game a page is. All of it is in the page's address."""

    number: int
    at: int | None = None  # after this many moves; None is the latest position
    line: Sequence[str] | None = None  # the moves being tried from there
    is_zoomed: bool = False  # the script zooms by itself, and needs no address for it
    rest: Sequence[str] = ()  # of that line, which stepping forward will show

    @classmethod
    def read(cls, number: int, query: QueryParams) -> "Place":
        line = typed_line(query.get("line", "")) if "try" in query else None
        rest = typed_line(query.get("rest", ""))
        return cls(number, number_in(query.get("at")), line, "zoom" in query, rest)

    def link(self, action: str = "", /, **more: object) -> str:
        """With an action, it is for a form after which the page is to be as it was."""
        trying = {}
        if self.line is not None:
            trying = {"try": "on", "line": " ".join(self.line), "rest": " ".join(self.rest)}
        path = f"/boards/{self.number}/{action}".rstrip("/")
        return address(path, at=self.at, zoom="on" if self.is_zoomed else None, **trying, **more)

    def moved(self, at: int | None, line: Sequence[str] | None = None) -> "Place":
        return self._replace(at=at, line=line, rest=())

    def along(self, count: int) -> "Place":
        """After that many moves of the whole line."""
        whole = [*(self.line or ()), *self.rest]
        return self._replace(line=whole[:count], rest=whole[count:])


class Draft(NamedTuple):
    steps: Steps
    partial: PartialMove
    move: str = ""  # its spelling, once it could be played
    ending: str = ""  # what to say if that would end the game

    @property
    def is_picking(self) -> bool:
        """A tile is chosen, but nothing new is on the board."""
        return bool(self.steps.picked and not self.steps.move)


def steps_in(game: AnyGame, query: QueryParams) -> Steps:
    return Steps(*(typed_move(game, query.get(name, "")) for name in Steps._fields))


def draft(position: Position, steps: Steps, seat: int | None) -> Draft:
    """`seat` is the reader's. In a game with hands, they are the player to move."""
    game, state = position.game, position.state
    view = position.view(seat)
    partial = in_time(game.name, lambda: game.partial_move(state, view, steps))
    if partial.stage == Stage.INCOMPLETE:
        return Draft(steps, partial)
    move = turns.read_move(position, steps.move)
    outcome = game.certain_outcome(state, move)
    ending = _ending(position, outcome) if outcome else ""
    return Draft(steps, partial, game.write_move(state, move), ending)


def _ending(position: Position, outcome: Outcome) -> str:
    winners = [position.seated[seat].userid for seat in outcome.winners]
    result = f": {listed(winners)} would win" if winners else " in a tie"
    if len(position.order) == 1:
        result = ""
    return f"This ends the game{result}. {outcome.reason}"
