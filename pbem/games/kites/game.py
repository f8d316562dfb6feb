"""The options, notation and endings of Kites."""

import re
from types import MappingProxyType

from pbem.drawing import Scene
from pbem.games import (
    BadOption,
    Choice,
    Data,
    Diagram,
    Display,
    Effect,
    EffectKind,
    Game,
    Goal,
    IllegalMove,
    Option,
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    UnreadableMove,
    View,
    one_of,
    whole_number,
)
from pbem.games.kites import taps
from pbem.games.kites.board import first_board
from pbem.games.kites.colouring import COLOUR_NAMES, COLOURS, PASS, SIDES, Colouring, Move, State
from pbem.games.kites.diagram import draw_diagram, name_tiles
from pbem.games.kites.picture import draw_picture
from pbem.games.kites.sheet import SHEET
from pbem.games.kites.strategy import SafeMoves
from pbem.games.kites.tile import Tile
from pbem.games.kites.tiling import Patch
from pbem.plurals import counted

_COLOUR_WORDS = {
    **dict.fromkeys(["red", "rot", "rouge", "rojo", "rosso", "rood"], "r"),
    **dict.fromkeys(["yellow", "gelb", "jaune", "amarillo", "giallo", "geel"], "y"),
    **dict.fromkeys(["green", "grün", "vert", "verde", "groen"], "g"),
}
_MOVE = re.compile(r"([a-z])([0-9]{1,4})|([0-9]{1,4})([a-z])")
_USUAL_GOAL = 10


