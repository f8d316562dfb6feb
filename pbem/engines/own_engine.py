"""Our robot as a UGI engine."""

import math
import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from itertools import pairwise
from typing import Any

from pbem.errors import Code, Misunderstood, Refusal
from pbem.games import Options, Setup
from pbem.games.options import spell_options
from pbem.games.registry import AnyGame
from pbem.language.options import read_options
from pbem.robots import LEVELS, Level, choose_move

_NO_MOVE = "0000"
_MOVES_TO_GO = 25  # that the time left is shared between
_THINKING_SHARE = 0.95  # of the time, since the last check of a move ignores the clock
_LIMITS = ("movetime", "depth", "nodes", "p1time", "p2time", "p1inc", "p2inc", "movestogo")


class OwnEngine:
    def __init__(
        self, game: AnyGame, options: Options, level: Level, write: Callable[[str], None]
    ) -> None:
        self._game, self._options, self._level = game, options, level
        self._write, self._writing = write, threading.Lock()
        self._state: Any = self._start(options)  # None after a position that was refused
        self._search: threading.Thread | None = None
        self._stop, self._is_endless = threading.Event(), False

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`. At the end of the input, a search that has a limit is finished."""
        try:
            for command, *words in filter(None, map(str.split, lines)):
                if command == "quit":
                    return
                try:
                    self._obey(command, words)
                except Refusal as error:
                    self._say(f"info string {error}")
            self._finish_search()
        finally:
            self._stop.set()

    def _say(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _obey(self, command: str, words: list[str]) -> None:
        if command == "isready":
            self._say("readyok")
            return
        if command == "query":
            self._say(f"response {self._answer(' '.join(words))}")
            return
        if command == "stop":
            self._stop.set()
        self._finish_search()
        if command == "ugi":
            self._introduce()
        elif command == "setoption":
            self._set_option(words)
        elif command == "uginewgame":
            self._state = self._start(self._options)
        elif command == "position":
            self._set_position(words)
        elif command == "go":
            self._go(words)
        elif command != "stop":
            raise Misunderstood(Code.UNKNOWN_COMMAND, "That is not a command of UGI.")

    def _introduce(self) -> None:
        self._say(f"id name pbem {version('pbem')} {self._game.title}")
        self._say("id author the authors of pbem")
        levels = " ".join(f"var {name}" for name in LEVELS)
        self._say(f"option name level type combo default {self._level.name} {levels}")
        for option in self._game.options:
            if option.read:
                kind = f"string default {self._options.get(option.name, '<empty>')}"
            else:
                kind = f"check default {str(option.name in self._options).lower()}"
            self._say(f"option name {option.name} type {kind}")
        self._say("ugiok")

    def _set_option(self, words: Sequence[str]) -> None:
        if len(words) != 4 or (words[0], words[2]) != ("name", "value"):
            raise Misunderstood(Code.BAD_OPTION, "Send: setoption name NAME value VALUE")
        name, value = words[1].lower(), words[3].lower()
        if name == "level" and value in LEVELS:
            self._level = LEVELS[value]
            return
        spelt = spell_options({key: kept for key, kept in self._options.items() if key != name})
        if value not in ("false", "<empty>"):
            spelt.append(f"-{name}" if value == "true" else f"-{name}={value}")
        # Options that are wrong one at a time may be right together, so the start waits.
        self._options, self._state = read_options(spelt, self._game.options), None

    def _start(self, options: Options) -> Any:
        return self._game.start(Setup(2, options, "", self._game.rules_version))

    def _set_position(self, words: Sequence[str]) -> None:
        """A fen is the moves that lead to it, so that books of openings work."""
        self._state = None
        if not words or words[0] not in ("startpos", "fen"):
            raise Misunderstood(Code.BAD_ARGUMENT, "Send: position startpos moves ...")
        game, state = self._game, self._start(self._options)
        moves = [word for word in words[1:] if word not in ("startpos", "moves")]
        for number, text in enumerate(moves, 1):
            if game.outcome(state):
                raise Refusal(Code.GAME_OVER, f"The game is over before move {number}.")
            try:
                state = game.play(state, game.read_typed(state, text))
            except Refusal as error:
                raise Refusal(error.code, f"Move {number}: {error}") from None
        self._state = state

    def _answer(self, question: str) -> str:
        """Every query gets a response, or the other end would wait for ever."""
        if self._state is None:
            return "none"
        outcome = self._game.outcome(self._state)
        if question == "p1turn":
            return str(self._game.to_move(self._state) == 0).lower()
        if question == "gameover":
            return str(outcome is not None).lower()
        if question == "result" and outcome:
            return f"p{outcome.winners[0] + 1}win" if len(outcome.winners) == 1 else "draw"
        return "none"

    def _go(self, words: Sequence[str]) -> None:
        if self._state is None or self._game.outcome(self._state):
            self._say("info string There is no position with a move to make.")
            self._say(f"bestmove {_NO_MOVE}")
            return
        limits = {
            name: int(value)
            for name, value in pairwise(words)
            if name in _LIMITS and value.isdecimal() and len(value) < 15
        }
        self._stop.clear()
        self._is_endless = "infinite" in words
        depth = max(1, limits.get("depth", self._level.depth))
        level = self._level._replace(seconds=self._seconds(limits), depth=depth)
        self._search = threading.Thread(target=self._think, args=(level, limits.get("nodes")))
        self._search.start()

    def _seconds(self, limits: dict[str, int]) -> float:
        if self._is_endless:
            return math.inf
        if "movetime" in limits:
            return limits["movetime"] / 1000 * _THINKING_SHARE
        player = f"p{self._game.to_move(self._state) + 1}"
        if (left := limits.get(f"{player}time")) is None:
            return self._level.seconds
        share = left / (limits.get("movestogo") or _MOVES_TO_GO) + limits.get(f"{player}inc", 0)
        return min(share, left / 2) / 1000 * _THINKING_SHARE

    def _think(self, level: Level, nodes: int | None) -> None:
        game, state, text = self._game, self._state, _NO_MOVE
        try:
            seed = secrets.token_hex()
            move = choose_move(game, state, level, seed, budget=nodes, stop=self._stop)
            text = game.write_move(state, move)
            if self._is_endless:
                self._stop.wait()
        finally:
            self._say(f"bestmove {text}")

    def _finish_search(self) -> None:
        if self._search:
            if self._is_endless:
                self._stop.set()
            self._search.join()
            self._search = None
