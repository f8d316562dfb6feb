"""Judges a solver's move. Long wins are looked up, so a try costs only a short search."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple

from pbem.games import Game, Move
from pbem.puzzles.proving import Prover
from pbem.puzzles.puzzle import SEARCHED, Puzzle, best_defence

BUDGET = 20_000  # moves played


class Answer(NamedTuple, Generic[Move]):
    is_right: bool  # the move wins as fast as any
    defence: Move | None  # none if the move has ended the game


def answer(
    game: Game[Any, Move], puzzle: Puzzle, earlier: Sequence[str], state: Any, move: Move
) -> Answer[Move]:
    """`earlier` are the solver's right moves, which with their answers have led to `state`."""
    after, moves_left = game.play(state, move), puzzle.wins_in - len(earlier)
    if outcome := game.outcome(after):
        return Answer(outcome.winners == (game.to_move(state),), None)
    if moves_left > SEARCHED:
        answers = puzzle.book[" ".join(earlier)]
        if known := answers.get(game.write_move(state, move)):
            return Answer(known[0], game.read_typed(after, known[1]))
    prover = Prover(game, after, BUDGET)
    return Answer(*best_defence(prover, prover.start, moves_left - 1))


def right_move(game: Game[Any, Move], puzzle: Puzzle, earlier: Sequence[str], state: Any) -> str:
    moves_left = puzzle.wins_in - len(earlier)
    if moves_left > SEARCHED:
        answers = puzzle.book[" ".join(earlier)]
        return next(move for move, (is_right, _) in answers.items() if is_right)
    prover = Prover(game, state, BUDGET)
    start = prover.start
    likely = [*prover.strategy.attacks(start, False)] if moves_left > 1 else [prover.finish(start)]
    moves = (*likely, *prover.rules.legal_moves(start))
    return game.write_move(state, next(m for m in moves if prover.wins_by(start, m, moves_left)))