class Kites(Game[State, Move]):
    title = "Kites"
    rank = 6
    summary = "Colour Penrose's kites and darts, and trap a tile between three colours."
    sheet = SHEET
    spoken = _COLOUR_WORDS
    small_board = MappingProxyType({"size": 2})
    options = (
        Option(
            "patch",
            "Start from five kites (sun, the default) or five darts (star).",
            "sun|star",
            one_of("sun", "star"),
        ),
        Option(
            "size", "Deflate it this many times, from 1 to 5 (default 3).", "N", whole_number(1, 5)
        ),
        Option("capture", "Trapped tiles score, and play goes on."),
        Option("expand", "No boundary: the tiling grows as play nears its rim."),
        Option(
            "goal",
            f"When it expands and captures, the score that wins (default {_USUAL_GOAL}).",
            "N",
            whole_number(1, 100),
        ),
    )

    def start(self, setup: Setup) -> State:
        options = setup.options
        capture, expands = "capture" in options, "expand" in options
        if "goal" in options and not (capture and expands):
            raise BadOption("The option {} needs both {} and {}.", "goal", "expand", "capture")
        patch = Patch(options.get("patch", "sun"), options.get("size", 3))
        board = first_board(patch, expands)
        if not board.is_joined():
            raise BadOption(
                f"The tiles of the {patch.figure} of size {patch.deflations} are not all joined"
                " edge to edge. Choose another {} or {}.",
                "size",
                "patch",
            )
        goal = (options.get("goal", _USUAL_GOAL) if expands else None) if capture else 1
        return State(board, capture, goal, {}, dict.fromkeys(board.tiles, COLOURS), {})

    def sides(self, state: State) -> tuple[str, str]:
        return SIDES

    def scores(self, state: State) -> tuple[int, int] | None:
        return state.scores if state.capture else None

    def to_move(self, state: State) -> int:
        return state.mover

    def legal_moves(self, state: State) -> list[Move]:
        if state.over:
            return []
        tiles = state.board.tiles
        moves: list[Move] = [
            Colouring(colour, tiles[number])
            for number, allowed in sorted(state.playable.items())
            for colour in allowed
        ]
        return [*moves, PASS] if state.just_trapped else moves

    def looks_like_move(self, text: str) -> bool:
        return bool(_MOVE.fullmatch(text))

    def read_move(self, state: State, text: str) -> Move:
        if text in (PASS, "--"):
            if not state.capture:
                raise IllegalMove("There is passing only on a board with capturing. Colour a tile.")
            if not state.just_trapped:
                raise IllegalMove("You may pass only straight after a capture of your own.")
            return PASS
        match = _MOVE.fullmatch(text)
        if not match:
            raise UnreadableMove(
                "That is not a Kites move. A move is a colour, r, y or g, and a tile's number"
                " with no space between them, such as r12."
            )
        colour, number = match[1] or match[4], int(match[2] or match[3])
        if colour not in COLOURS:
            raise UnreadableMove("The colours are r (red), y (yellow) and g (green), as in r12.")
        if colour not in state.playable.get(number, ""):
            raise IllegalMove(_broken_rule(state, colour, number))
        return Colouring(colour, state.board.tiles[number])

    def write_move(self, state: State, move: Move) -> str:
        return move if isinstance(move, str) else f"{move.colour}{state.board.numbers[move.tile]}"

    def encode_move(self, move: Move) -> str:
        """By the tile's place, since on an expanding board its number depends on the play."""
        if isinstance(move, str):
            return move
        tip, heading, is_kite = move.tile
        return ",".join([move.colour, "kite" if is_kite else "dart", *map(str, (*tip, heading))])

    def decode_move(self, stored: str) -> Move:
        if stored == PASS:
            return PASS
        colour, shape, *place = stored.split(",")
        a, b, c, d, heading = map(int, place)
        return Colouring(colour, Tile((a, b, c, d), heading, shape == "kite"))

    def play(self, state: State, move: Move) -> State:
        return state.passed() if isinstance(move, str) else state.coloured(*move)

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        first, second = state.scores
        if first == second:
            level = f"the captures are level at {first}" if state.capture else "none is trapped"
            return Outcome((), f"No tile can be coloured, and {level}.")
        winner = int(second > first)
        side, most, fewest = SIDES[winner], max(first, second), min(first, second)
        if not state.capture:
            reason = f"The last move trapped {name_tiles(state.just_trapped)}."
        elif state.goal_reached:
            reason = f"{side} has reached the goal of {state.goal}, by {most} to {fewest}."
        else:
            reason = f"No tile can be coloured, and {side} has more captures, {most} to {fewest}."
        return Outcome((winner,), reason)

    def example_move(self, state: State) -> str:
        number = state.nearest_playable()
        return f"{state.playable[number][0]}{number}"

    def goal(self, state: State, seat: int) -> Goal:
        between = "between red, yellow and green"
        if not state.capture:
            return Goal(f"Trap an uncoloured tile {between}.")
        if state.goal:
            return Goal(f"Be the first to trap {counted(state.goal, 'tile')} {between}.")
        return Goal(f"Trap the most tiles {between}.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        if move == PASS:
            return [Effect(EffectKind.PASSED)]
        return [Effect(EffectKind.TRAPPED, len(after.just_trapped))]

    def strategy(self) -> Strategy[State, Move]:
        return SafeMoves(self)

    def describe(self, state: State) -> Data:
        """`cells`, with their `neighbours`."""
        cells = [
            {
                "number": number,
                "kind": "kite" if tile.is_kite else "dart",
                "neighbours": list(state.board.neighbours[number]),
                "colour": state.colours.get(number),
                "trapped_by": state.trapped.get(number),
            }
            for number, tile in state.board.tiles.items()
        ]
        return {"cells": cells}

    def diagram(self, state: State, view: View) -> Diagram:
        return draw_diagram(state, view.names)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state, view.names)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state)

    def sample_tiles(self) -> list[Choice]:
        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        return taps.partial_move(state, *self.tried(state, steps))


def _broken_rule(state: State, colour: str, number: int) -> str:
    if number not in state.board.tiles:
        so_far = " so far" if state.board.expands else ""
        return f"There is no tile {number}. The tiles{so_far} are 1 to {len(state.board.tiles)}."
    if number in state.colours:
        return f"Tile {number} is already {COLOUR_NAMES[state.colours[number]]}."
    if number in state.trapped:
        return f"Tile {number} has been captured, and can never be coloured."
    around = state.board.neighbours[number]
    if number not in state.playable:
        captured = any(other in state.trapped for other in around)
        return (
            f"Tile {number} does not share an edge with a coloured tile."
            f" {'A captured tile does not count' if captured else 'A corner is not enough'}."
        )
    rival = next(other for other in around if state.colours.get(other) == colour)
    allowed = " or ".join(COLOUR_NAMES[each] for each in state.playable[number])
    return (
        f"Tile {number} shares an edge with tile {rival}, which is {COLOUR_NAMES[colour]}, and"
        f" neighbours must differ. It may be {allowed}."
    )
