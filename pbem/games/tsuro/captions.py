"""What the diagram and the picture say in words."""

from pbem.drawing import Ink
from pbem.games.tsuro.board import MARKERS, cell_name
from pbem.games.tsuro.state import Fate, State
from pbem.games.tsuro.tiles import Tile
from pbem.plurals import counted

INKS = (Ink.RED, Ink.BLUE, Ink.GREEN, Ink.PURPLE, Ink.ORANGE, Ink.SKY, Ink.YELLOW, Ink.BLACK)
COLOUR_NAMES = ("red", "blue", "green", "purple", "orange", "light blue", "yellow", "black")


def standing(state: State, seat: int) -> str:
    if seat in state.exits:
        return state.exits[seat].fate.value
    count = len(state.hands[seat])
    facts = [f"faces {cell_name(state.places[seat].cell)}"] if seat in state.places else []
    if not state.over:
        facts.append(counted(count, "tile"))
        if seat == state.dragon:
            facts.append("the dragon")
    return ", ".join(facts)


def forecast(state: State, seat: int, tile: Tile, for_page: bool = False) -> list[str]:
    """Where each marker would go if the seat laid the tile now, the seat's own first.

    A page names no cells, and names markers by their colours.
    """
    if seat not in state.places:
        return []
    cell = state.places[seat].cell
    after, lines = state.with_markers_moved(cell, tile), []
    for other in sorted(state.facing(cell), key=lambda other: (other != seat, other)):
        marker = COLOUR_NAMES[other] if for_page else MARKERS[other]
        if other not in after.exits:
            if not for_page:
                lines.append(f"{marker} to {cell_name(after.places[other].cell)}")
        elif after.exits[other].fate == Fate.COLLISION:
            lines.append(f"{marker} collides")
        else:
            lines.append(f"{marker} runs off")
    return lines if tile in state.allowed_tiles(seat) else [*lines, "not allowed"]


def shown_markers(state: State) -> list[int]:
    """The survivors', and those that the last tile put out."""
    return [seat for seat in (*state.just_out, *state.survivors) if seat in state.places]


def shown_hand(state: State, seat: int | None) -> tuple[int, ...]:
    return () if seat is None or state.over else state.hands[seat]
