"""The game for two to four, as the server sees it."""

from collections import Counter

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
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    View,
)
from pbem.games.chance import reshuffled
from pbem.games.tantrix import notation, taps
from pbem.games.tantrix.analysis import VERBS
from pbem.games.tantrix.description import describe_table
from pbem.games.tantrix.game_diagram import draw_diagram
from pbem.games.tantrix.game_picture import draw_picture
from pbem.games.tantrix.layout import space_names
from pbem.games.tantrix.sheet import SHEET
from pbem.games.tantrix.strategy import LongPaths
from pbem.games.tantrix.tiles import COLOURS, Tile
from pbem.games.tantrix.turns import SEAT_COLOURS, Move, State, dealt


class Tantrix(Game[State, Move]):
    title = "Tantrix"
    rank = 4
    summary = "Lay hexagons to make the longest line or loop of your colour."
    sheet = SHEET
    players = range(2, 5)
    verbs = VERBS
    has_chance = True

    def start(self, setup: Setup) -> State:
        return dealt(setup.players, setup.seed)

    def sides(self, state: State) -> list[str]:
        return [COLOURS[colour] for colour in SEAT_COLOURS[: len(state.hands)]]

    def to_move(self, state: State) -> int:
        return state.mover

    def legal_moves(self, state: State) -> list[Move]:
        return state.moves()

    def looks_like_move(self, text: str) -> bool:
        return bool(notation.MOVE.fullmatch(text))

    def read_move(self, state: State, text: str) -> Move:
        return notation.read_move(state, text)

    def write_move(self, state: State, move: Move) -> str:
        return notation.write_move(state, move)

    def encode_move(self, move: Move) -> str:
        return ",".join(map(str, (*move.cell, *move.tile)))

    def decode_move(self, stored: str) -> Move:
        q, r, number, rotation = map(int, stored.split(","))
        return Move((q, r), Tile(number, rotation))

    def play(self, state: State, move: Move) -> State:
        return state.after(move)

    def scores(self, state: State) -> list[int]:
        return [state.best_path(seat).score for seat in range(len(state.hands))]

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        sides, scores = self.sides(state), self.scores(state)
        if state.bag:
            stuck = sides[state.mover].capitalize()
            return Outcome((), f"{stuck} has no legal move while the bag lasts, which is a draw.")
        best = max(scores[seat] for seat in state.playing)
        leaders = tuple(seat for seat in state.playing if scores[seat] == best)
        colours = " and ".join(sides[seat] for seat in leaders)
        reason = "No more tiles can be laid, and"
        if len(leaders) > 1:
            return Outcome((), f"{reason} the best score, {best}, is shared by {colours}.", leaders)
        return Outcome(leaders, f"{reason} {colours} has the best score, {best}.")

    def seats_in_play(self, state: State) -> tuple[int, ...]:
        return state.playing

    def leave(self, state: State, seat: int) -> State:
        return state.without(seat)

    def redeal(self, state: State, seat: int | None, seed: str) -> State:
        return state._replace(bag=reshuffled(state.bag, seed, "bag"), seed=seed)

    def reveals(self, before: State, after: State) -> bool:
        return len(before.bag) > 1  # everyone knows which tile is the last

    def goal(self, state: State, seat: int) -> Goal:
        colour = self.sides(state)[seat]
        return Goal(f"Make the longest {colour} line or loop. A loop counts double.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        forced = Counter(seat for seat, _ in after.filled)
        found = [Effect(EffectKind.FORCED, number, seat) for seat, number in forced.items()]
        return found + [Effect(EffectKind.BLOCKED, seat=seat) for seat in after.passed_over]

    def strategy(self) -> Strategy[State, Move]:
        return LongPaths(self)

    def describe(self, state: State) -> Data:
        """`tiles`, `spaces`, `hands`, and the `bag`'s size."""
        spaces = {} if state.over else space_names(state.table.spaces)
        return describe_table(state.table.layout, spaces) | {
            "hands": [list(hand) for hand in state.hands],
            "bag": len(state.bag),
        }

    def diagram(self, state: State, view: View) -> Diagram:
        return draw_diagram(state, view.names)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state, view.names)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state, view.names)

    def sample_tiles(self) -> list[Choice]:
        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        move = self.read_move(state, steps.move) if steps.move else None
        return taps.partial_move(state, view.names, move, steps.picked)
