"""Reading and writing moves: `34b12,56a12ne` is a play, and `x34,56` an exchange."""

import re
from collections.abc import Sequence

from pbem.games import IllegalMove, UnreadableMove
from pbem.games.grids.hexagons import EDGE_NAMES, across, neighbours
from pbem.games.grids.paths import Cell
from pbem.games.kaliko.layout import Layout, Placement, Play
from pbem.games.kaliko.state import PASS, Move, State
from pbem.games.kaliko.tiles import COLOURS, ROTATIONS, rotations

_STEP = "[ns][ew]?"
_PLACEMENT = rf"([0-9]{{1,2}})([a-f])([0-9]{{1,3}})((?:{_STEP}){{0,6}})"
_PLAY = re.compile(rf"{_PLACEMENT}(,{_PLACEMENT}){{0,6}}")
_EXCHANGE = re.compile(r"x[0-9]{1,2}(,x?[0-9]{1,2}){0,6}")
# Wider than the notation, so that a slip in a reply gets an explanation and is not sent as chat.
ATTEMPT = re.compile(r"([0-9]{1,2}[a-z][0-9]|x[0-9])[0-9a-z,]*|[0-9]{1,2}[a-f](,[0-9a-z,]*)?")
_FORM = (
    "That is not a Kaliko move. For each tile give its number, its rotation (a to f) and the"
    " number of a space, with commas between tiles and no spaces: 34b12,56a9. For a cell beyond"
    " the spaces add n, ne, se, s, sw or nw: 56a12ne. To exchange tiles, list them after x:"
    " x34,56. Or send pass."
)


def read_move(state: State, text: str) -> Move:
    if text == "pass":
        return PASS
    if _EXCHANGE.fullmatch(text):
        return _read_exchange(state, [int(number) for number in re.findall("[0-9]+", text)])
    placements = read_placements(state, text)
    play = tuple(sorted(placements))
    check_scores(state.layout.with_tiles(placements), play)
    return Move(play)


def write_move(layout: Layout, move: Move) -> str:
    if move.exchange:
        return "x" + ",".join(map(str, move.exchange))
    spaces = layout.spaces()
    places = sorted((*_directions(spaces, cell), tile.name) for cell, tile in move.play)
    return ",".join(f"{name}{space}{steps}" for space, steps, name in places) or "pass"


def _directions(spaces: Sequence[Cell], cell: Cell) -> tuple[int, str]:
    """The number of the nearest space, and the steps from there to the cell."""
    reached = {space: (number, "") for number, space in enumerate(spaces, 1)}
    while cell not in reached:
        for start, (number, steps) in list(reached.items()):
            for neighbour, step in zip(neighbours(start), EDGE_NAMES, strict=True):
                reached.setdefault(neighbour, (number, steps + step))
    return reached[cell]


def _check_held(state: State, numbers: Sequence[int]) -> None:
    for number in numbers:
        if number not in state.hands[state.mover]:
            raise IllegalMove(f"Tile {number} is not in your hand.")
        if numbers.count(number) > 1:
            raise IllegalMove(f"You name tile {number} twice. There is only one of each tile.")


def _read_exchange(state: State, numbers: Sequence[int]) -> Move:
    _check_held(state, numbers)
    if len(numbers) > len(state.bag):
        raise IllegalMove(
            "An exchange draws before it returns tiles, so you cannot exchange more than the"
            f" bag holds, which is {len(state.bag)}."
        )
    return Move(exchange=tuple(sorted(numbers)))


def read_placements(state: State, text: str) -> list[Placement]:
    """In the order written. They fit, but need not score."""
    if not _PLAY.fullmatch(text):
        raise UnreadableMove(_FORM)
    parts = list(re.finditer(_PLACEMENT, text))
    _check_held(state, [int(part[1]) for part in parts])
    layout, spaces, placements = state.layout, state.layout.spaces(), []
    for part in parts:
        placement = cell, tile = _read_placement(spaces, part)
        if cell in layout.pairings:
            raise IllegalMove(f"{part[0]} would lie on another tile. A cell takes only one.")
        if clash := layout.clash(cell, tile.face):
            edge, colour = clash
            raise IllegalMove(
                f"Colours must match on every shared edge. The {EDGE_NAMES[edge]} edge of"
                f" {part[0]} is {COLOURS[tile.face.colours[edge]]}, and it meets {COLOURS[colour]}."
            )
        layout = layout.with_tiles([placement])
        placements.append(placement)
    return placements


def _read_placement(spaces: Sequence[Cell], part: re.Match[str]) -> Placement:
    number, letter, space, steps = part.groups()
    if not 1 <= int(space) <= len(spaces):
        raise IllegalMove(f"There is no space {space}. The spaces are 1 to {len(spaces)}.")
    cell = spaces[int(space) - 1]
    for step in re.findall(_STEP, steps):
        cell, _ = across(cell, EDGE_NAMES.index(step))
    distinct = rotations(int(number))
    return Placement(cell, distinct[ROTATIONS.index(letter) % len(distinct)])


def check_scores(layout: Layout, play: Play) -> None:
    paths, cells = layout.scoring_paths(play), {cell for cell, _ in play}
    if not paths:
        raise IllegalMove(
            "A play must score: its tiles must join two path ends that were open before your"
            " turn. Lengthening a path at one end is not enough."
        )
    if not any(cells <= {cell for cell, _, _ in path.segments} for path in paths):
        raise IllegalMove(
            "One scoring path must run through every tile that you play, and here none does."
        )
