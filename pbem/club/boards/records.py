"""A game written out, for people and for `import`."""

from pbem.club.clocks.local_time import date_of
from pbem.club.context import Club
from pbem.club.letters.board_letter import status_line
from pbem.club.model import loading
from pbem.club.model.options import own_options, server_options
from pbem.club.model.position import Position
from pbem.games import IllegalMove
from pbem.games.options import spell_options
from pbem.games.records import GameRecord
from pbem.games.registry import AnyGame
from pbem.store.boards import BoardStatus, EventKind


def spelt_steps(club: Club, position: Position) -> list[str]:
    """Each step as `preview` reads it. Raises a Refusal at a move that was not legal."""
    game, words = position.game, []
    at = loading.load(club, position.board, 0)
    for revision, event in position.steps:
        if event.move is not None:
            words.append(game.write_move(at.state, game.decode_move(event.move)))
            if not game.was_legal(at.state, event.move):
                raise IllegalMove(f"Step {len(words)} of this game breaks the rules.")
        elif event.kind in (EventKind.RESIGN, EventKind.FORFEIT, EventKind.AWARD):
            words.append(f"{event.kind}:{at.order.index(event.player or 0) + 1}")
        else:
            words.append(event.kind)
        at = at.after(event, revision)
    return words


def spelt_options(position: Position) -> list[str]:
    """Those that `preview new` needs to begin the same game."""
    game, board = position.game, position.board
    ours = server_options(game, board.options)
    options = {
        name: value
        for name, value in board.options.items()
        if not game.is_daily({name: value}) and not (name == "from" and name in ours)
    }
    return spell_options(options | ({"seed": board.seed} if game.has_chance else {}))


def record_of(club: Club, position: Position) -> str:
    if position.game.record_format:
        return position.game.record_format.write(_as_data(club, position)).strip()
    board, ending = position.board, position.ending
    result = f"{status_line(position)} {ending.reason}" if ending else "Still being played."
    header = {
        "Game": position.game.title,
        "Board": board.number,
        "Options": " ".join(spelt_options(position)),
        "Players": " v ".join(player.userid for player in position.players.values()),
        "Started": date_of(board.created_at),
        "Ended": ending and date_of(board.changed_at),
        "Result": result.strip(),
    }
    lines, number = [f"{name}: {value}" for name, value in header.items() if value] + [""], 0
    for word, (_, event) in zip(spelt_steps(club, position), position.steps, strict=True):
        number += event.kind == EventKind.MOVE
        step = f"{number}. {word}" if event.kind == EventKind.MOVE else word
        lines.append(
            f"{step:<14} ; {position.players[event.player].userid}" if event.player else step
        )
    return "\n".join(lines).strip()


def _as_data(club: Club, position: Position) -> GameRecord:
    board, steps = position.board, zip(spelt_steps(club, position), position.steps, strict=True)
    winners = [position.order.index(player.id) for player in position.winners]
    return GameRecord(
        [player.userid for player in position.seated],
        own_options(position.game, board.options),
        [word for word, (_, event) in steps if event.kind == EventKind.MOVE],
        winners if position.status == BoardStatus.FINISHED else None,
        position.title,
        date_of(board.created_at).isoformat(),
    )


def file_suffix(game: AnyGame) -> str:
    return game.record_format.suffix if game.record_format else "txt"
