"""Tsuro's notation and endings."""

import re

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
    UnreadableMove,
    View,
)
from pbem.games.tsuro import taps
from pbem.games.tsuro.board import MARKERS, start_marks
from pbem.games.tsuro.captions import COLOUR_NAMES, shown_hand
from pbem.games.tsuro.diagram import draw_diagram
from pbem.games.tsuro.picture import draw_picture
from pbem.games.tsuro.sheet import SHEET
from pbem.games.tsuro.state import Move, State, first_state
from pbem.games.tsuro.strategy import Room
from pbem.games.tsuro.tiles import ROTATIONS, Tile, rotations

_MARK_WORDS = dict.fromkeys(["mark", "marker", "start"], "m")
_MOVE = re.compile(r"m(?P<mark>[0-9]{1,2})|(?P<number>[0-9]{1,2})(?P<letter>[a-z])")
_MARK_FORM = "Choose one of the start marks shown round the rim, m1 to m48."
_TILE_FORM = (
    "A move is the number of a tile in your hand and its rotation, a to d, with no space"
    " between them, such as 17b."
)


def _face(tile: Tile) -> Data:
    return {"joins": list(tile.pairing)}


class Tsuro(Game[State, Move]):
    title = "Tsuro"
    rank = 3
    summary = "Lay tiles, follow your path, and be the last marker on the board."
    sheet = SHEET
    spoken = _MARK_WORDS
    players = range(2, 9)
    has_chance = True
    has_hands = True

    def start(self, setup: Setup) -> State:
        return first_state(setup.players, setup.seed)

    def sides(self, state: State) -> str:
        return MARKERS[: len(state.hands)]

    def to_move(self, state: State) -> int:
        return state.mover

    def legal_moves(self, state: State) -> list[int] | list[Tile]:
        if state.over:
            return []
        return state.free_marks() if state.choosing_marks else state.allowed_tiles(state.mover)

    def looks_like_move(self, text: str) -> bool:
        return bool(_MOVE.fullmatch(text))

    def read_move(self, state: State, text: str) -> Move:
        match = _MOVE.fullmatch(text)
        if not match:
            form = _MARK_FORM if state.choosing_marks else _TILE_FORM
            raise UnreadableMove(f"That is not a Tsuro move. {form}")
        if match["mark"]:
            return _read_mark(state, int(match["mark"]))
        return _read_tile(state, int(match["number"]), match["letter"])

    def write_move(self, state: State, move: Move) -> str:
        return self.encode_move(move)

    def encode_move(self, move: Move) -> str:
        return move.name if isinstance(move, Tile) else f"m{move}"

    def decode_move(self, stored: str) -> Move:
        if stored.startswith("m"):
            return int(stored[1:])
        return Tile(int(stored[:-1]), ROTATIONS.index(stored[-1]))

    def play(self, state: State, move: Move) -> State:
        return state.with_tile(move) if isinstance(move, Tile) else state.with_mark(move)

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        survivors = tuple(state.survivors)
        if len(survivors) == 1:
            colour = COLOUR_NAMES[survivors[0]]
            return Outcome(survivors, f"The {colour} marker is the last on the board.")
        if survivors:
            return Outcome(survivors, "All 35 tiles are laid, so the markers left share the win.")
        reason = "The last markers went out together, so they share the win."
        return Outcome(tuple(state.just_out), reason)

    def seats_in_play(self, state: State) -> list[int]:
        return state.survivors

    def leave(self, state: State, seat: int) -> State:
        return state.without(seat)

    def redeal(self, state: State, seat: int | None, seed: str) -> State:
        return state.redealt(seat, seed)

    def reveals(self, before: State, after: State) -> bool:
        return before.hands != after.hands

    def goal(self, state: State, seat: int) -> Goal:
        return Goal("Keep your marker on the board the longest.", COLOUR_NAMES[seat])

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        if not isinstance(move, Tile):
            return []
        out, facing = after.just_out, before.facing(before.places[before.mover].cell)
        carried = [seat for seat in facing if seat != before.mover and seat not in out]
        found = [Effect(EffectKind.MOVED, seat=seat) for seat in carried]
        return found + [Effect(EffectKind.PUT_OUT, seat=seat) for seat in out]

    def strategy(self) -> Strategy[State, Move]:
        return Room(self)

    def describe(self, state: State) -> Data:
        """`tiles` and `markers`. A side has two edges."""
        markers = [
            {"seat": seat, "x": x, "y": y, "edge": port}
            for seat, ((x, y), port) in state.places.items()
            if seat in state.survivors
        ]
        return {
            "tiles": [{"x": x, "y": y, "joins": list(t)} for (x, y), t in state.tiles.items()],
            "markers": markers,
        }

    def describe_hand(self, state: State, seat: int) -> list[Data]:
        return [
            {"number": number, "rotations": {t.name: _face(t) for t in rotations(number)}}
            for number in shown_hand(state, seat)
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
        chosen, after = self.tried(state, steps)
        if state.choosing_marks:
            return taps.choose_mark(state, chosen, after)
        move = self.decode_move(chosen) if chosen else None
        return taps.choose_tile(state, move if isinstance(move, Tile) else None, after)

    def certain_outcome(self, state: State, move: Move) -> Outcome | None:
        """Which tiles are drawn has no part in it."""
        return self.outcome(self.play(state, move))


def _read_mark(state: State, mark: int) -> int:
    if not state.choosing_marks:
        raise IllegalMove(f"Your marker is on the board already. {_TILE_FORM}")
    if mark not in start_marks():
        raise IllegalMove(f"There is no mark m{mark}. {_MARK_FORM}")
    if mark not in state.free_marks():
        raise IllegalMove(f"Mark m{mark} is taken. {_MARK_FORM}")
    return mark


def _read_tile(state: State, number: int, letter: str) -> Tile:
    if state.choosing_marks:
        raise IllegalMove(f"No tile is laid until every marker is on the board. {_MARK_FORM}")
    if letter not in ROTATIONS:
        raise UnreadableMove(f"There is no rotation {letter}. {_TILE_FORM}")
    if number not in state.hands[state.mover]:
        raise IllegalMove(f"Tile {number} is not in your hand. {_TILE_FORM}")
    distinct = rotations(number)
    tile = distinct[ROTATIONS.index(letter) % len(distinct)]
    if tile not in state.allowed_tiles(state.mover):
        raise IllegalMove(
            f"{number}{letter} would put your own marker out. You may not do that while another"
            " tile or rotation in your hand keeps it on the board."
        )
    return tile
