"""The game on a page."""

from collections.abc import Sequence

from pbem.drawing import Ink, Polygon, Scene, Shape
from pbem.games.grids.hexagons import corners, spot_on
from pbem.games.grids.paths import Cell
from pbem.games.interface import IllegalMove
from pbem.games.partial_moves import Choice, Display, PartialMove, Spot, Stage, Steps, Tray
from pbem.games.tantrix.game_picture import draw_spaces, draw_table
from pbem.games.tantrix.layout import ORIGIN, space_names
from pbem.games.tantrix.notation import write_move
from pbem.games.tantrix.picture import INKS, draw_rim, draw_tile, draw_tiles
from pbem.games.tantrix.tiles import Tile
from pbem.games.tantrix.turns import SEAT_COLOURS, Move, State
from pbem.plurals import counted

_INKS = [INKS[colour] for colour in SEAT_COLOURS]


def _caption(state: State) -> str:
    if state.over:
        return "The best path of each player is drawn wide."
    bag = counted(len(state.bag), "tile")
    return f"{bag} in the bag. Purple rim: just laid. Orange: forced. Grey: barred."


def _hands(state: State, names: Sequence[str], seats: Sequence[int]) -> list[Tray]:
    def shown(number: int) -> Choice:
        return Choice(f"Tile {number}", picture=draw_tile(ORIGIN, Tile(number)))

    held = [seat for seat in seats if state.hands[seat] and not state.over]
    return [Tray(f"{names[seat]}'s tiles", [*map(shown, state.hands[seat])], seat) for seat in held]


def _laid(state: State, move: Move | None = None) -> list[Polygon]:
    """The tile that was chosen, and then those that it forced, as far as `_table` shows them."""
    if move and len(state.bag) > 1:
        return [Polygon(corners(move.cell), None)]
    after = state.after(move) if move else state
    cells = [after.chosen, *(cell for _, cell in after.filled)]
    return [Polygon(corners(cell), None) for cell in cells if cell]


def display(state: State, names: Sequence[str]) -> Display:
    scene = Scene(draw_table(state) + draw_spaces(state))
    return Display(scene, _hands(state, names, state.playing), _caption(state), _INKS, _laid(state))


def partial_move(state: State, names: Sequence[str], move: Move | None, picked: str) -> PartialMove:
    moves, hand = state.moves(), state.hands[state.mover]
    if picked and picked not in map(str, hand):
        raise IllegalMove("That tile is not in your hand.")
    held = move.tile.number if move else int(picked or 0)

    def steps(to: Move) -> Steps:
        return Steps(write_move(state, to))

    def in_hand(number: int) -> Choice:
        own = [each for each in moves if each.tile.number == number]
        same_place = [each for each in own if move and each.cell == move.cell]
        if len({each.cell for each in own}) == 1:
            same_place = own
        to = steps(same_place[0]) if same_place else Steps(picked=str(number)) if own else None
        return Choice(f"Tile {number}", to, draw_tile(ORIGIN, Tile(number)), number == held)

    def spot(cell: Cell, here: list[Move]) -> Spot:
        is_chosen = move in here
        to = here[(here.index(move) + 1) % len(here)] if move and is_chosen else here[0]
        name = space_names(state.table.spaces)[cell]
        return spot_on(cell, name, steps(to), is_chosen)

    open_to: dict[Cell, list[Move]] = {}
    for each in moves:
        if held in (0, each.tile.number):
            open_to.setdefault(each.cell, []).append(each)
    spots = [spot(*entry) for entry in open_to.items()]
    trays = [Tray("Your tiles", [*map(in_hand, hand)])]
    if move:
        ways = [
            Choice(write_move(state, way), steps(way), draw_tile(ORIGIN, way.tile), way == move)
            for way in open_to[move.cell]
        ]
        trays.append(Tray("Rotation", ways))
    trays += _hands(state, names, [seat for seat in state.playing if seat != state.mover])
    shown = Display(Scene(_table(state, move)), trays, _caption(state), _INKS, _laid(state, move))
    if move:
        unknown = "Forced tiles may follow, once you have drawn." if len(state.bag) > 1 else ""
        return PartialMove(shown, spots, Stage.COMPLETE, unknown)
    first = "Fill a forced space." if any(state.fills()) else "Choose a tile, or tap a space."
    return PartialMove(shown, spots, Stage.INCOMPLETE, "Tap a marked space." if held else first)


def _table(state: State, move: Move | None) -> list[Shape]:
    """The tiles that follow by force are shown only when no unknown tile can be among them."""
    if not move:
        return draw_table(state) + draw_spaces(state)
    if len(state.bag) <= 1:
        return draw_spaces(state) + draw_table(state.after(move))
    tiles = draw_tiles({**state.table.layout, move.cell: move.tile})
    return draw_spaces(state) + tiles + draw_rim(move.cell, Ink.PURPLE)


def sample_tiles() -> list[Choice]:
    return [Choice(f"Tile {n}", picture=draw_tile(ORIGIN, Tile(n))) for n in (3, 15, 39, 46)]
