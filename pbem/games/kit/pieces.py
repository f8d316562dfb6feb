"""Moving a piece by two taps: one on it, and one where it goes."""

from collections.abc import Callable
from typing import Any

from pbem.games.interface import Game, IllegalMove, View
from pbem.games.kit.boards import Board
from pbem.games.partial_moves import PartialMove, Spot, Steps, buttons, one_step

Ends = tuple[str, str]  # the cells from which and to which a move goes


def piece_taps(
    game: Game[Any, Any],
    state: Any,
    view: View,
    steps: Steps,
    board: Board,
    ends: Callable[[Any], Ends | None],
) -> PartialMove:
    """A whole `partial_move`. A move with no ends, or the same as another's, gets a button."""
    chosen, after = game.tried(state, steps)
    moves = {game.write_move(state, move): ends(move) for move in game.legal_moves(state)}
    origins = {cells[0] for cells in moves.values() if cells}
    chosen_ends = moves.get(chosen)
    picked = chosen_ends[0] if chosen_ends else steps.picked
    if picked and picked not in origins:
        raise IllegalMove("Choose one of your pieces that can move.")
    taps = {cell: Steps(picked=cell) for cell in sorted(origins)}
    unplaced = []
    for text, cells in moves.items():
        if cells and cells[0] != picked:
            continue
        if cells and not taps.get(cells[1], Steps()).move:
            taps[cells[1]] = Steps(text)
        else:
            unplaced.append(text)
    is_turned = game.faces_reader and view.seat == 1
    spots = [
        Spot(
            cell,
            then,
            board.centre(cell, is_turned),
            0.5,
            board.outline(cell, is_turned),
            is_chosen=then.move == chosen if chosen else cell == picked,
            is_empty=bool(then.move),
        )
        for cell, then in taps.items()
    ]
    display = game.display(state if game.reveals(state, after) else after, view)
    display = display._replace(trays=[*display.trays, *buttons(unplaced, chosen)])
    return one_step(
        display, spots, chosen, "Choose where it goes." if picked else "Choose a piece."
    )
