"""Tsuro on a page."""

from pbem.drawing import Disc, Ink, Polygon, Scene, Shape
from pbem.games.grids.squares import corners
from pbem.games.partial_moves import (
    Choice,
    Display,
    PartialMove,
    Spot,
    Steps,
    Tray,
    one_step,
    spots_at,
)
from pbem.games.tsuro.board import SIZE
from pbem.games.tsuro.captions import INKS, forecast, shown_hand
from pbem.games.tsuro.picture import draw_board, draw_facing, draw_marks, draw_sample
from pbem.games.tsuro.state import State
from pbem.games.tsuro.tiles import Tile, rotations

# Unseen, so that the board stays put when a marker reaches the rim.
_ROOM: list[Shape] = [Disc((at, at), 0.75, None) for at in (0, SIZE - 1)]


def _display(state: State, board: State, trays: list[Tray]) -> Display:
    marks = draw_marks(board)[0] if state.choosing_marks and not state.over else []
    caption = "" if state.over else f"Tiles in the pile: {len(state.pile)}."
    laid = [Polygon(corners(board.last_cell), Ink.WHITE)] if board.last_cell else []
    return Display(Scene(_ROOM + draw_board(board) + marks), trays, caption, INKS, laid)


def display(state: State, seat: int | None) -> Display:
    return _display(state, state, _hand(state, seat))


def _hand(state: State, seat: int | None) -> list[Tray]:
    tiles = [
        Choice(f"Tile {number}", picture=draw_facing(state, seat or 0, Tile(number, 0)))
        for number in shown_hand(state, seat)
    ]
    return [Tray("Your tiles", tiles)] if tiles else []


def choose_mark(state: State, chosen: str, after: State) -> PartialMove:
    shown = _display(state, after, _hand(state, state.mover))
    spots = spots_at(draw_marks(state)[1], chosen)
    return one_step(shown, spots, chosen, "Tap a start mark on the rim.")


def choose_tile(state: State, chosen: Tile | None, after: State) -> PartialMove:
    seat, allowed = state.mover, state.allowed_tiles(state.mover)

    def choice(name: str, tile: Tile, is_chosen: bool, note: str = "") -> Choice:
        steps = Steps(tile.name) if tile in allowed else None
        return Choice(name, steps, draw_facing(state, seat, tile), is_chosen, note)

    hand = []
    for number in state.hands[seat]:
        first = next((tile for tile in allowed if tile.number == number), Tile(number, 0))
        hand.append(choice(f"Tile {number}", first, bool(chosen and chosen.number == number)))
    trays, following = [Tray("Your tiles", hand)], allowed[0]
    if chosen:
        turns = rotations(chosen.number)
        ways = [
            choice(t.name, t, t == chosen, ", ".join(forecast(state, seat, t, for_page=True)))
            for t in turns
        ]
        trays.append(Tray("Rotation", ways))
        same = [tile for tile in turns if tile in allowed]
        following = same[(same.index(chosen) + 1) % len(same)]
    cell = state.places[seat].cell
    spot = Spot("the next square", Steps(following.name), cell, 0.5, corners(cell), bool(chosen))
    shown = _display(state, after, trays)
    return one_step(shown, [spot], chosen.name if chosen else "", "Choose a tile.")


def sample_tiles() -> list[Choice]:
    return [Choice(f"Tile {n}", picture=draw_sample(Tile(n, 0))) for n in (6, 14, 23, 31)]
