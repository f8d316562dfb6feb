"""What robots know of chess: Stockfish's advice, or else material and a little about squares."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

import chess

from pbem.games import Advice, Game, Strategy
from pbem_chess import stockfish
from pbem_chess.state import CLAIM, State

_WORTH = (0, 100, 310, 325, 500, 900, 0)  # by type of piece, in hundredths of a pawn
_HALF_WON = 200
_ENDGAME_PIECES = 12


def _centrality(square: chess.Square) -> int:
    """From 0 in a corner to 6."""
    file, rank = chess.square_file(square), chess.square_rank(square)
    return min(file, 7 - file) + min(rank, 7 - rank)


_CENTRALITY = [*map(_centrality, chess.SQUARES)]


class ChessStrategy(Strategy[State, str]):
    def __init__(self, game: Game[State, str]) -> None:
        super().__init__(game)
        self._stockfish: stockfish.Stockfish | None = None

    def advice(
        self, state: State, seconds: float, strength: float, without: Sequence[str]
    ) -> Advice[str] | None:
        legal = self.game.legal_moves(state)
        moves = [move for move in legal if move != CLAIM and move not in without]
        if not (moves and (path := stockfish.find())):
            return None
        self._stockfish = self._stockfish or stockfish.Stockfish(path)
        if not (advice := self._stockfish.advice(state, seconds, strength, moves)):
            return None
        if CLAIM in legal and CLAIM not in without and advice.value <= 0:
            return Advice([CLAIM], 0)
        # Its line may run on past a draw that ends the game here.
        states = accumulate(advice.line, self.game.play, initial=state)
        length = sum(1 for _ in takewhile(lambda each: not self.game.outcome(each), states))
        return advice._replace(line=advice.line[:length])

    def close(self) -> None:
        if self._stockfish:
            self._stockfish.close()

    def candidates(self, state: State) -> Sequence[str]:
        """Captures first, of the most by the least."""
        board = state.board

        def gain(move: str) -> int:
            if move == CLAIM:
                return 0
            parsed = chess.Move.from_uci(move)
            taken = (
                _WORTH[board.piece_type_at(parsed.to_square) or 0] + _WORTH[parsed.promotion or 0]
            )
            return taken and taken - (board.piece_type_at(parsed.from_square) or 0)

        return sorted(self.game.legal_moves(state), key=gain, reverse=True)

    def estimate(self, state: State, seat: int) -> float | None:
        board = state.board
        if board.is_check():
            return None
        if state.times_seen > 1:
            return 0
        lead = (
            _standing(board, board.turn) - _standing(board, not board.turn) + _best_capture(board)
        )
        return (lead if seat == state.seat else -lead) / (abs(lead) + _HALF_WON)


def _standing(board: chess.Board, colour: chess.Color) -> int:
    is_endgame, total = chess.popcount(board.occupied) <= _ENDGAME_PIECES, 0
    for kind in chess.PIECE_TYPES:
        for square in chess.scan_forward(board.pieces_mask(kind, colour)):
            total += _WORTH[kind]
            if kind == chess.PAWN:
                rank = chess.square_rank(square if colour else chess.square_mirror(square))
                total += 4 * rank * rank if is_endgame else 3 * (rank + _CENTRALITY[square])
            elif kind == chess.KING:
                total += (10 if is_endgame else -10) * _CENTRALITY[square]
            else:
                total += (6 if kind in (chess.KNIGHT, chess.BISHOP) else 1) * _CENTRALITY[square]
    return total


def _best_capture(board: chess.Board) -> int:
    """What the mover can win at once, so that a search need not stop only at quiet positions."""
    best = 0
    for square in chess.scan_forward(board.occupied_co[not board.turn] & ~board.kings):
        if attackers := board.attackers(board.turn, square):
            gain = _WORTH[board.piece_type_at(square) or 0]
            if board.is_attacked_by(not board.turn, square):
                kinds = (board.piece_type_at(each) or 0 for each in attackers)
                gain -= _WORTH[min(kinds)] or gain  # a king cannot take what is defended
            best = max(best, gain)
    return best
