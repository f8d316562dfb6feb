"""A game in which two players take turns to put a stone on a cell. Only its rules are left."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pbem.drawing import Disc, Ink, Polygon, Scene, Shape
from pbem.games.interface import (
    Data,
    Diagram,
    Game,
    Goal,
    IllegalMove,
    Key,
    Setup,
    UnreadableMove,
    View,
)
from pbem.games.kit.board_drawing import board_diagram, board_shapes, target_at
from pbem.games.kit.boards import Board
from pbem.games.options import Options
from pbem.games.partial_moves import Choice, Display, PartialMove, Spot, Steps, buttons, one_step
from pbem.games.strategy import Strategy

_PASS = "pass"
_STONE = 0.4  # its radius


class Stones(NamedTuple):
    """A state."""

    board: Board
    options: Options
    empty: tuple[str, ...]  # in the board's order
    by_seat: tuple[frozenset[str], frozenset[str]] = (frozenset(), frozenset())
    mover: int = 0
    last: str = ""  # the last move
    passes: int = 0  # in a row

    @property
    def last_mover(self) -> int:
        return 1 - self.mover

    def owner(self, cell: str) -> int | None:
        return next((seat for seat, own in enumerate(self.by_seat) if cell in own), None)

    def placed(self, cell: str) -> "Stones":
        """With the mover's stone there, and the other to move."""
        first, second = self.by_seat
        by_seat = (first, second | {cell}) if self.mover else (first | {cell}, second)
        at = self.empty.index(cell)
        empty = self.empty[:at] + self.empty[at + 1 :]
        return Stones(self.board, self.options, empty, by_seat, 1 - self.mover, cell)

    def changed(self, cells: Iterable[str], seat: int | None) -> "Stones":
        """With that seat's stones on those cells, or with None emptied. Nobody has moved."""
        changing = frozenset(cells)
        first, second = (
            own | changing if each == seat else own - changing
            for each, own in enumerate(self.by_seat)
        )
        empty = tuple(cell for cell in self.board.cells if cell not in first and cell not in second)
        return self._replace(empty=empty, by_seat=(first, second))


