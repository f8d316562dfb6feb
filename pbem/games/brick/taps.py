"""Brick on a page."""

from pbem.drawing import Disc, Scene, Shape
from pbem.games.brick.board import SquareBoard
from pbem.games.brick.notation import read_move
from pbem.games.brick.picture import draw_board, draw_last_place, draw_sample, targets_of
from pbem.games.brick.state import State
from pbem.games.grids.squares import LEFT
from pbem.games.partial_moves import Choice, Display, PartialMove, one_step, spots_at, ways_at

_CAPTION = "The arrow is the head of the path."


def _scene(state: State) -> Scene:
    """With unseen room for a mark on the border, so that the board stays put."""
    room = [Disc(target.centre, 0.35, None) for target in targets_of(State(state.board, {}))]
    return Scene([*room, *draw_board(state)])


def display(state: State) -> Display:
    return Display(_scene(state), caption=_CAPTION, laid=draw_last_place(state))


def partial_move(state: State, chosen: str, after: State) -> PartialMove:
    targets = targets_of(state)

    def picture(name: str) -> list[Shape]:
        move = read_move(state, name.lower())
        return draw_sample(state.board, move.tile, (move.side, move.tile[move.side]))

    if state.head:  # there is one place, so its tiles are offered at once
        [tray] = ways_at(targets, chosen or targets[0].moves[0], "Tile", picture)
        choices = [choice._replace(is_chosen=choice.name == chosen) for choice in tray.choices]
        trays, prompt = [tray._replace(choices=choices)], "Choose a tile."
    else:
        trays, prompt = ways_at(targets, chosen, "Tile", picture), "Tap where the path is to enter."
    shown = Display(_scene(after), trays, _CAPTION, laid=draw_last_place(after))
    return one_step(shown, spots_at(targets, chosen), chosen, prompt)


def sample_tiles() -> list[Choice]:
    board, names = SquareBoard(1, 1), {"+": "Crossing", "/": "Curves", "\\": "Curves"}
    return [
        Choice(names[sign], picture=draw_sample(board, tile, (LEFT, tile[LEFT])))
        for sign, tile in board.tiles.items()
    ]
