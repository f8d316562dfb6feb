"""Puzzles from seeded games between careless players."""

import hashlib
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from pbem.games import Game, Move, Options, Setup, pick, shuffled
from pbem.puzzles.proving import Glance, Prover, Unproved
from pbem.puzzles.puzzle import Puzzle, make_book

_SHORTEST, _LONGEST_GAME = 4, 200  # moves before a puzzle
_BUILD_UP = 4  # moves
_TRIES = 8  # for a move that does not soon lose, before the game is given up
_MOST_A_GAME = 2
_GLANCE = 4_000  # a budget, in moves played
_LIKENESS_SIZE, _LIKENESS_DEPTH = 300, 12  # enough positions, or else moves


class _Size(NamedTuple):
    """A proof takes about as long as the number of legal moves to the power of the win's length."""

    budget: int
    opening: int  # the most moves that may pass before puzzles are looked for
    widest: int  # the most legal moves
    widest_under_threat: int = 0  # when few of them need more than a short look


_SIZES = {
    1: _Size(5_000, 18, 80),
    2: _Size(15_000, 14, 70),
    3: _Size(20_000, 4, 50, 60),
    4: _Size(120_000, 1, 34, 56),
}


class Found(NamedTuple):
    puzzle: Puzzle
    likeness: str


class _Reached(NamedTuple):
    moves: Sequence[str]
    state: Any


def find(
    game: Game[Any, Move], options: Options, wins_in: int, seed: str, known: Container[str]
) -> list[Found]:
    """Those of one game, if any, that are like none of the `known`."""
    found: list[Found] = []
    keys = []
    source = _during_an_attack if game.strategy().has_attacks else _near_the_end
    for moves, state in source(game, options, wins_in, seed):
        with suppress(Unproved):
            key = _only_win(Glance(game, state, _GLANCE), wins_in)
            if key is None or key in keys:  # the same idea as a move or two before
                continue
            keys.append(key)
            mark = likeness(game, state)
            if mark in known or any(mark == other.likeness for other in found):
                continue
            prover = Prover(game, state, _SIZES[wins_in].budget)
            if _only_win(prover, wins_in) is not None:
                prover.budget += _SIZES[wins_in].budget
                book = make_book(game, prover, state, wins_in)
                found.append(Found(Puzzle(options, moves, wins_in, book), mark))
        if len(found) == _MOST_A_GAME:
            break
    return found


def _only_win(prover: Prover[Move], wins_in: int) -> Move | None:
    """The move that wins in that many, if no other does and none is faster."""
    state = prover.start
    if prover.wins(state, wins_in - 1):
        return None
    moves = list(prover.tries(state) if wins_in > 1 else prover.rules.legal_moves(state))
    if prover.strategy.has_attacks:  # so that a second win, which ends the work, is soon found
        moves.sort(key=lambda move: _promise(prover, move), reverse=True)
    winning = list(islice((move for move in moves if prover.wins_by(state, move, wins_in)), 2))
    return winning[0] if len(winning) == 1 else None


def _promise(prover: Prover[Move], move: Move) -> float:
    after, winners = prover.play(prover.start, move)
    if winners is not None:
        return 0
    estimate = prover.strategy.estimate(after, prover.rules.to_move(prover.start))
    return 1 if estimate is None else estimate