class StoneGame(Game[Stones, str]):
    """Define `board` and `outcome`. A move is the name of a cell."""

    inks: Sequence[Ink] = (Ink.RED, Ink.BLUE)
    letters: Sequence[str] = ("X", "O")
    goals: Sequence[str] = ()  # for each seat, if the summary does not say
    edges: Mapping[str, int] = MappingProxyType({})  # those that are drawn in a seat's colour
    move_pattern = r"[a-z][1-9][0-9]?"

    @abstractmethod
    def board(self, options: Options) -> Board: ...

    def broken_rule(self, state: Stones, cell: str) -> str | None:
        """A sentence on why the mover may not put a stone on this empty cell."""
        return None

    def may_pass(self, state: Stones) -> bool:
        return False

    def start(self, setup: Setup) -> Stones:
        board = self.board(setup.options)
        return Stones(board, dict(setup.options), board.cells)

    def to_move(self, state: Stones) -> int:
        return state.mover

    def legal_moves(self, state: Stones) -> Sequence[str]:
        if self.outcome(state):
            return ()
        moves = state.empty
        if type(self).broken_rule is not StoneGame.broken_rule:  # or a robot would waste its time
            moves = tuple(cell for cell in moves if not self.broken_rule(state, cell))
        return (*moves, _PASS) if self.may_pass(state) else moves

    def read_move(self, state: Stones, text: str) -> str:
        if text == _PASS and self.may_pass(state):
            return text
        if text == _PASS:
            raise IllegalMove("The rules allow no pass here.")
        if not self.looks_like_move(text):
            example = state.board.cells[len(state.board.cells) // 2]
            raise UnreadableMove(f"A move is a cell's column and row, such as {example}.")
        if text not in state.board:
            raise IllegalMove(f"This board has no cell {text}.")
        if text not in state.empty:
            raise IllegalMove(f"There is a stone on {text} already.")
        if rule := self.broken_rule(state, text):
            raise IllegalMove(rule)
        return text

    def write_move(self, state: Stones, move: str) -> str:
        return move

    def encode_move(self, move: str) -> str:
        return move

    def decode_move(self, stored: str) -> str:
        return stored

    def play(self, state: Stones, move: str) -> Stones:
        if move == _PASS:
            return state._replace(mover=1 - state.mover, last=move, passes=state.passes + 1)
        return state.placed(move)

    def out_of_turn(self, state: Stones) -> Stones:
        return state._replace(mover=state.last_mover, last="")

    def example_move(self, state: Stones) -> str:
        moves = self.legal_moves(state)
        return moves[(len(moves) - 1) // 2]

    def sides(self, state: Stones) -> Sequence[str]:
        return self.letters

    def colour(self, seat: int) -> str:
        """Such as "Red", to open a sentence."""
        return self.inks[seat].word.capitalize()

    def goal(self, state: Stones, seat: int) -> Goal:
        return Goal(self.goals[seat] if self.goals else self.summary, self.inks[seat].word)

    def describe(self, state: Stones) -> Data:
        """`stones`."""
        cells = ((cell, state.owner(cell)) for cell in state.board.cells)
        return {"stones": [{"cell": cell, "seat": s} for cell, s in cells if s is not None]}

    def strategy(self) -> Strategy[Stones, str]:
        return StoneStrategy(self)

    def diagram(self, state: Stones, view: View) -> Diagram:
        marks = {
            cell: (self.letters[seat], self.inks[seat])
            for seat, own in enumerate(state.by_seat)
            for cell in own
        }
        notes = [Key("The last stone is in brackets.")] if state.last in state.board else []
        return Diagram(board_diagram(state.board, marks, state.last), notes)

    def scene(self, state: Stones, view: View) -> Scene:
        board = state.board
        shapes = board_shapes(board, edges={edge: self.inks[s] for edge, s in self.edges.items()})
        for cell in board.cells:
            if (seat := state.owner(cell)) is not None:
                shapes += self._stone(board.centre(cell), seat)
        if state.last in board:
            shapes.append(Disc(board.centre(state.last), _STONE + 0.06, None, Ink.BLACK, 0.1))
        cells = (move for move in self.legal_moves(state) if move in board)
        return Scene(shapes, [target_at(board, cell, [cell]) for cell in cells])

    def _stone(self, centre: tuple[float, float], seat: int) -> list[Shape]:
        """The second seat's has a dot, so that they differ in grey too."""
        stone, dot = Disc(centre, _STONE, self.inks[seat], Ink.BLACK, 0.03), Disc(centre, 0.1, None)
        contrast = Ink.BLACK if self.inks[seat] == Ink.WHITE else Ink.WHITE
        return [stone, dot._replace(fill=contrast)] if seat else [stone]

    def sample_tiles(self) -> Sequence[Choice]:
        return [Choice(self.colour(seat), picture=self._stone((0, 0), seat)) for seat in (0, 1)]

    def display(self, state: Stones, view: View) -> Display:
        is_laid = state.last in state.board
        laid = [Polygon(state.board.outline(state.last), Ink.FAINT)] if is_laid else []
        return Display(self.scene(state, view), inks=self.inks, laid=laid)

    def partial_move(self, state: Stones, view: View, steps: Steps) -> PartialMove:
        (chosen, after), board = self.tried(state, steps), state.board
        moves = self.legal_moves(state)
        spots = [
            Spot(cell, Steps(cell), board.centre(cell), 0.45, board.outline(cell), cell == chosen)
            for cell in moves
            if cell in board
        ]
        trays = buttons([move for move in moves if move not in board], chosen)
        display = self.display(after, view)._replace(trays=trays)
        return one_step(display, spots, chosen, "Choose a cell.")


class StoneStrategy(Strategy[Stones, str]):
    def key(self, state: Stones) -> Hashable:
        return state.by_seat, state.mover, state.passes

    def likeness(self, state: Stones) -> str:
        """Every board is the same after a half turn, and then its cells come in reverse order."""
        marks = {state.mover: "m", state.last_mover: "o", None: "."}
        text = "".join(marks[state.owner(cell)] for cell in state.board.cells)
        return min(text, text[::-1])
