"""Plays an account's boards with UGI engines. It keeps nothing, so either side may restart."""

import logging
import time
from collections.abc import Collection
from typing import Any, NamedTuple

from pbem.cli import remote
from pbem.club.model.options import NAMES
from pbem.commands.play import MOVE_WORDS
from pbem.engines.outside_engine import EngineFault, OutsideEngine, UnknownOption
from pbem.errors import Code, Refusal
from pbem.games import load_game
from pbem.games.registry import is_game
from pbem.language.words import plain, without_invisibles

log = logging.getLogger("pbem")

Json = dict[str, Any]

_LONGEST_REST = 600  # seconds, for a board on which the engine keeps failing
_LONGEST_PAUSE = 30  # seconds, while the server is away
_MOST_ENGINES = 4
_MOVED_ON = Code.WRONG_MOVE_NUMBER, Code.NOT_YOUR_TURN, Code.GAME_OVER, Code.NO_OFFER
_BAD_MOVE = Code.UNREADABLE_MOVE, Code.ILLEGAL_MOVE, Code.AMBIGUOUS_MOVE


class _Rest(NamedTuple):
    until: float
    seconds: float


class _Unplayable(Exception):
    """Its text says why."""


class EnginePlayer:
    def __init__(
        self, server: str, key: str, command: str, games: Collection[str], seconds: float
    ) -> None:
        self._server, self._authorization = server, f"Bearer {key}"
        self._command, self._games, self._seconds = command, games, seconds
        self._engines: dict[str, OutsideEngine] = {}  # by game and options, the last used last
        self._resting: dict[int, _Rest] = {}  # by board

    def run(self) -> None:
        """Until the key is refused."""
        pause = 1
        while True:
            try:
                self._round()
                pause = 1
            except Refusal as error:
                if error.code in (Code.WRONG_KEY, Code.SUSPENDED, Code.BAD_ARGUMENT):
                    raise
                log.warning("trying again in %d seconds: %s", pause, without_invisibles(str(error)))
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)

    def close(self) -> None:
        for engine in self._engines.values():
            engine.close()

    def _round(self) -> None:
        boards = remote.waiting_boards(self._server, self._authorization)
        numbers = {board["number"] for board in boards}
        self._resting = {n: rest for n, rest in self._resting.items() if n in numbers}
        resting = {n for n, rest in self._resting.items() if rest.until > time.monotonic()}
        if boards and numbers == resting:
            time.sleep(2)  # the server answers at once while any board waits
        for board in boards:
            if board["number"] not in resting:
                self._attend_to(board)

    def _attend_to(self, board: Json) -> None:
        """What goes wrong on one board does not hold up the others."""
        try:
            # An offer that cannot be rejected is the account's own.
            if not board["offer"] or self._send(board, "reject") == Code.NO_OFFER:
                self._move(board)
        except EngineFault as fault:
            self._rest(board, f"the engine {fault}")
        except _Unplayable as reason:
            if self._run(board, "decline")["ok"]:
                log.info("board %d: declined, since %s", board["number"], reason)
            else:
                self._rest(board, str(reason))

    def _move(self, board: Json) -> None:
        engine = self._engine_for(board)
        try:
            move = engine.best_move(board["moves"], self._seconds)
        except UnknownOption as fault:
            raise _Unplayable(f"the engine {fault}") from None
        # The server would take a word such as resign as the account's own wish.
        # A # may end a move, as for checkmate. Anywhere else it would give the move a number.
        if "#" in move.removesuffix("#") or plain(move).rstrip(".!#") in MOVE_WORDS:
            engine.close()
            raise EngineFault(f"gave {move[:40]!r}, which is no move")
        # With its number, it is refused if the board has moved on, as when an answer was lost.
        if self._send(board, f"{move}#{len(board['moves']) + 1}") in _BAD_MOVE:
            engine.close()

    def _send(self, board: Json, word: str) -> str | None:
        """Returns the code of any refusal."""
        result = self._run(board, word)
        if not (error := result["error"]):
            winners = " and ".join(result["board"]["winners"]) or "nobody"
            ending = "" if result["board"]["to_move"] else f", and the game is won by {winners}"
            log.info("board %d: %s%s", board["number"], word, ending)
            return None
        if error["code"] in (Code.LIMIT, Code.WRONG_KEY):
            raise Refusal(Code(error["code"]), error["message"])
        if error["code"] not in _MOVED_ON:
            self._rest(board, f"{word[:40]!r} was refused. {error['message']}")
        return str(error["code"])

    def _run(self, board: Json, word: str) -> Json:
        words = [board["game"], "move", str(board["number"]), word]
        return remote.send(self._server, words, "", self._authorization)[0][0]

    def _rest(self, board: Json, why: str) -> None:
        earlier = self._resting.get(board["number"])
        seconds = min(2 * earlier.seconds, _LONGEST_REST) if earlier else 1
        self._resting[board["number"]] = _Rest(time.monotonic() + seconds, seconds)
        why = without_invisibles(why).removesuffix(".")
        log.warning("board %d: %s. Trying again in %d seconds", board["number"], why, seconds)

    def _engine_for(self, board: Json) -> OutsideEngine:
        game = board["game"]
        if not game.isalnum() or (self._games and game not in self._games):
            raise _Unplayable("this bot does not play that game")
        is_open = board["hand"] is None and (not is_game(game) or load_game(game).is_open_duel)
        if len(board["players"]) != 2 or not is_open:
            raise _Unplayable("UGI is for games for two with nothing hidden")
        options = {n: v for n, v in board["options"].items() if n not in NAMES}
        key = f"{game} {sorted(options.items())}"
        engine = self._engines.pop(key, None)
        if len(self._engines) >= _MOST_ENGINES:
            self._engines.pop(next(iter(self._engines))).close()
        self._engines[key] = engine or OutsideEngine(self._command.replace("{game}", game), options)
        return self._engines[key]
