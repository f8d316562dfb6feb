"""The rules of Hex."""

from types import MappingProxyType

from pbem.games import Option, Options, Outcome, whole_number
from pbem.games.hex.chains import EDGES, joins_edges
from pbem.games.hex.sheet import SHEET
from pbem.games.hex.strategy import HexStrategy
from pbem.games.kit import Board, StoneGame, Stones, rhombus


class Hex(StoneGame):
    title = "Hex"
    rank = 4
    summary = "Join your two sides of the board with a chain of stones."
    options = (Option("size", "Cells along each side, 3 to 19 (11).", "N", whole_number(3, 19)),)
    small_board = MappingProxyType({"size": 7})
    sheet = SHEET
    goals = ("Join the top side to the bottom.", "Join the left side to the right.")
    edges = MappingProxyType({edge: seat for seat, pair in enumerate(EDGES) for edge in pair})

    def board(self, options: Options) -> Board:
        return rhombus(options.get("size", 11))

    def outcome(self, state: Stones) -> Outcome | None:
        seat = state.last_mover
        if not joins_edges(state.board, state.by_seat[seat], seat):
            return None
        one, other = EDGES[seat]
        return Outcome((seat,), f"{self.colour(seat)} has joined the {one} side to the {other}.")

    def strategy(self) -> HexStrategy:
        return HexStrategy(self)
