"""The play that is expected to follow a move."""

from typing import Any

from pbem.games import Move
from pbem.robots.allowance import Allowance
from pbem.robots.ranking import Ranking, last_in_time, rank_in_full_view
from pbem.robots.search import Search
from pbem.robots.tactics import winning_moves

_LONGEST = 25
_SHARE_A_MOVE = 0.25


def best_line(
    search: Search[Move], state: Any, move: Move, depth: int, allowance: Allowance
) -> tuple[Move, ...]:
    """The move and `depth` more, or more still for as long as the result is proved."""
    rules, line = search.rules, [move]
    state = rules.play(state, move)
    while len(line) < _LONGEST and not rules.outcome(state):
        ranking = _quick_look(search, state, len(line) <= depth, allowance.part(_SHARE_A_MOVE))
        if not ranking.proved and len(line) > depth:
            break
        line.append(ranking.moves[0])
        state = rules.play(state, line[-1])
    return tuple(line)


def _quick_look(
    search: Search[Move], state: Any, may_guess: bool, allowance: Allowance
) -> Ranking[Move]:
    rules, proofs = search.rules, search.proofs
    if not search.solitaire and (wins := winning_moves(rules, state)):
        return Ranking(wins, 1, proved=True)
    proof = proofs.known.get(search.strategy.key(state))
    if proof:
        return Ranking([proof.move], 1 if proof.mover_wins else -1, proved=True)
    if may_guess and (expected := search.expected_move(state)) is not None:
        return Ranking([expected], 0)
    onward = Search(search.game, proofs, rules.to_move(state), search.level, allowance)
    ranking = Ranking(list(search.strategy.candidates(state)), 0.0)
    return last_in_time(rank_in_full_view(onward, state, ranking.moves), ranking)
