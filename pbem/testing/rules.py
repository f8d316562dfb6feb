"""Checks of one position's rules and notation."""

import copy
import pickle
import random
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from pbem.errors import Refusal
from pbem.games import EffectKind, Outcome, View
from pbem.games.registry import AnyGame
from pbem.language.move_words import move_words
from pbem.robots import LEVELS, choose_move
from pbem.testing.breaches import Breach, require

NAMES = ("alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi")
MOST_MOVES_CHECKED = 40
_ABOUT_A_SEAT = (EffectKind.MOVED, EffectKind.PUT_OUT, EffectKind.BLOCKED)
_NO_MOVES = ("secret1", "a1secret", "hunter2,x", "9" * 5000, "a" + "1" * 7, "", "²", "/" * 9)
_TALK = ("thanks", "ok", "hi", "alice", "x", "b", ":-)", "xx")
_ROBOTS_NODES = 20
_TURNS_TO_JUDGE = 10


class Case(NamedTuple):
    game: AnyGame
    players: int
    state: Any
    move: Any  # a legal one, or None once the game is over

    @property
    def is_over(self) -> bool:
        return self.game.outcome(self.state) is not None

    def view(self, seat: int | None) -> View:
        return View(NAMES[: self.players], seat)

    @property
    def seats(self) -> list[int | None]:
        """Those that have a view of their own, and the public."""
        has_views = self.game.has_hands or self.game.faces_reader
        return [None, *range(self.players)] if has_views else [None]

    @property
    def movers_seat(self) -> int | None:
        return self.game.to_move(self.state) if self.seats[1:] and not self.is_over else None


def check_ending(case: Case) -> None:
    game, players, state, _ = case
    outcome, moves = game.outcome(state), game.legal_moves(state)
    if outcome is None:
        require(
            moves,
            "No move is legal, yet outcome() is None. Make it say how the game ends, or allow the"
            " move pass (in a StoneGame, by may_pass()).",
        )
        require(
            game.to_move(state) in range(players), "to_move() must give a seat, counted from 0."
        )
        return
    require(not moves, "The game is over, so legal_moves() must be empty.")
    require(
        isinstance(outcome, Outcome)
        and isinstance(outcome.winners, Collection)
        and set(outcome.winners) <= set(range(players)),
        "outcome() must give None or an Outcome, whose winners are a tuple of seats such as (0,).",
    )
    require(
        outcome.reason.isascii() and outcome.reason.endswith("."),
        "An Outcome's reason must be a sentence in ASCII, with a full stop.",
    )


def check_purity(case: Case) -> None:
    game, _, state, move = case
    require(
        pickle.loads(pickle.dumps(state)) == state,
        "A state must equal its own copy. Make it a NamedTuple of values that can be compared.",
    )
    if case.is_over:
        return
    before = copy.deepcopy(state)
    after = game.play(state, move)
    require(state == before, "play() has changed the state that it was given. Return a new one.")
    require(
        game.play(before, game.decode_move(game.encode_move(move))) == after,
        f"The stored move {game.encode_move(move)!r} does not replay. decode_move() must undo"
        " encode_move(), and play() must use no chance but that of the seed.",
    )


def check_spelling(case: Case) -> None:
    game, _, state, _ = case
    moves = game.legal_moves(state)
    spellings = [game.write_move(state, move) for move in moves]
    require(
        len({*map(game.folded, spellings)}) == len(moves),
        "Two legal moves are spelt alike. Change write_move(), or if only their capitals differ,"
        " set case_matters = True.",
    )
    pairs = list(zip(moves, spellings, strict=True))
    for move, spelling in random.Random(0).sample(pairs, min(len(pairs), MOST_MOVES_CHECKED)):
        _check_one_spelling(case, move, spelling)
    if moves:
        reads_back(case, game.example_move(state), "example_move()")


