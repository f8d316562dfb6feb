"""Proves a puzzle again from the rules alone. It shares no code with the robots or the generator.

For more than CI has time for:  python -m tests.puzzles.plain_search GAME WINS_IN HOW_MANY
"""

import json
import random
import sys
from pathlib import Path

from pbem.games import Setup, load_game


def rows_of(game):
    folder = Path(sys.modules[type(game).__module__].__file__).parent
    lines = (folder / f"{game.name}-puzzles.txt").read_text().splitlines()
    return [{"id": number, **json.loads(line)} for number, line in enumerate(lines, 1)]


def state_of(game, row):
    state = game.start(Setup(2, row["options"], "", game.rules_version))
    for text in row["moves"].split():
        assert not game.outcome(state)
        state = game.play(state, game.read_move(state, text.lower()))
    assert not game.outcome(state)
    return state


class PlainSearch:
    """Every move is tried. Its one trick is to try first what last settled a position as deep."""

    def __init__(self, game, solver):
        self.game, self.solver, self.last = game, solver, {}

    def wins(self, state, moves):
        """Whether the solver surely wins, with at most that many more moves of their own."""
        game = self.game
        if outcome := game.outcome(state):
            return outcome.winners == (self.solver,)
        is_solvers = game.to_move(state) == self.solver
        if is_solvers and not moves:
            return False
        for move in self.in_order(state, (is_solvers, moves)):
            if self.wins(game.play(state, move), moves - is_solvers) == is_solvers:
                self.last[is_solvers, moves] = move
                return is_solvers
        return not is_solvers

    def in_order(self, state, depth):
        game, first = self.game, self.last.get(depth)
        if first is not None and game.was_legal(state, game.encode_move(first)):
            yield first
        yield from (move for move in game.legal_moves(state) if move != first)


def winning_moves(game, state, moves, likely_defences=None):
    """Those that win in that many. A likely defence is only tried first."""
    search, found = PlainSearch(game, game.to_move(state)), []
    for move in game.legal_moves(state):
        text, after = game.write_move(state, move), game.play(state, move)
        if defence := (likely_defences or {}).get(text):
            search.last[False, moves - 1] = game.read_move(after, defence.lower())
        elif not game.outcome(after) and moves > 2 and loses_at_once(game, after):
            continue
        if search.wins(after, moves - 1):
            found.append(text)
    return found


def loses_at_once(game, after):
    endings = (game.outcome(game.play(after, move)) for move in game.legal_moves(after))
    return any(ending and ending.winners == (game.to_move(after),) for ending in endings)


def prove(game, row):
    """Returns the one first move."""
    state, moves = state_of(game, row), row["wins_in"]
    words = row["book"].get("", {}).get("wrong", "").split()
    found = winning_moves(game, state, moves, dict(zip(words[::2], words[1::2], strict=True)))
    assert len(found) == 1, f"{game.name} {row['id']} is won by {found}"
    after = game.play(state, game.read_move(state, found[0].lower()))
    # A faster win would be among those found.
    assert moves == 1 or not PlainSearch(game, game.to_move(state)).wins(after, moves - 2)
    if row["book"]:
        assert row["book"][""]["right"].split()[::2] == found
    return found[0]


if __name__ == "__main__":
    game = load_game(sys.argv[1])
    rows = [row for row in rows_of(game) if row["wins_in"] == int(sys.argv[2])]
    for row in random.Random(0).sample(rows, int(sys.argv[3])):
        print(game.name, row["id"], prove(game, row), flush=True)
