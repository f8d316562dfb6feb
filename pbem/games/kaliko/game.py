"""Kaliko's turns and endings."""

from itertools import islice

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
from pbem.games.kaliko import notation, taps
from pbem.games.kaliko.diagram import draw_diagram
from pbem.games.kaliko.layout import Placement
from pbem.games.kaliko.long_plays import OpenPaths
from pbem.games.kaliko.picture import draw_picture
from pbem.games.kaliko.sheet import SHEET
from pbem.games.kaliko.state import PASS, Move, State, first_state
from pbem.games.kaliko.strategy import Bridges
from pbem.games.kaliko.tiles import Face, Tile, rotations

_LONGEST_EXAMPLE = 3
_LONGEST_LISTED, _BEAM_WIDTH, _LISTED_OF_A_SIZE = 4, 8, 5


def _face(face: Face) -> Data:
    return {"edges": face.colours, "joins": list(face.pairing)}


class Kaliko(Game[State, Move]):
    title = "Kaliko"
    rank = 7
    summary = "Join red, white and blue paths with hexagonal tiles, and score their length."
    sheet = SHEET
    players = range(2, 5)
    has_chance = True
    has_hands = True
    lists_every_move = False

    def start(self, setup: Setup) -> State:
        return first_state(setup.players, setup.seed)

    def to_move(self, state: State) -> int:
        return state.mover

    def legal_moves(self, state: State) -> list[Move]:
        """Only the plays of one tile, and passing: the rest are too many to list."""
        return [] if state.over else [*state.short_plays(1), PASS]

    def listed_moves(self, state: State) -> list[Move]:
        """Every play of one tile, the best longer ones that a short search finds, and passing."""
        if state.over:
            return []
        paths = OpenPaths(state.layout, state.hands[state.mover])
        found = paths.plays(_LONGEST_LISTED, _BEAM_WIDTH, _LISTED_OF_A_SIZE)
        plays = [*state.short_plays(1), *(Move(play) for play in found if play)]
        # Joining the ends of a straight on the first tile takes four more.
        longest = _LONGEST_LISTED if len(state.layout.pairings) == 1 else _LONGEST_EXAMPLE
        plays = plays or list(islice(state.short_plays(longest), _LISTED_OF_A_SIZE))
        return [*dict.fromkeys(plays), PASS]

    def example_move(self, state: State) -> str:
        return self.write_move(state, next(state.short_plays(_LONGEST_EXAMPLE), PASS))

    def looks_like_move(self, text: str) -> bool:
        return bool(notation.ATTEMPT.fullmatch(text))

    def read_move(self, state: State, text: str) -> Move:
        return notation.read_move(state, text)

    def write_move(self, state: State, move: Move) -> str:
        return notation.write_move(state.layout, move)

    def public_spelling(self, state: State, move: Move) -> str:
        return "exchange" if move.exchange else self.write_move(state, move)

    def encode_move(self, move: Move) -> str:
        parts = [f"{q},{r},{number},{rotation}" for (q, r), (number, rotation) in move.play]
        return ";".join([*parts, *(f"x{number}" for number in move.exchange)]) or "pass"

    def decode_move(self, stored: str) -> Move:
        if stored == "pass":
            return PASS
        parts = stored.split(";")
        if stored.startswith("x"):
            return Move(exchange=tuple(int(part[1:]) for part in parts))
        rows = (map(int, part.split(",")) for part in parts)
        return Move(tuple(Placement((q, r), Tile(number, turn)) for q, r, number, turn in rows))

    def play(self, state: State, move: Move) -> State:
        return state.after(move)

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        best = max(state.scores[seat] for seat in state.seats)
        winners = tuple(seat for seat in state.seats if state.scores[seat] == best)
        why = "The bag is empty and a hand is played out" if state.played_out else "All have passed"
        shared = ", and is shared" if len(winners) > 1 else ""
        return Outcome(winners, f"{why}. The highest total is {best}{shared}.")

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def seats_in_play(self, state: State) -> tuple[int, ...]:
        return state.seats

    def leave(self, state: State, seat: int) -> State:
        return state.without(seat)

    def redeal(self, state: State, seat: int | None, seed: str) -> State:
        return state.redealt(seat, seed)

    def reveals(self, before: State, after: State) -> bool:
        return before.hands != after.hands

    def goal(self, state: State, seat: int) -> Goal:
        return Goal("Score the most points, by joining two ends of a path of any colour.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        if not move.play:
            return [Effect(EffectKind.EXCHANGED if move.exchange else EffectKind.PASSED)]
        points = after.scores[before.mover] - before.scores[before.mover]
        return [Effect(EffectKind.LAID, len(move.play)), Effect(EffectKind.SCORED, points)]

    def strategy(self) -> Strategy[State, Move]:
        return Bridges(self)

    def describe(self, state: State) -> Data:
        """`tiles`, `spaces`, and the `bag`'s size."""
        layout = state.layout
        spaces = enumerate([] if state.over else layout.spaces(), 1)
        return {
            "tiles": [{"x": x, "y": y, **_face(layout.face((x, y)))} for x, y in layout.pairings],
            "spaces": [{"x": x, "y": y, "name": str(number)} for number, (x, y) in spaces],
            "bag": len(state.bag),
        }

    def describe_hand(self, state: State, seat: int) -> list[Data]:
        return [
            {"number": number, "rotations": {t.name: _face(t.face) for t in rotations(number)}}
            for number in (() if state.over else state.hands[seat])
        ]

    def diagram(self, state: State, view: View) -> Diagram:
        return draw_diagram(state, view)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state, view)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state, view.seat)

    def sample_tiles(self) -> list[Choice]:
        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        return taps.partial_move(state, steps)

    def certain_outcome(self, state: State, move: Move) -> Outcome | None:
        """Which tiles are drawn has no part in it."""
        return self.outcome(self.play(state, move))
