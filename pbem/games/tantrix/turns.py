"""A turn of the game: fills, one free tile, and fills again."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from pbem.games.chance import reshuffled, shuffled
from pbem.games.grids.hexagons import reading_order
from pbem.games.grids.paths import Cell
from pbem.games.hands import Bag, Hands, deal, draw, next_seat, with_hand
from pbem.games.tantrix.layout import Path, paths
from pbem.games.tantrix.table import EMPTY_TABLE, Table
from pbem.games.tantrix.tiles import COLOURS, NUMBERS, Tile, any_rotation, matching, members

HAND_SIZE = 6
SEAT_COLOURS = "".join(COLOURS)


class Move(NamedTuple):
    cell: Cell
    tile: Tile


class State(NamedTuple):
    table: Table
    hands: Hands
    bag: Bag
    playing: tuple[int, ...]  # seats
    mover: int = 0
    free_tile_laid: bool = False  # in this turn
    over: bool = False
    chosen: Cell | None = None  # where the last move was made
    filled: tuple[tuple[int, Cell], ...] = ()  # by the server since then, and for which seat
    seed: str = ""
    passed_over: tuple[int, ...] = ()  # the seats that have had no move since then
    chooser: int | None = None  # the seat that made the last move
    earlier: tuple[Cell, ...] = ()  # the tiles of that turn, before the last move

    def barred(self) -> set[Cell]:
        return self.table.beside_forced() | self.table.controlled() if self.bag else set()

    def fills(self) -> Iterator[Move]:
        return self._moves_at(self.table.forced())

    def moves(self) -> list[Move]:
        return [] if self.over else list(self.fills()) or list(self._moves_at(self.table.spaces))

    def fitting(self, cell: Cell) -> int:
        """The mover's turned tiles that may go in a space that is not barred."""
        tiles = any_rotation(self.hands[self.mover]) & matching(self.table.spaces[cell])
        return tiles & ~self.table.making_three_alike(cell) if tiles and self.bag else tiles

    def _moves_at(self, spaces: Iterable[Cell]) -> Iterator[Move]:
        barred = None
        for cell in sorted(spaces, key=reading_order):
            if tiles := self.fitting(cell):
                barred = self.barred() if barred is None else barred
                if cell not in barred:
                    yield from (Move(cell, tile) for tile in members(tiles))

    def after(self, move: Move) -> "State":
        free = self.free_tile_laid or self.table.tiles_round(move.cell) < 3
        laid = self._lay(move)._replace(
            free_tile_laid=free,
            chosen=move.cell,
            filled=(),
            passed_over=(),
            chooser=self.mover,
            earlier=self._turn_so_far(),
        )
        return laid.settled()

    def _turn_so_far(self) -> tuple[Cell, ...]:
        fills = tuple(cell for seat, cell in self.filled if seat == self.mover)
        goes_on = self.chooser == self.mover
        return (*self.earlier, self.chosen, *fills) if goes_on and self.chosen else fills

    def without(self, seat: int) -> "State":
        state = self._replace(playing=tuple(other for other in self.playing if other != seat))
        if self.bag:  # an empty bag stays so, or the restrictions would come back too late
            bag = reshuffled(self.bag + self.hands[seat], self.seed, f"left/{seat}")
            state = state._replace(bag=bag, hands=with_hand(self.hands, seat, ()))
        return state._next_turn().settled() if seat == self.mover else state

    def settled(self) -> "State":
        """Played on until someone has a choice to make, or the game is over."""
        state, passed_over = self, 0
        while passed_over < len(state.playing):
            fills = list(islice(state.fills(), 2))
            if len(fills) == 1:
                filled = (*state.filled, (state.mover, fills[0].cell))
                state, passed_over = state._lay(fills[0])._replace(filled=filled), 0
            elif fills:
                return state
            elif state.free_tile_laid:
                state = state._next_turn()
            elif any(state._moves_at(state.table.spaces)):
                return state
            elif state.bag:
                break
            else:
                state = state._replace(passed_over=(*state.passed_over, state.mover))
                state, passed_over = state._next_turn(), passed_over + 1
        return state._replace(over=True, passed_over=())

    def _lay(self, move: Move) -> "State":
        hands, bag = draw(self.hands, self.bag, self.mover, 1, [move.tile.number])
        return self._replace(table=self.table.with_tile(*move), hands=hands, bag=bag)

    def _next_turn(self) -> "State":
        return self._replace(mover=next_seat(self.playing, self.mover), free_tile_laid=False)

    def best_path(self, seat: int) -> Path:
        found = paths(self.table.layout, SEAT_COLOURS[seat])
        return max(found, key=lambda path: path.score, default=Path([], closed=False))


def dealt(players: int, seed: str) -> State:
    hands, bag = deal(shuffled(NUMBERS, seed, "bag"), [HAND_SIZE] * players)
    return State(EMPTY_TABLE, hands, bag, tuple(range(players)), seed=seed)
