"""Records in Portable Game Notation."""

import io

import chess
import chess.pgn

from pbem.games.kit import BadRecord, GameRecord, RecordFormat
from pbem_chess.state import CLAIM

_WINNERS = {"1-0": (0,), "0-1": (1,), "1/2-1/2": ()}


def _write(record: GameRecord) -> str:
    game = chess.pgn.Game()
    results = {winners: result for result, winners in _WINNERS.items()}
    game.headers["Event"] = record.title
    game.headers["Date"] = record.started.replace("-", ".")
    game.headers["White"], game.headers["Black"] = record.players
    game.headers["Result"] = "*" if record.winners is None else results[tuple(record.winners)]
    board = chess.Board()
    game.add_line([board.push_san(move) for move in record.moves if move != CLAIM])
    return game.accept(chess.pgn.StringExporter(columns=78))


def _split(text: str) -> list[str]:
    text = text.lstrip("\ufeff")
    file, records, start = io.StringIO(text), [], 0
    while chess.pgn.skip_game(file):
        records.append(text[start : file.tell()])
        start = file.tell()
    return records


class _MainLine(chess.pgn.GameBuilder[chess.pgn.Game]):
    def begin_variation(self) -> chess.pgn.SkipType:  # type: ignore[override]
        return chess.pgn.SKIP

    def end_variation(self) -> None:
        """None was begun."""

    def end_headers(self) -> None:
        headers = self.game.headers
        is_standard = headers.get("Variant", "standard").lower() in ("standard", "chess", "normal")
        if not is_standard or headers.get("FEN", chess.STARTING_FEN) != chess.STARTING_FEN:
            raise BadRecord("Only a game of standard chess from the usual start can be read.")

    def handle_error(self, error: Exception) -> None:
        count = self.game.end().ply()
        side = "Black" if count % 2 else "White"
        raise BadRecord(f"{side}'s move {count // 2 + 1} of the record is illegal or unclear.")


def _read(text: str) -> GameRecord:
    game = chess.pgn.read_game(io.StringIO(text), Visitor=_MainLine)
    moves = [move.uci() for move in game.mainline_moves()] if game else []
    if not (game and moves):
        raise BadRecord("No move of chess was found in that record.")
    # PGN puts the family name first, and has a question mark for one that is not known.
    names = [
        game.headers[side].partition(",")[0].strip("? ") or side for side in ("White", "Black")
    ]
    return GameRecord(names, {}, moves, _WINNERS.get(game.headers["Result"]))


PGN = RecordFormat("pgn", _write, _split, _read)
