"""A puzzle on a page. Any number of tiles can be laid, moved and turned as one move."""

from collections.abc import Sequence
from functools import reduce

from pbem.drawing import Scene, Shape
from pbem.games.grids.hexagons import reading_order, spot_on
from pbem.games.grids.paths import Cell
from pbem.games.interface import IllegalMove
from pbem.games.partial_moves import Choice, Display, PartialMove, Spot, Stage, Steps, Tray
from pbem.games.tantrix.layout import ORIGIN, Layout, surroundings
from pbem.games.tantrix.picture import draw_space, draw_tile
from pbem.games.tantrix.puzzles import faults, is_solution, unlaid
from pbem.games.tantrix.solitaire.moves import (
    Lay,
    Lift,
    Move,
    State,
    Step,
    Swap,
    cell_of,
    open_spaces,
    stepped,
)
from pbem.games.tantrix.solitaire.notation import names_on, write_move
from pbem.games.tantrix.solitaire.picture import draw_layout
from pbem.games.tantrix.tiles import OPEN, Tile

_SWAPPING = "x"  # after the number of the tile that is picked


def _face(tile: Tile) -> Sequence[Shape]:
    return draw_tile(ORIGIN, tile)


def _display(state: State, trays: Sequence[Tray]) -> Display:
    spaces = {} if state.over else names_on(state.layout)
    plates = [shape for cell, name in spaces.items() for shape in draw_space(cell, name)]
    caption = f"Make {state.puzzle.aim} with all the tiles. ! marks edges that clash."
    return Display(Scene(plates + draw_layout(state)), trays, caption)


def display(state: State) -> Display:
    hand = [Choice(f"Tile {n}", None, _face(Tile(n))) for n in unlaid(state.puzzle, state.layout)]
    return _display(state, [Tray("In hand", hand)] if hand else [])


class Draft:
    def __init__(self, state: State, move: Move, picked: str) -> None:
        if picked and picked.removesuffix(_SWAPPING) not in map(str, state.puzzle.numbers):
            raise IllegalMove("That tile is not one of yours.")
        self.state, self.move, self.layout = state, move, _laid_out(state, move)
        self.held = int(picked.removesuffix(_SWAPPING) or 0)
        self.lying_at = cell_of(self.layout, self.held)
        self.is_swapping = picked.endswith(_SWAPPING) and bool(self.lying_at)
        self.written = write_move(state, move)
        # Another go with the tile that was laid last takes the place of that step.
        is_redone = move and isinstance(move[-1], Lay) and move[-1].tile.number == self.held
        self._settled = move[:-1] if is_redone else move
        self._before = _laid_out(state, self._settled)

    def picking(self, word: object) -> Steps:
        return Steps(self.written, str(word))

    def then(self, step: Step, picked: object = "") -> Steps:
        state, settled, before = self.state, self._settled, self._before
        if isinstance(step, Swap):
            settled, before = self.move, self.layout
        after = stepped(state.puzzle, before, step)
        move = () if after == state.layout else settled if after == before else (*settled, step)
        return Steps(write_move(state, move), str(picked))

    def spaces(self) -> list[Cell]:
        rest = [cell for cell in self.layout if cell != self.lying_at]
        cells = open_spaces(rest) if rest else set(names_on(self.state.layout))
        return sorted(cells - self.layout.keys(), key=reading_order)

    def best_turn(self, cell: Cell) -> Tile:
        rest = {at: tile for at, tile in self.layout.items() if at != self.lying_at}
        around, goals = surroundings(rest, cell), [g.colour for g in self.state.puzzle.goals]

        def misfit(tile: Tile) -> tuple[int, int]:
            met = [pair for pair in zip(around, tile.edges, strict=True) if pair[0] != OPEN]
            return sum(a != b for a, b in met), -sum(a == b and a in goals for a, b in met)

        return min((Tile(self.held, turn) for turn in range(6)), key=misfit)


def _laid_out(state: State, move: Move) -> Layout:
    return reduce(lambda layout, step: stepped(state.puzzle, layout, step), move, state.layout)


def _tap_on_tile(draft: Draft, number: int) -> Steps:
    held, cell = draft.held, draft.lying_at
    if number == held:
        turn = cell and Lay(cell, Tile(held, (draft.layout[cell].rotation + 1) % 6))
        return draft.then(turn, held) if turn else draft.picking("")
    if draft.is_swapping:
        return draft.then(Swap(*sorted((held, number))))
    return draft.picking(number)


def _spots(draft: Draft) -> list[Spot]:
    def spot(name: str, steps: Steps, cell: Cell) -> Spot:
        return spot_on(cell, name, steps, cell == draft.lying_at, cell not in draft.layout)

    names, held = names_on(draft.layout), draft.held
    spaces = [
        spot(
            f"space {names.get(cell, '')}", draft.then(Lay(cell, draft.best_turn(cell)), held), cell
        )
        for cell in (draft.spaces() if held and not draft.is_swapping else ())
    ]
    return spaces + [
        spot(f"tile {tile.number}", _tap_on_tile(draft, tile.number), cell)
        for cell, tile in draft.layout.items()
    ]


def _trays(draft: Draft) -> list[Tray]:
    held, cell = draft.held, draft.lying_at
    hand = [
        Choice(f"Tile {number}", _tap_on_tile(draft, number), _face(Tile(number)), number == held)
        for number in unlaid(draft.state.puzzle, draft.layout)
    ]
    trays = [Tray("In hand", hand)] if hand else []
    if cell:
        ways = [
            Choice(
                f"Rotation {n}", draft.then(Lay(cell, t), held), _face(t), t == draft.layout[cell]
            )
            for n, t in enumerate((Tile(held, turn) for turn in range(6)), 1)
        ]
        swap = draft.picking(str(held) if draft.is_swapping else f"{held}{_SWAPPING}")
        others = [
            Choice("Lift", draft.then(Lift(held))),
            Choice("Swap", swap, (), draft.is_swapping),
        ]
        trays = [Tray("Rotation", ways), *trays, Tray("", others)]
    return trays


def partial_move(state: State, move: Move, picked: str) -> PartialMove:
    draft = Draft(state, move, picked)
    layout, is_solved = draft.layout, is_solution(state.puzzle, draft.layout)
    changed = frozenset(cell for cell, _ in layout.items() - state.layout.items())
    now = state._replace(layout=layout, changed=changed, solved=is_solved) if move else state
    if draft.is_swapping:
        prompt = f"Tap the tile to swap with tile {draft.held}."
    elif draft.held and not draft.lying_at:
        prompt = "Tap a space."
    elif unlaid(state.puzzle, layout):
        prompt = "Choose a tile. You can lay them all before you play."
    else:
        prompt = next(faults(state.puzzle, layout), "")
    stage = Stage.COMPLETE if is_solved else Stage.MAY_END if move else Stage.INCOMPLETE
    return PartialMove(_display(now, _trays(draft)), _spots(draft), stage, prompt)