def _check_one_spelling(case: Case, move: Any, spelling: str) -> None:
    game, typed = case.game, case.game.folded(spelling)
    require(
        re.fullmatch(r"[!-\"$-~]*[!-\"$-\-/-~]#?", spelling),
        f"write_move() gives {spelling!r}. Use ASCII with no space or final stop, and # only last.",
    )
    require(
        not re.match(r"--?[A-Za-z]", spelling),
        f"write_move() gives {spelling!r}, which would be taken for an option.",
    )
    require(
        spelling == "pass" or game.looks_like_move(typed),
        f"The move {spelling} would be taken for talk. Widen move_pattern or looks_like_move().",
    )
    require(
        reads_back(case, spelling, "write_move()") == move,
        f"read_move() takes {spelling} for another move than the one that write_move() spelt so.",
    )
    if game.move_pattern and spelling != "pass":
        require(
            move_words(game, f"So ({spelling}), then.") == [typed],
            f"{spelling} is not found whole within a sentence. In move_pattern, put longer forms"
            " before shorter ones.",
        )


def reads_back(case: Case, text: str, source: str) -> Any:
    try:
        return case.game.read_typed(case.state, text)
    except Refusal as error:
        raise Breach(f"{source} gives {text}, which read_move() refuses: {error}") from None


def check_refusals(case: Case) -> None:
    game = case.game
    for word in _TALK:
        require(
            not game.looks_like_move(word),
            f"{word!r} would be taken for a move. Narrow move_pattern or looks_like_move().",
        )
    for text in () if case.is_over else _NO_MOVES:
        try:
            game.read_move(case.state, text)
        except Refusal as error:
            require(
                not re.search("secret|hunter|999999|111111", error.message),
                "read_move() repeats text that is no move. It may be a password, so leave it out.",
            )
        else:
            raise Breach(f"read_move() takes {text[:20]!r}. It must raise UnreadableMove.")


def check_illegal_moves(texts: Sequence[str], case: Case) -> None:
    """The texts are moves from other positions."""
    game, _, state, _ = case
    if case.is_over or not game.lists_every_move:
        return
    legal = game.legal_moves(state)
    for text in texts:
        with suppress(Refusal):
            require(
                game.read_typed(state, text) in legal,
                f"read_move() takes {text}, which is not among legal_moves(). Raise IllegalMove.",
            )


def check_queueing(cases: Sequence[Case]) -> None:
    """Somewhere in a game, a move read before its turn can be played when that comes."""
    game = cases[0].game
    turns = [
        (game.out_of_turn(before.state), after.state)
        for before, after in pairwise(cases)
        if not after.is_over and game.to_move(before.state) != game.to_move(after.state)
    ]
    require(
        len(turns) < _TURNS_TO_JUDGE
        or any(
            game.queued_move(later, move) is not None
            for early, later in turns
            for move in game.legal_moves(early)[:MOST_MOVES_CHECKED]
        ),
        "No move that a player queues could ever be played. Define out_of_turn(state), which"
        " gives the state with the other player to move.",
    )


def check_captions(case: Case) -> None:
    game, players, state, move = case
    for seat in range(players):
        goal = game.goal(state, seat)
        require(
            re.fullmatch(r"[ -~]+[.!]", goal.task) and re.fullmatch(r"[a-z ]*", goal.colour),
            "The summary and each goal must be a sentence in ASCII, and a colour in lower case.",
        )
        require(
            game.goal(game.redeal(state, None, "one"), seat) == goal,
            "Everyone is told a goal, so it must not depend on anything hidden.",
        )
    if case.is_over:
        return
    effects = game.effects(state, move, game.play(state, move))
    for kind, number, whose in effects:
        require(
            isinstance(kind, EffectKind) and number >= 0 and whose in (None, *range(players)),
            "An Effect needs an EffectKind, a number from 0 up, and a seat or None.",
        )
        require(whose is not None or kind not in _ABOUT_A_SEAT, f"The Effect {kind} needs a seat.")
    if game.has_hands:
        other = game.redeal(state, game.to_move(state), "one")
        require(
            game.effects(other, move, game.play(other, move)) == effects,
            "Everyone is told a move's effects, so they must not depend on anything hidden.",
        )


def check_robot(case: Case) -> None:
    game, _, state, _ = case
    if not case.is_over:
        move = choose_move(game, state, LEVELS["robot"], "seed", budget=_ROBOTS_NODES)
        reads_back(case, game.write_move(state, move), "The strategy")
