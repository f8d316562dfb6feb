"""Plays random games, and runs each check on positions from them."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from traceback import extract_tb
from typing import Any, NamedTuple

from pbem.games import BadOption, Options, Setup, load_game
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame, is_game
from pbem.language.options import read_options
from pbem.plurals import counted
from pbem.testing import looks, rules
from pbem.testing.breaches import Breach, faults_as_breaches, require
from pbem.testing.doors import check_doors
from pbem.testing.lessons import check_lessons
from pbem.testing.rules import Case
from pbem.testing.shrinking import shortest

_LONGEST_GAME = 3000
_MOST_STATES_CHECKED = 12
_SEEDS = ("first", "second", "third")

Check = Callable[[Case], None]
_OFTEN: Sequence[Check] = (
    rules.check_purity,
    rules.check_spelling,
    rules.check_refusals,
    rules.check_captions,
    looks.check_diagrams,
    looks.check_secrets,
    looks.check_taps,
)
_THRICE: Sequence[Check] = (looks.check_data, looks.check_picture)  # these are slow


class Table(NamedTuple):
    """A way to set the game up."""

    players: int
    options: Options

    def __str__(self) -> str:
        return " ".join([counted(self.players, "player"), *spell_options(self.options)])


def check_game(game: AnyGame) -> None:
    """The whole contract, for an installed game. Raises the first Breach."""
    for breach in breaches_of(game):
        raise breach


def breaches_of(game: AnyGame, tell: Callable[[str], None] = lambda _: None) -> Iterator[Breach]:
    """The first of each part. The later parts wait until the rules are sound."""
    try:
        with faults_as_breaches():
            _check_names(game)
            for table in tables_of(game):
                tell(f"Random games for {table}")
                for seed in _SEEDS:
                    check_play(game, table, seed)
    except Breach as breach:
        yield breach
        return
    for doing, check in (("Lessons", check_lessons), ("Help, mail and sheet", check_doors)):
        tell(doing)
        try:
            check(game)
        except Breach as breach:
            yield breach


def _check_names(game: AnyGame) -> None:
    require(
        re.fullmatch("[A-Za-z0-9]+", game.title), "title must be one word of letters or digits."
    )
    require(
        is_game(game.name) and load_game(game.name).name == game.name,
        f"Name the game {game.name} in the entry points of pbem.games, and install it again.",
    )
    try:
        game.help_page()
    except (OSError, UnicodeError):
        raise Breach(
            f"The help page {game.data_file(f'{game.name}.txt')} must exist, in ASCII."
        ) from None


def tables_of(game: AnyGame) -> list[Table]:
    """Each number of players, and the options of each challenge on the help page."""
    lines = re.findall(rf"(?m)^ +{game.name} challenge (.*)$", game.help_page())
    known = tuple(f"-{option.name}" for option in game.options)
    shown = (tuple(word for word in line.split() if word.startswith(known)) for line in lines)
    with_options = [read_options(words, game.options) for words in dict.fromkeys(shown) if words]
    tables = [Table(count, {}) for count in game.players]
    return tables + [Table(game.players[0], options) for options in with_options]


def check_play(game: AnyGame, table: Table, seed: str) -> None:
    """One random game."""
    _Trial(game, table, seed).run()


class _Trial:
    def __init__(self, game: AnyGame, table: Table, seed: str) -> None:
        self._game, self._table, self._seed = game, table, seed
        self._where = f"{table}, seed {seed}" if game.has_chance else str(table)
        setup = Setup(table.players, table.options, seed, game.rules_version)
        with faults_as_breaches():
            try:
                self._first = game.start(setup)
            except BadOption as error:
                source = "a challenge on the help page" if table.options else "`players`"
                advice = f"start() refuses this, which comes from {source}: {error}"
                raise Breach(advice, where=self._where) from None
            require(game.start(setup) == self._first, _NOT_REPEATABLE)
        self._cases: list[Case] = []

    def run(self) -> None:
        self._play()
        last = len(self._cases) - 1
        sample = range(0, last, last // _MOST_STATES_CHECKED + 1)
        played = [_spelt(self._game, case.state, case.move) for case in self._cases[:last]]
        strays = played[:: last // rules.MOST_MOVES_CHECKED + 1]
        often: list[Check] = [*_OFTEN, partial(rules.check_illegal_moves, strays)]
        for at in (*sample, last):
            for check in often:
                self._run(check, at)
        for at in (0, last // 2, last):
            for check in _THRICE:
                self._run(check, at)
        self._run(rules.check_robot, max(0, last - 1))
        if self._table.players == 2 and not self._game.has_chance:
            with faults_as_breaches():
                rules.check_queueing(self._cases)
        if self._table.players > 2:
            self._run(partial(_check_leaving, self._seed), min(self._table.players, last - 1))

    def _play(self) -> None:
        game, state, chance = self._game, self._first, random.Random(self._seed)
        for at in range(_LONGEST_GAME):
            self._cases.append(Case(game, self._table.players, state, None))
            self._run(rules.check_ending, at)
            if game.outcome(state):
                return
            move = chance.choice(game.legal_moves(state))
            self._cases[at] = self._cases[at]._replace(move=move)
            self._run(_check_replays, at)
            state = game.play(state, move)
        endless = f"Random play did not end in {_LONGEST_GAME:,} moves. Add a rule that ends it."
        raise Breach(endless, where=self._where)

    def _run(self, check: Check, at: int) -> None:
        if not (breach := _breach(check, self._cases[at])):
            return
        kind = _kind(breach)

        def first_breach(state: Any) -> Breach | None:
            found = (_breach(check, case) for case in self._cases_at(state))
            return next((each for each in found if each and _kind(each) == kind), None)

        moves = [case.move for case in self._cases[:at]]
        moves = [*shortest(self._game, self._first, moves, lambda s: bool(first_breach(s)))]
        state, spelt = self._first, []
        for move in moves:
            spelt.append(_spelt(self._game, state, move))
            state = self._game.play(state, move)
        advice = (first_breach(state) or breach).advice
        with suppress(Exception):  # the diagram may be the very fault
            view = self._cases[at].view(None)
            advice += f"\n\n{self._game.diagram(state, view).canvas.text()}"
        raise Breach(advice, spelt, self._where) from breach.__cause__

    def _cases_at(self, state: Any) -> list[Case]:
        moves: Sequence[Any] = ()
        with suppress(Exception):  # that may be the very fault
            moves = self._game.legal_moves(state)[: rules.MOST_MOVES_CHECKED]
        return [Case(self._game, self._table.players, state, move) for move in moves or [None]]


_NOT_REPEATABLE = (
    "start() must give equal states for one Setup. Make a state a NamedTuple, and take any chance"
    " from setup.seed."
)


def _check_replays(case: Case) -> None:
    """At every move, since a board's log must always replay."""
    game, _, state, move = case
    if move is not None:
        stored, spelt = game.encode_move(move), game.write_move(state, move)
        after = game.play(state, move)
        require(after is not None, f"play() gives None for {spelt}. Return the new state.")
        require(
            game.play(state, game.decode_move(stored)) == after,
            f"Playing {spelt} twice gives two states. decode_move() must undo encode_move(), and"
            " play() must change nothing and use no chance but that of the seed.",
        )


def _check_leaving(seed: str, case: Case) -> None:
    game, players, state, _ = case
    if case.is_over or len(game.seats_in_play(state) or range(players)) <= 2:
        return
    leaver, chance = game.to_move(state), random.Random(seed)
    state = game.leave(state, leaver)
    for _ in range(_LONGEST_GAME):
        if outcome := game.outcome(state):
            require(leaver not in outcome.winners, "After leave(), that seat must not win.")
            return
        require(game.to_move(state) != leaver, "After leave(), that seat must get no turn.")
        state = game.play(state, chance.choice(game.legal_moves(state)))
    raise Breach("After leave(), random play does not end.")


def _breach(check: Check, case: Case) -> Breach | None:
    try:
        with faults_as_breaches():
            check(case)
    except Breach as breach:
        return breach
    return None


def _kind(breach: Breach) -> object:
    """Equal for two that come from one place, though they may name different moves."""
    error = breach.__cause__ or breach
    return type(error), [(f.filename, f.lineno) for f in extract_tb(error.__traceback__)]


def _spelt(game: AnyGame, state: Any, move: Any) -> str:
    with suppress(Exception):
        return game.write_move(state, move)
    return repr(move)
