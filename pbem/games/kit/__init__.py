"""Parts from which to build a game. docs/adding-a-game.md walks through them."""

from pbem.drawing.page import Page, centred, largest_scale
from pbem.games.kit.board_drawing import board_diagram, board_shapes, target_at
from pbem.games.kit.boards import Board, Direction, hexagon, rhombus, squares
from pbem.games.kit.pieces import piece_taps
from pbem.games.kit.stones import StoneGame, Stones, StoneStrategy
from pbem.games.partial_moves import buttons
from pbem.games.records import BadRecord, GameRecord, RecordFormat

__all__ = [
    "BadRecord",
    "Board",
    "Direction",
    "GameRecord",
    "Page",
    "RecordFormat",
    "StoneGame",
    "StoneStrategy",
    "Stones",
    "board_diagram",
    "board_shapes",
    "buttons",
    "centred",
    "hexagon",
    "largest_scale",
    "piece_taps",
    "rhombus",
    "squares",
    "target_at",
]
