"""Chess, as the server asks for it."""

from collections.abc import Sequence
from types import MappingProxyType

import chess

from pbem.drawing import Scene
from pbem.games import (
    Choice,
    Data,
    Diagram,
    Display,
    Game,
    Goal,
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    View,
)
from pbem_chess import looks, notation
from pbem_chess.pgn import PGN
from pbem_chess.pieces import shapes_of
from pbem_chess.state import CLAIM, SIDES, State, after, first_state, ground_for_a_claim, outcome
from pbem_chess.strategy import ChessStrategy


class Chess(Game[State, str]):
    title = "Chess"
    summary = "Checkmate the other king."
    case_matters = True
    move_pattern = notation.PATTERN
    spoken = MappingProxyType(
        {"king": "K", "queen": "Q", "rook": "R", "bishop": "B", "knight": "N"}
        | {"castling": "castle", "kingside": "O-O", "queenside": "O-O-O"}
    )
    faces_reader = True
    record_format = PGN

    def start(self, setup: Setup) -> State:
        return first_state()

    def to_move(self, state: State) -> int:
        return state.seat

    def legal_moves(self, state: State) -> Sequence[str]:
        if outcome(state):
            return []
        moves = [move.uci() for move in state.board.legal_moves]
        return [*moves, CLAIM] if ground_for_a_claim(state) else moves

    def read_move(self, state: State, text: str) -> str:
        return notation.read(state, text)

    def write_move(self, state: State, move: str) -> str:
        return notation.spell(state, move)

    def encode_move(self, move: str) -> str:
        return move

    def decode_move(self, stored: str) -> str:
        return stored

    def play(self, state: State, move: str) -> State:
        return after(state, move)

    def outcome(self, state: State) -> Outcome | None:
        return outcome(state)

    def out_of_turn(self, state: State) -> State:
        return after(state, chess.Move.null().uci())._replace(last=state.last)

    def example_move(self, state: State) -> str:
        """The first in a fixed order that does not end the game, so that it gives nothing away."""
        moves = self.legal_moves(state)
        quiet = (move for move in moves if not outcome(after(state, move)))
        return self.write_move(state, next(quiet, moves[0]))

    def sides(self, state: State) -> Sequence[str]:
        return [side.lower() for side in SIDES]

    def goal(self, state: State, seat: int) -> Goal:
        return Goal(f"Checkmate the {SIDES[1 - seat].lower()} king.")

    def describe(self, state: State) -> Data:
        """`fen` and `pieces`."""
        return {"fen": state.board.fen(), "pieces": looks.symbols(state)}

    def strategy(self) -> Strategy[State, str]:
        return ChessStrategy(self)

    def diagram(self, state: State, view: View) -> Diagram:
        return looks.diagram(state, view)

    def scene(self, state: State, view: View) -> Scene:
        return looks.scene(state, view, self.legal_moves(state))

    def display(self, state: State, view: View) -> Display:
        return looks.display(state, view)

    def sample_tiles(self) -> Sequence[Choice]:
        pieces = (chess.Piece(kind, chess.WHITE) for kind in reversed(chess.PIECE_TYPES))
        return [
            Choice(chess.piece_name(each.piece_type).capitalize(), picture=shapes_of(each.symbol()))
            for each in pieces
        ]

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        chosen = self.read_move(state, steps.move) if steps.move else ""
        shown = after(state, chosen) if chosen else state
        picked = "" if chosen else steps.picked
        return looks.partial_move(state, view, self.legal_moves(state), picked, chosen, shown)
