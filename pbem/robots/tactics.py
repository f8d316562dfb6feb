"""Wins and losses in one move, found from the rules alone and whatever the time left."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pbem.games import Move, Rules


def winning_moves(rules: Rules[Move], state: Any) -> list[Move]:
    return [move for move in rules.legal_moves(state) if wins(rules, state, move)]


def first_safe_move(rules: Rules[Move], state: Any, favourites: list[Move]) -> Move:
    """The search may have been cut short, or misled by the game's strategy."""

    def moves() -> Iterator[Move]:
        yield from favourites
        yield from (move for move in rules.legal_moves(state) if move not in favourites)

    threats: list[Move] = []
    safe = (move for move in moves() if is_safe(rules, state, move, threats))
    lasting = (move for move in moves() if not loses(rules, state, move))
    return next(chain(safe, lasting, favourites))


def wins(rules: Rules[Move], state: Any, move: Move) -> bool:
    outcome = rules.outcome(rules.play(state, move))
    return outcome is not None and outcome.winners == (rules.to_move(state),)


def loses(rules: Rules[Move], state: Any, move: Move) -> bool:
    outcome = rules.outcome(rules.play(state, move))
    return bool(outcome and outcome.winners and rules.to_move(state) not in outcome.winners)


def is_safe(rules: Rules[Move], state: Any, move: Move, threats: list[Move]) -> bool:
    """Whether a move neither loses nor lets the next player win at once.

    The `threats` are the replies that have beaten other moves. They are tried first, and added to.
    """
    after = rules.play(state, move)
    if rules.outcome(after):
        return not loses(rules, state, move)
    if rules.to_move(after) == rules.to_move(state):
        return True
    replies = rules.legal_moves(after)
    if any(reply in replies and wins(rules, after, reply) for reply in threats):
        return False
    found = [*islice((reply for reply in replies if wins(rules, after, reply)), 1)]
    threats += found
    return not found
