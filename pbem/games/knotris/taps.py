"""Knotris on a page. Several drops make one move if the player asks for more."""

from pbem.drawing import Ink, Polygon, Scene, Shape
from pbem.games.grids.squares import corners
from pbem.games.knotris.bag import IN_SIGHT
from pbem.games.knotris.picture import draw_tile, draw_well
from pbem.games.knotris.state import HOLD, Drop, Gains, Move, State, Step, spell
from pbem.games.knotris.tiles import ROTATIONS
from pbem.games.knotris.well import COLUMNS, HEIGHT, height
from pbem.games.partial_moves import Choice, Display, PartialMove, Spot, Stage, Steps, Tray

_KEY = "A red cross is a mismatch, and a wide orange strand a closed loop."
_FEWEST_ROWS, _SPARE_ROWS = 5, 2


def _picture(kind: str, rotation: int = 1) -> list[Shape]:
    return draw_tile((0, 0), ROTATIONS[kind][rotation - 1], Ink.WHITE)


def _waiting(state: State, first: int, seen: int) -> list[Tray]:
    """Only the tiles that were in sight before the move began."""
    names = ("Now", "Next", "Then", "Then")
    coming = [*zip(names, state.bag.shown, strict=True)][first:seen]
    offers = [*coming, ("Held", state.held)]
    choices = [Choice(f"{w}: {kind}", None, _picture(kind), note=w) for w, kind in offers if kind]
    return [Tray("To come", choices)] if choices else []


def _rows_shown(*states: State) -> int:
    """The well is mostly empty, so a page shows only its lower part until it fills."""
    highest = max((-y for state in states for _, y in state.well), default=0)
    return min(max(highest + _SPARE_ROWS, _FEWEST_ROWS), HEIGHT)


def _display(state: State, rows: int, trays: list[Tray]) -> Display:
    highest = max((-y for _, y in state.well), default=0)
    caption = f"The tiles reach row {highest} of {HEIGHT}. {_KEY}"
    fresh = [cell for cell, placed in state.well.items() if state.is_fresh(placed)]
    laid = [Polygon(corners(cell), Ink.PAPER) for cell in fresh]
    return Display(Scene(draw_well(state, rows)), trays, caption, laid=laid)


def display(state: State) -> Display:
    trays = [] if state.ending else _waiting(state, 0, IN_SIGHT)
    return _display(state, _rows_shown(state), trays)


def partial_move(state: State, move: Move, picked: str) -> PartialMove:
    states = [state._replace(moves=state.moves + 1, latest=Gains()) if move else state]
    for step in move:
        states.append(states[-1].after(step))
    end = states[-1]
    may_go_on = not end.ending and end.bag.drawn - state.bag.drawn < IN_SIGHT
    is_open = not move or (may_go_on and (bool(picked) or move[-1] is HOLD))
    settled, now = (move, end) if is_open else (move[:-1], states[-2])
    last = None if is_open else move[-1]

    def then(step: Step) -> Steps:
        return Steps(spell((*settled, step)))

    turns = range(1, len(ROTATIONS[now.current]) + 1)
    rotation = last.rotation if last else next((n for n in turns if picked == str(n)), 1)
    ways = [
        Choice(
            f"Rotation {n}",
            then(Drop(last.column, n)) if last else _turned(settled, n),
            _picture(now.current, n),
            n == rotation,
        )
        for n in turns
    ]
    spots, rows = [], _rows_shown(state, *states[:-1])
    for x, letter in enumerate(COLUMNS):
        is_chosen = bool(last and last.column == x)
        drop = Drop(x, rotation % len(turns) + 1 if is_chosen else rotation)
        top = -rows - 0.5
        outline = [(x - 0.5, top), (x + 0.5, top), (x + 0.5, -0.5), (x - 0.5, -0.5)]
        landing = x, -min(height(end.well, x) + 1, rows)
        spots.append(Spot(letter, then(drop), landing, 0.5, outline, is_chosen))
    others = [Choice("Hold", then(HOLD))] if now.may_hold else []
    if last and may_go_on:
        others.append(Choice("Add a drop", _turned(move, 1)))
    seen = IN_SIGHT - (now.bag.drawn - state.bag.drawn)
    trays = [Tray("Drop", ways), *_waiting(now, 1, seen), Tray("", others)]
    gain = f"This scores {end.latest.points}." if move and end.latest.points else ""
    stage = Stage.INCOMPLETE if not move else Stage.MAY_END if may_go_on else Stage.COMPLETE
    shown = _display(end, rows, trays)
    return PartialMove(shown, spots, stage, "Tap a column." if is_open else gain)


def _turned(settled: Move, rotation: int) -> Steps:
    """The next tile is in hand, in this rotation."""
    return Steps(spell(settled), str(rotation))


def sample_tiles() -> list[Choice]:
    return [Choice(kind, picture=_picture(kind), note=kind.capitalize()) for kind in ROTATIONS]
