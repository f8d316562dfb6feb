"""Trilbert's turns, notation and endings."""

import re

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
    IllegalMove,
    Option,
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    UnreadableMove,
    View,
    whole_number,
)
from pbem.games.trilbert.diagram import draw_diagram
from pbem.games.trilbert.layout import WIDEST, first_layout
from pbem.games.trilbert.picture import draw_picture
from pbem.games.trilbert.piece import COLOUR_NAMES, COLOURS, PASS, ROTATIONS, Piece
from pbem.games.trilbert.sheet import SHEET
from pbem.games.trilbert.state import State

_MOVE = re.compile(r"([a-z])([0-9]{1,4})|([0-9]{1,4})([a-z])")
_LIMIT = f"No two pieces may be more than {WIDEST} cells apart, across or down."
_ENDINGS = {
    "lose_largest": "the largest group loses",
    "win_largest": "the largest group wins",
    "no_largest": "it is a draw",
}


class Trilbert(Game[State, Piece]):
    title = "Trilbert"
    rank = 1
    summary = "Interlock two-coloured pieces and close a loop of your colour."
    sheet = SHEET
    rules_version = 2  # the first had no limit on size
    options = (
        Option(
            "num_tiles", "Stop at this many pieces, the first included.", "N", whole_number(2, 9999)
        ),
        *(
            Option(name, f"If the last piece makes no loop, {result}.", group="ending")
            for name, result in _ENDINGS.items()
        ),
    )

    def start(self, setup: Setup) -> State:
        ending = next((name for name in _ENDINGS if name in setup.options), "lose_largest")
        return State(
            first_layout(), setup.options.get("num_tiles"), ending, setup.rules_version < 2
        )

    def sides(self, state: State) -> str:
        return COLOURS

    def to_move(self, state: State) -> int:
        return (len(state.layout.rotations) - 1) % 2

    def legal_moves(self, state: State) -> list[Piece]:
        if state.over:
            return []
        positions = state.layout.allowed_positions()
        return [Piece(x, y, rotation) for _, (x, y) in positions for rotation in (0, 1)] or [PASS]

    def looks_like_move(self, text: str) -> bool:
        return bool(_MOVE.fullmatch(text))

    def read_move(self, state: State, text: str) -> Piece:
        if text == "pass" and state.must_pass:
            return PASS
        match = _MOVE.fullmatch(text)
        if not match:
            raise UnreadableMove(
                "That is not a Trilbert move. A move is a rotation, a or b, and a position's"
                " number with no space between them, such as b3."
            )
        letter, number = match[1] or match[4], int(match[2] or match[3])
        if letter not in ROTATIONS:
            raise UnreadableMove(
                f"There is no rotation {letter}. Rotation a has orange on top or on the left, and"
                " rotation b has blue there."
            )
        positions = state.layout.positions()
        if not 1 <= number <= len(positions):
            raise IllegalMove(
                f"There is no position {number}. A piece must interlock with one already laid,"
                f" at one of the positions 1 to {len(positions)}."
            )
        if not state.layout.allows(positions[number - 1]):
            raise IllegalMove(f"Position {number} is past the limit on size. {_LIMIT}")
        return Piece(*positions[number - 1], ROTATIONS.index(letter))

    def was_legal(self, state: State, stored: str) -> bool:
        if state.older_than_limit and (move := self.decode_move(stored)) != PASS:
            is_open = (move.x, move.y) in state.layout.open_centres
            return is_open and self.encode_move(move) == stored
        return super().was_legal(state, stored)

    def write_move(self, state: State, move: Piece) -> str:
        if move == PASS:
            return "pass"
        column, row = move.x, move.y
        earlier = sum(y < row or (y == row and x < column) for x, y in state.layout.open_centres)
        return f"{ROTATIONS[move.rotation]}{earlier + 1}"

    def example_move(self, state: State) -> str:
        if state.layout.nears_limit:
            return super().example_move(state)
        return f"{ROTATIONS[0]}1"  # either rotation fits every position

    def encode_move(self, move: Piece) -> str:
        return "pass" if move == PASS else f"{move.x},{move.y},{ROTATIONS[move.rotation]}"

    def decode_move(self, stored: str) -> Piece:
        if stored == "pass":
            return PASS
        x, y, letter = stored.split(",")
        return Piece(int(x), int(y), ROTATIONS.index(letter))

    def play(self, state: State, move: Piece) -> State:
        if move == PASS:
            return state._replace(passed=True)
        layout = state.layout.with_piece(move)
        return State(layout, state.num_tiles, state.ending, state.older_than_limit)

    def outcome(self, state: State) -> Outcome | None:
        loops = state.layout.loops
        if len(loops) == 2:
            return Outcome((), "The last piece closed a loop of each colour.")
        if loops:
            return Outcome(loops, f"The last piece closed a loop of {COLOUR_NAMES[loops[0]]}.")
        return self._without_a_loop(state) if state.over else None

    def _without_a_loop(self, state: State) -> Outcome:
        if state.out_of_pieces:
            reason = f"All {state.num_tiles} pieces are laid, with no loop."
        else:
            reason = f"No piece fits within the limit of {WIDEST} cells, and there is no loop."
        if state.ending == "no_largest":
            return Outcome((), reason)
        o, x = state.layout.largest_group(0), state.layout.largest_group(1)
        if o == x:
            return Outcome((), f"{reason} The largest groups are equal, at {o}.")
        o_wins = (o > x) == (state.ending == "win_largest")
        reason += f" Orange's largest group is {o} and blue's is {x}, and {_ENDINGS[state.ending]}."
        return Outcome((0 if o_wins else 1,), reason)

    def goal(self, state: State, seat: int) -> Goal:
        colour = COLOUR_NAMES[seat]
        task = f"Close a loop of {colour}."
        if state.num_tiles:
            task += f" With no loop after {state.num_tiles} pieces, {_ENDINGS[state.ending]}."
        return Goal(task, colour)

    def effects(self, before: State, move: Piece, after: State) -> list[Effect]:
        if move == PASS:
            return [Effect(EffectKind.PASSED)]
        return [Effect(EffectKind.CLOSED, len(after.layout.loops))]

    def strategy(self) -> Strategy[State, Piece]:
        from pbem.games.trilbert.strategy import LoopThreats  # only a robot needs it

        return LoopThreats(self)

    def describe(self, state: State) -> Data:
        """`tiles` by their centres, and `spaces`."""
        spaces = [] if state.over else state.layout.allowed_positions()
        return {
            "tiles": [
                {"x": x, "y": y, "rotation": ROTATIONS[rotation]}
                for x, y, rotation in state.layout.pieces()
            ],
            "spaces": [{"x": x, "y": y, "name": str(number)} for number, (x, y) in spaces],
        }

    def diagram(self, state: State, view: View) -> Diagram:
        canvas, notes = draw_diagram(state.layout, numbered=not state.over)
        if state.num_tiles and not state.over:
            layout = state.layout
            limit = (
                f"Pieces laid: {len(layout.rotations)} of {state.num_tiles}. If the last makes"
                f" no loop, {_ENDINGS[state.ending]}. Largest groups now:"
                f" O {layout.largest_group(0)}, X {layout.largest_group(1)}."
            )
            notes = [*notes, limit]
        if state.must_pass:
            notes = [*notes, f"{_LIMIT} So the only move is pass, which ends the game."]
        elif state.layout.nears_limit and not state.over:
            notes = [*notes, f"{_LIMIT} Positions past that limit are left out."]
        return Diagram(canvas, notes)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state.layout, view.names, numbered=not state.over)

    def display(self, state: State, view: View) -> Display:
        from pbem.games.trilbert import taps  # only a page needs it

        return taps.display(state)

    def sample_tiles(self) -> list[Choice]:
        from pbem.games.trilbert import taps

        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        from pbem.games.trilbert import taps

        return taps.partial_move(state, *self.tried(state, steps))
