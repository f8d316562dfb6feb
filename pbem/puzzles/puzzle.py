"""A puzzle, and the answers that are too slow to find while its solver waits."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pbem.games import Game, Move, Options, Setup
from pbem.puzzles.proving import Prover

LONGEST = 4  # moves of the solver's
SEARCHED = 2  # with no more moves than this to go, a try is judged by a search

# For each move that the solver might make: whether it is right, and the best defence.
# A move that ends the game, or lets the other side win in one, is left out.
Answers = Mapping[str, tuple[bool, str]]


class Puzzle(NamedTuple):
    options: Options
    moves: Sequence[str]  # that lead to the position, as they are typed
    wins_in: int
    book: Mapping[str, Answers]  # by the solver's moves so far, with spaces between

    def state(self, game: Game[Any, Move]) -> Any:
        state = game.start(Setup(2, self.options, "", game.rules_version))
        for text in self.moves:
            state = game.play(state, game.read_typed(state, text))
        return state

    def packed(self) -> dict[str, Any]:
        book = {
            path: {
                "right": " ".join(f"{move} {reply}" for move, (ok, reply) in each.items() if ok),
                "wrong": " ".join(
                    f"{move} {reply}" for move, (ok, reply) in each.items() if not ok
                ),
            }
            for path, each in self.book.items()
        }
        moves = " ".join(self.moves)
        return {"wins_in": self.wins_in, "options": self.options, "moves": moves, "book": book}

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> "Puzzle":
        book: dict[str, dict[str, tuple[bool, str]]] = {}
        for path, each in packed["book"].items():
            book[path] = {}
            for kind, pairs in each.items():
                words = pairs.split()
                for move, reply in zip(words[::2], words[1::2], strict=True):
                    book[path][move] = kind == "right", reply
        return cls(packed["options"], packed["moves"].split(), packed["wins_in"], book)


def make_book(
    game: Game[Any, Move], prover: Prover[Move], state: Any, wins_in: int
) -> dict[str, Answers]:
    """`state` is the prover's start, in the game's own form. It has no faster win."""
    book: dict[str, Answers] = {}

    def add(path: list[str], full: Any, light: Any, moves: int) -> None:
        if moves <= SEARCHED:
            return
        answers = book[" ".join(path)] = {}
        for move in game.legal_moves(full):
            after, winners = prover.play(light, move)
            if winners is not None or prover.finish(after) is not None:
                continue
            is_right, defence = best_defence(prover, after, moves - 1)
            spelt, full_after = game.write_move(full, move), game.play(full, move)
            answers[spelt] = is_right, game.write_move(full_after, defence)
            if is_right:
                onward = prover.play(after, defence)[0]
                add([*path, spelt], game.play(full_after, defence), onward, moves - 1)

    add([], state, prover.start, wins_in)
    return book


def best_defence(prover: Prover[Move], state: Any, moves: int) -> tuple[bool, Move]:
    """Whether the mover loses within that many of the other's moves, and what lasts longest."""
    if (finish := prover.finish(state)) is not None:
        return False, finish
    for lasts in range(moves, -1, -1):
        if (move := prover.escape(state, lasts)) is not None:
            return lasts < moves, move
    return True, prover.rules.legal_moves(state)[0]
