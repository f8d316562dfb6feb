"""The three games' turns and endings."""

from collections.abc import Iterator

from pbem.drawing import Scene
from pbem.games import (
    Choice,
    Data,
    Diagram,
    Display,
    Effect,
    EffectKind,
    Game,
    Goal,
    IllegalMove,
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    View,
)
from pbem.games.grids.squares import TILE_WORDS
from pbem.games.trax import taps
from pbem.games.trax.diagram import draw_diagram
from pbem.games.trax.layout import EMPTY, PASS, Move
from pbem.games.trax.notation import cell_name, parse, resembles_move, spell
from pbem.games.trax.picture import draw_picture
from pbem.games.trax.placing import broken_rule, nears_limit, placements
from pbem.games.trax.sheet import EIGHT_SHEET, LOOP_SHEET, SHEET
from pbem.games.trax.state import State
from pbem.games.trax.strategy import Threats
from pbem.games.trax.tile import COLOURS, RED
from pbem.games.trax.wins import SHORTEST_LINE, Win, new_wins


class Trax(Game[State, Move]):
    title = "Trax"
    rank = 2
    summary = "Lay track tiles to make a loop or a long line of your colour."
    sheet = SHEET
    spoken = TILE_WORDS
    rules_version = 2
    lines_win = True
    # The most rows or columns. Forced tiles can fill a square of them in twice as many moves.
    limit = 40
    limit_since = 2  # the first rules version that has it

    def start(self, setup: Setup) -> State:
        return State(EMPTY, RED, (), older_than_limit=setup.rules_version < self.limit_since)

    def sides(self, state: State) -> tuple[str, str]:
        return COLOURS

    def to_move(self, state: State) -> int:
        return state.to_move

    def legal_moves(self, state: State) -> list[Move]:
        moves = list(self._placements(state))
        return [PASS] if not moves and self._must_pass(state) else moves

    def _placements(self, state: State) -> Iterator[Move]:
        return iter(()) if state.wins else placements(state.layout, self.limit)

    def _is_out_of_room(self, state: State) -> bool:
        # A tile beyond the outermost row or column is always legal, if there is room for it.
        box = state.layout.box
        may_grow = box.longer_side <= self.limit and min(box.width, box.height) < self.limit
        return not (may_grow or state.wins or any(self._placements(state)))

    def _must_pass(self, state: State) -> bool:
        return state.older_than_limit and not state.passed and self._is_out_of_room(state)

    def looks_like_move(self, text: str) -> bool:
        return resembles_move(text)

    def read_move(self, state: State, text: str) -> Move:
        if text == PASS.sign and self._must_pass(state):
            return PASS
        move = parse(state.layout.box, text)
        if rule := broken_rule(state.layout, move, self.limit):
            raise IllegalMove(rule)
        return move

    def was_legal(self, state: State, stored: str) -> bool:
        move = self.decode_move(stored)
        if move != PASS and move.cell not in state.layout.ends:  # so it may have no name
            return False
        if state.older_than_limit and move != PASS:
            return broken_rule(state.layout, move, None) is None
        return super().was_legal(state, stored)

    def write_move(self, state: State, move: Move) -> str:
        return PASS.sign if move == PASS else spell(state.layout.box, move)

    def example_move(self, state: State) -> str:
        """It may be pasted into a shell, which would eat a backslash."""
        return self.write_move(state, next(self._placements(state), PASS)).replace("\\", "b")

    def encode_move(self, move: Move) -> str:
        return PASS.sign if move == PASS else f"{move.cell[0]},{move.cell[1]},{move.sign}"

    def decode_move(self, stored: str) -> Move:
        if stored == PASS.sign:
            return PASS
        x, y, sign = stored.split(",")
        return Move((int(x), int(y)), sign)

    def play(self, state: State, move: Move) -> State:
        if move == PASS:
            return state._replace(passed=True)
        layout = state.layout.after(move)
        if wins := list(new_wins(layout, self.lines_win)):
            wins.sort(key=lambda win: win.colour != state.to_move)
        return State(layout, 1 - state.to_move, tuple(wins), state.older_than_limit)

    def outcome(self, state: State) -> Outcome | None:
        if state.wins:
            return Outcome((state.wins[0].colour,), _how_won(state.wins))
        if state.passed or (not state.older_than_limit and self._is_out_of_room(state)):
            return Outcome((), f"{self._no_room()}, and nobody has won.")
        return None

    def _no_room(self) -> str:
        return f"No move is left within {self.limit} by {self.limit}"

    def goal(self, state: State, seat: int) -> Goal:
        colour = COLOURS[seat]
        line = f", or a {colour} line across {SHORTEST_LINE} rows or columns"
        return Goal(f"Make a {colour} loop{line if self.lines_win else ''}.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        if move == PASS:
            return [Effect(EffectKind.PASSED)]
        return [Effect(EffectKind.FORCED, len(after.layout.last_laid) - 1)]

    def strategy(self) -> Strategy[State, Move]:
        return Threats(self, self.lines_win, self.limit)

    def describe(self, state: State) -> Data:
        """`tiles`."""
        tiles = [
            {
                "x": x,
                "y": y,
                "name": cell_name(state.layout.box, (x, y)),
                "tile": tile.sign,
                "edges": "".join(COLOURS[colour][0].upper() for colour in tile.colours),
            }
            for (x, y), tile in state.layout.tiles.items()
        ]
        return {"tiles": tiles}

    def diagram(self, state: State, view: View) -> Diagram:
        layout, moves = state.layout, list(self._placements(state))
        canvas, notes = draw_diagram(layout, moves, _deciding(state), view.names)
        if layout.tiles and moves and nears_limit(layout, self.limit):
            size = (
                f"The layout is {layout.box.width} wide and {layout.box.height} tall, and may not"
                f" pass {self.limit} by {self.limit}."
            )
            notes = [*notes, size]
        if self._must_pass(state):
            notes = [*notes, f"{self._no_room()}. The only move is pass, which draws the game."]
        return Diagram(canvas, notes)

    def scene(self, state: State, view: View) -> Scene:
        moves = list(self._placements(state))
        return draw_picture(state.layout, moves, _deciding(state), view.names)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state, list(self._placements(state)))

    def sample_tiles(self) -> list[Choice]:
        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        return taps.partial_move(state, self.legal_moves(state), *self.tried(state, steps))


def _deciding(state: State) -> Win | None:
    return state.wins[0] if state.wins else None


def _how_won(wins: tuple[Win, ...]) -> str:
    first, last = (f"a {COLOURS[win.colour]} {win.kind}" for win in (wins[0], wins[-1]))
    if wins[0].colour == wins[-1].colour:
        return f"The last turn made {first}."
    return f"The last turn made both {first} and {last}, so the player who made it wins."


class LoopTrax(Trax):
    title = "LoopTrax"
    rank = 10
    summary = "Lay track tiles to close a loop of your colour."
    lines_win = False
    sheet = LOOP_SHEET


class EightByEightTrax(Trax):
    title = "8x8Trax"
    rank = 11
    summary = "Lay track tiles to make a loop or a line, in no more room than a chessboard."
    sheet = EIGHT_SHEET
    rules_version = 1
    limit = 8
    limit_since = 1
