"""Why a move is good, as far as the rules alone show within the next two moves."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from itertools import combinations, islice
from typing import Any, Generic, NamedTuple

from pbem.games import Game, Move, Rules, State
from pbem.robots.tactics import is_safe, loses, wins

_MOST_COMPARED = 60  # other moves, in search of one that is not safe


class ReasonKind(StrEnum):
    WINS = auto()
    STOPS_THREAT = auto()  # its moves are the opponent's threats, which are legal now
    TWO_THREATS = auto()  # its moves are legal after the move, and no reply stops both
    SURE_THREAT = auto()  # likewise, and no reply stops them all
    THREAT = auto()  # likewise, but some reply does
    LEAVES_NO_SAFE_MOVE = auto()
    ONLY_SAFE_MOVE = auto()
    AVOIDS = auto()  # its move is one that is not safe
    NO_SAFE_MOVE = auto()


THREATS_MADE = (ReasonKind.TWO_THREATS, ReasonKind.SURE_THREAT, ReasonKind.THREAT)


class Reason(NamedTuple, Generic[Move]):
    kind: ReasonKind
    moves: Sequence[Move] = ()


def reasons_for(game: Game[State, Move], state: State, move: Move) -> list[Reason[Move]]:
    """None may hold. A safe move neither loses nor lets the opponent win with the next."""
    outcome = game.certain_outcome(state, move)
    if outcome and outcome.winners == (game.to_move(state),):
        return [Reason(ReasonKind.WINS)]
    if game.has_chance or game.has_hands or game.players != range(2, 3):
        return []
    rules, cheap = game.strategy().cheaper(state)
    if not is_safe(rules, cheap, move, []):
        has_none = not any(_safeties(rules, cheap, rules.legal_moves(cheap)))
        return [Reason(ReasonKind.NO_SAFE_MOVE)] if has_none else []
    found = []
    if threats := _threats(rules, cheap):
        found.append(Reason(ReasonKind.STOPS_THREAT, threats))
    after = rules.play(cheap, move)
    if not rules.outcome(after) and rules.to_move(after) != rules.to_move(cheap):
        found += _attack(rules, after)
    return found or _against_the_others(rules, cheap, move)


def _safeties(rules: Rules[Move], state: Any, moves: Iterable[Move]) -> Iterable[bool]:
    """Whether each is safe."""
    refutations: list[Move] = []
    return (is_safe(rules, state, move, refutations) for move in moves)


def _threats(rules: Rules[Move], state: Any) -> list[Move]:
    """The moves that can be seen now, and with which the other player could win next."""
    moves = rules.legal_moves(state)
    return [
        threat
        for threat in moves
        if loses(rules, state, threat)
        if any(_still_wins(rules, state, move, threat) for move in moves)
    ]


def _still_wins(rules: Rules[Move], state: Any, answer: Move, threat: Move) -> bool:
    after = rules.play(state, answer)
    if rules.outcome(after) or rules.to_move(after) == rules.to_move(state):
        return False
    return threat in rules.legal_moves(after) and wins(rules, after, threat)


def _attack(rules: Rules[Move], after: Any) -> list[Reason[Move]]:
    replies, threats = rules.legal_moves(after), _threats(rules, after)
    if any(_safeties(rules, after, replies)):
        return [Reason(ReasonKind.THREAT, threats)] if threats else []
    if not threats:
        return [Reason(ReasonKind.LEAVES_NO_SAFE_MOVE)]
    # Two moves that close the same loop are one threat, since the same replies stop them.
    playable = [reply for reply in replies if not loses(rules, after, reply)]
    stoppers = [
        {at for at, reply in enumerate(playable) if not _still_wins(rules, after, reply, threat)}
        for threat in threats
    ]
    for (one, its), (other, others) in combinations(zip(threats, stoppers, strict=True), 2):
        if its and others and its.isdisjoint(others):
            return [Reason(ReasonKind.TWO_THREATS, [one, other])]
    return [Reason(ReasonKind.SURE_THREAT, threats)]


def _against_the_others(rules: Rules[Move], state: Any, move: Move) -> list[Reason[Move]]:
    others = [other for other in rules.legal_moves(state) if other != move]
    if others and not any(_safeties(rules, state, others)):
        return [Reason(ReasonKind.ONLY_SAFE_MOVE)]
    compared = islice(zip(others, _safeties(rules, state, others), strict=True), _MOST_COMPARED)
    for other, safe in compared:
        if not safe:
            return [Reason(ReasonKind.AVOIDS, [other])]
    return []


def has_safe_move(game: Game[State, Move], state: State) -> bool:
    rules, cheap = game.strategy().cheaper(state)
    return any(_safeties(rules, cheap, rules.legal_moves(cheap)))


def has_move_that_does_not_lose(game: Game[State, Move], state: State) -> bool:
    return not all(loses(game, state, move) for move in game.legal_moves(state))
