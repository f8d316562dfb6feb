"""Stockfish, if it is installed."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress

import chess
import chess.engine

from pbem.games import Advice
from pbem_chess.state import State

_RATING_AT_HALF_STRENGTH = 1500
_HALF_WON = 200  # hundredths of a pawn
_SHORTEST_SECONDS = 0.01


def find() -> str | None:
    """Debian puts it in /usr/games, which a server's PATH leaves out."""
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/games"])
    return shutil.which(os.environ.get("PBEM_STOCKFISH", "stockfish"), path=path)


class Stockfish:
    def __init__(self, path: str) -> None:
        self._engine = chess.engine.SimpleEngine.popen_uci(path)

    def advice(
        self, state: State, seconds: float, strength: float, moves: Sequence[str]
    ) -> Advice[str] | None:
        """The best of those moves."""
        board = state.root.copy()  # with the moves since, by which it sees a repetition
        for move in state.since_root:
            board.push_uci(move)
        weakened = {"UCI_LimitStrength": True, "UCI_Elo": _RATING_AT_HALF_STRENGTH}
        result = self._engine.play(
            board,
            chess.engine.Limit(time=max(seconds, _SHORTEST_SECONDS)),
            info=chess.engine.INFO_SCORE | chess.engine.INFO_PV,
            root_moves=[*map(chess.Move.from_uci, moves)],
            options=weakened if strength < 1 else {},
        )
        if not (result.move and "score" in result.info):
            return None
        line = result.info.get("pv", [])[:8]  # as much as a reader follows
        line = line if line[:1] == [result.move] else [result.move]
        return Advice([move.uci() for move in line], _value(result.info["score"].relative))

    def close(self) -> None:
        with suppress(chess.engine.EngineError, TimeoutError):
            self._engine.quit()
        self._engine.close()


def _value(score: chess.engine.Score) -> float:
    if (lead := score.score()) is None:
        return 1 if score > chess.engine.Cp(0) else -1
    return lead / (abs(lead) + _HALF_WON)
