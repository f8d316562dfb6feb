"""The puzzles, as the server sees them."""

from collections.abc import Sequence

from pbem.drawing import Scene
from pbem.games import (
    Choice,
    Data,
    Diagram,
    Display,
    Effect,
    EffectKind,
    Game,
    Goal,
    Option,
    Options,
    Outcome,
    PartialMove,
    Search,
    Setup,
    Steps,
    Strategy,
    Verb,
    View,
)
from pbem.games.options import OneOf
from pbem.games.tantrix.description import describe_table
from pbem.games.tantrix.puzzles import PUZZLE_NAMES, PUZZLES, is_solution, unlaid
from pbem.games.tantrix.solitaire import hint, notation, taps
from pbem.games.tantrix.solitaire.diagram import draw_diagram
from pbem.games.tantrix.solitaire.moves import MOST_MOVES, Move, State, single_steps, stepped
from pbem.games.tantrix.solitaire.picture import draw_picture
from pbem.games.tantrix.solitaire.sheet import SHEET
from pbem.games.tantrix.solitaire.strategy import FollowSolution
from pbem.games.tantrix.taps import sample_tiles
from pbem.plurals import counted

_USUAL_PUZZLE = "discovery10"
_PUZZLE_NAME = OneOf(tuple(PUZZLES), PUZZLE_NAMES)


class TantrixPuzzle(Game[State, Move]):
    title = "TantrixPuzzle"
    rank = 9
    summary = "Lay a set of Tantrix tiles so that one colour makes a single loop."
    sheet = SHEET
    players = range(1, 2)
    lists_every_move = False
    options = (
        Option("puzzle", f"{PUZZLE_NAMES}. Without it, {_USUAL_PUZZLE}.", "NAME", _PUZZLE_NAME),
    )
    verbs = (
        Verb(
            "hint",
            "",
            "Gives a step towards a solution that keeps every tile laid, or says there is none.",
            "",
            Search(lambda question: question.state, hint.answer),
            on_board=True,
            slow=True,
        ),
    )

    def category(self, options: Options) -> str:
        return str(options.get("puzzle", _USUAL_PUZZLE))

    def start(self, setup: Setup) -> State:
        return State(self.category(setup.options), {})

    def to_move(self, state: State) -> int:
        return 0

    def legal_moves(self, state: State) -> Sequence[Move]:
        """Those of one step. Any run of steps is legal too."""
        return () if state.over else single_steps(state)

    def looks_like_move(self, text: str) -> bool:
        return notation.is_move(text)

    def read_move(self, state: State, text: str) -> Move:
        return notation.read_move(state, text)

    def write_move(self, state: State, move: Move) -> str:
        return notation.write_move(state, move)

    def encode_move(self, move: Move) -> str:
        return notation.encode_move(move)

    def decode_move(self, stored: str) -> Move:
        return notation.decode_move(stored)

    def play(self, state: State, move: Move) -> State:
        layout = state.layout
        for step in move:
            layout = stepped(state.puzzle, layout, step)
        changed = frozenset(cell for cell, _ in layout.items() - state.layout.items())
        solved = is_solution(state.puzzle, layout)
        return State(state.name, layout, state.moves_made + 1, changed, solved)

    def outcome(self, state: State) -> Outcome | None:
        if state.solved:
            moves = counted(state.moves_made, "move")
            return Outcome((0,), f"The puzzle {state.name} is solved, in {moves}.")
        if state.over:
            return Outcome((), f"The puzzle {state.name} is unsolved after {MOST_MOVES} moves.")
        return None

    def goal(self, state: State, seat: int) -> Goal:
        puzzle = state.puzzle
        return Goal(f"Lay all {len(puzzle.numbers)} tiles to make {puzzle.aim}.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        old, new = ({tile.number for tile in each.layout.values()} for each in (before, after))
        return [Effect(EffectKind.LAID, len(new - old)), Effect(EffectKind.LIFTED, len(old - new))]

    def strategy(self) -> Strategy[State, Move]:
        return FollowSolution(self)

    def describe(self, state: State) -> Data:
        """`tiles`, `spaces` and `hands`."""
        spaces = {} if state.over else notation.names_on(state.layout)
        hand = list(unlaid(state.puzzle, state.layout))
        return describe_table(state.layout, spaces) | {"hands": [hand]}

    def diagram(self, state: State, view: View) -> Diagram:
        return draw_diagram(state)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state)

    def sample_tiles(self) -> list[Choice]:
        return sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        move = self.read_move(state, steps.move) if steps.move else ()
        return taps.partial_move(state, move, steps.picked)
