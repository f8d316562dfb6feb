"""Brick's options, turns and endings."""

from types import MappingProxyType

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
    Option,
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    View,
)
from pbem.games.brick import notation, taps
from pbem.games.brick.board import (
    LARGEST_HEX,
    LARGEST_SQUARE,
    entrances,
    hex_board,
    read_size,
    side_in_words,
    square_board,
)
from pbem.games.brick.classroom import VERBS
from pbem.games.brick.diagram import draw_diagram
from pbem.games.brick.picture import draw_picture
from pbem.games.brick.sheet import SHEET
from pbem.games.brick.state import Move, State, target_start
from pbem.games.brick.strategy import Dominoes
from pbem.games.grids.paths import follow
from pbem.games.grids.squares import TILE_WORDS


class Brick(Game[State, Move]):
    title = "Brick"
    rank = 5
    summary = "The Black Path Game: extend one path, and keep it off the border."
    sheet = SHEET
    spoken = TILE_WORDS
    options = (
        Option(
            "size",
            f"Columns and rows, from 2 to {LARGEST_SQUARE}; one number gives both. The default is"
            f" 6, or 8 with a target. On hexagons, cells to a side: 2 to {LARGEST_HEX}, default 4.",
            "WxH",
            read_size,
        ),
        Option("target", "Bringing the path into the bottom-right square wins.", group="form"),
        Option("hex", "Play on a hexagon of hexagons.", group="form"),
    )
    small_board = MappingProxyType({"size": 5})
    verbs = VERBS

    def start(self, setup: Setup) -> State:
        if "hex" in setup.options:
            return State(hex_board(setup.options), {})
        board = square_board(setup.options)
        return target_start(board) if "target" in setup.options else State(board, {})

    def to_move(self, state: State) -> int:
        return state.mover

    def legal_moves(self, state: State) -> list[Move]:
        if state.over:
            return []
        gates = [state.head] if state.head else entrances(state.board)
        return [Move(*gate, tile) for gate in gates for tile in state.board.tiles.values()]

    def looks_like_move(self, text: str) -> bool:
        return notation.looks_like_move(text)

    def read_move(self, state: State, text: str) -> Move:
        return notation.read_move(state, text)

    def write_move(self, state: State, move: Move) -> str:
        return notation.write_move(state, move)

    def example_move(self, state: State) -> str:
        """One that does not lose at once, if there is any, and that a shell leaves alone."""
        moves = self.legal_moves(state)
        move = next((move for move in moves if not state.after(move).hit_border), moves[0])
        return self.write_move(state, move).replace("\\", f"{state.board.name(move.cell)}b")

    def encode_move(self, move: Move) -> str:
        return f"{move.cell[0]},{move.cell[1]},{move.side},{''.join(map(str, move.tile))}"

    def decode_move(self, stored: str) -> Move:
        x, y, side, tile = stored.split(",")
        return Move((int(x), int(y)), int(side), tuple(map(int, tile)))

    def queued_move(self, state: State, move: Move) -> Move | None:
        """The opponent fills the square that it was read for, so only the tile is meant."""
        return Move(*state.head, move.tile) if state.head else None

    def play(self, state: State, move: Move) -> State:
        return state.after(move)

    def outcome(self, state: State) -> Outcome | None:
        if not (state.head and state.over):
            return None
        board = state.board
        if state.hit_target:
            reason = f"The last move brought the path into the target, {board.name(state.head[0])}."
            return Outcome((1 - state.mover,), reason)
        cell, side = board.across(*state.head)
        return Outcome(
            (state.mover,),
            f"The last move ran the path into the border, on the {side_in_words(board, side)}"
            f" side of {board.name(cell)}.",
        )

    def goal(self, state: State, seat: int) -> Goal:
        if state.target:
            target = state.board.name(state.target)
            return Goal(f"Bring the path into {target}, and do not run it into the border.")
        return Goal("Extend the path. Whoever runs it into the border loses.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        trail = follow(after.tiles, after.board.across, move.cell, move.side)
        older = {cell for cell, _, _ in trail.segments} - {move.cell}
        return [Effect(EffectKind.RAN_THROUGH, len(older))]

    def strategy(self) -> Strategy[State, Move]:
        return Dominoes(self)

    def describe(self, state: State) -> Data:
        """`cells`, and the path's `head`."""
        board, head = state.board, state.head
        cells = [
            {
                "x": x,
                "y": y,
                "name": board.name((x, y)),
                "joins": list(state.tiles[x, y]) if (x, y) in state.tiles else None,
            }
            for x, y in board.cells()
        ]
        return {
            "cells": cells,
            "head": head and {"x": head[0][0], "y": head[0][1], "edge": head[1]},
        }

    def diagram(self, state: State, view: View) -> Diagram:
        return draw_diagram(state)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state)

    def sample_tiles(self) -> list[Choice]:
        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        return taps.partial_move(state, *self.tried(state, steps))