def _during_an_attack(
    game: Game[Any, Move], options: Options, wins_in: int, seed: str
) -> Iterator[_Reached]:
    """One side builds up, and the other plays at random but takes back what loses."""
    strategy, reached, size = game.strategy(), _start(game, options), _SIZES[wins_in]
    solver, first = pick(2, seed, "solver"), _SHORTEST + pick(size.opening, seed, "first")
    while len(reached.moves) < _LONGEST_GAME:
        is_solvers = game.to_move(reached.state) == solver
        is_due = not is_solvers and len(reached.moves) + 1 >= first
        if is_due and size.widest_under_threat:
            threats = list(strategy.attacks(reached.state, False))
            for after in _some_onward(game, reached, threats, seed):
                is_small = _width(game, after) <= size.widest_under_threat
                if is_small and _glance(game, after.state, wins_in) == wins_in:
                    yield after
        choices = _some_onward(game, reached, _sensible_moves(game, reached), seed)
        if is_solvers and len(reached.moves) >= first - _BUILD_UP:
            choices.sort(key=lambda each: -(strategy.estimate(each.state, solver) or 0))
        for after in choices:
            if (width := _width(game, after)) > max(size.widest, size.widest_under_threat):
                continue
            is_wanted = is_due and width <= size.widest
            fastest = _glance(game, after.state, wins_in if is_wanted else min(wins_in, 2))
            if fastest is None:
                reached = after
                break
            if is_wanted and fastest == wins_in:
                yield after
        else:
            return


def _near_the_end(
    game: Game[Any, Move], options: Options, wins_in: int, seed: str
) -> Iterator[_Reached]:
    """Both sides play at random, but allow no win in one while they can help it."""
    line, blunders = [_start(game, options)], []
    while len(line) < _LONGEST_GAME:
        reached = line[-1]
        moves = _sensible_moves(game, reached) if wins_in > 1 else game.legal_moves(reached.state)
        for after in _some_onward(game, reached, moves, seed):
            if _glance(game, after.state, 1) is None:
                line.append(after)
                break
            blunders.append(after)
        else:
            break
    if wins_in == 1:
        positions = shuffled(blunders, seed, "blunders")
    else:
        positions = line[::-1][2 * wins_in - 4 : 2 * wins_in + 1]
    return (each for each in positions if len(each.moves) >= _SHORTEST)


def _start(game: Game[Any, Move], options: Options) -> _Reached:
    return _Reached([], game.start(Setup(2, options, "", game.rules_version)))


def _sensible_moves(game: Game[Any, Move], reached: _Reached) -> Sequence[Move]:
    if not reached.moves:  # a strategy may know nothing of an empty table
        return game.legal_moves(reached.state)
    return game.strategy().candidates(reached.state)


def _some_onward(
    game: Game[Any, Move], reached: _Reached, choices: Sequence[Move], seed: str
) -> list[_Reached]:
    """Where a few of the choices lead, unless they end the game."""
    moves, state = reached
    onward = (
        _Reached([*moves, game.write_move(state, move)], game.play(state, move))
        for move in shuffled(choices, seed, f"move {len(moves)}")[:_TRIES]
    )
    return [each for each in onward if not game.outcome(each.state)]


def _width(game: Game[Any, Move], reached: _Reached) -> int:
    return len(game.legal_moves(reached.state))


def _glance(game: Game[Any, Move], state: Any, most: int) -> int | None:
    glance = Glance(game, state, _GLANCE)
    with suppress(Unproved):
        return glance.fastest(glance.start, most)
    return None


def likeness(game: Game[Any, Move], state: Any) -> str:
    """Equal for positions that are turned, mirrored or recoloured copies of each other.

    It is the shape of the tree of the next few moves, which no symmetry of the rules can alter.
    """
    if own := game.strategy().likeness(state):
        return hashlib.sha256(own.encode()).hexdigest()[:12]
    rules, start = game.strategy().cheaper(state)
    solver = rules.to_move(start)

    def shape(state: Any, depth: int) -> str:
        if outcome := rules.outcome(state):
            return "(won)" if solver in outcome.winners else f"({len(outcome.winners)})"
        moves = rules.legal_moves(state) if depth else ()
        return f"({''.join(sorted(shape(rules.play(state, move), depth - 1) for move in moves))})"

    for depth in range(1, _LIKENESS_DEPTH + 1):
        tree = shape(start, depth)
        if tree.count("(") >= _LIKENESS_SIZE:
            break
    return hashlib.sha256(tree.encode()).hexdigest()[:12]
