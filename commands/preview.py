"""Trying moves without storing them."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import turns
from pbem.club.context import Club
from pbem.club.letters.board_letter import board_blocks
from pbem.club.letters.letter import server_letter
from pbem.club.model.options import challenge_options, check_options
from pbem.club.model.position import Position, practice_board
from pbem.commands.challenges import check_player_count
from pbem.commands.viewing import position_at
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, defer
from pbem.dispatch.table import command
from pbem.drawing import Prose
from pbem.errors import Code, Refusal
from pbem.games import Option, Options, load_game
from pbem.games.registry import AnyGame
from pbem.language.kinds import Numbered
from pbem.language.record_lines import EVENT
from pbem.store.boards import Event, EventKind
from pbem.store.topics import Topic, TopicKind
from pbem.workers.tasks import task

_MOST_AT_ONCE, _LONGEST_AT_ONCE = 150, 1000  # moves and characters; more go to a worker
MADE_UP = "Tiles that are hidden on the real board are made up here."


def _read_seed(text: str) -> str:
    if not re.fullmatch("[0-9a-z]{1,64}", text):
        raise ValueError("up to 64 letters and digits")
    return text


_SEED = Option(
    "seed", "Deal from this seed, as in a finished game's last mail.", "SEED", _read_seed
)


def options_of_a_new_board(game: AnyGame) -> Sequence[Option]:
    return [*challenge_options(game), _SEED] if game.has_chance else challenge_options(game)


@command(
    "GAME preview BOARD[#N] [MOVE[#N] ...]",
    "Shows what moves would do, for all sides, and stores nothing.",
    "trilbert preview 101 a7 a8",
    shortest="prev",
)
def preview(call: Call, board: Numbered, moves: list[Numbered]) -> Reply:
    position = position_at(call, board)
    news = [f"This is a preview of {position.title}. Nothing has been played."]
    is_open = access.is_deal_open(call.club, position.board)
    if call.game.has_hands and moves and not is_open:
        if len(moves) == 1 and position.mover and call.viewer.is_surely(position.mover):
            reply = _preview_own_move(call, position, moves[0], news)
            return _offering(_playable(call, position, moves), reply)
        raise Refusal(
            Code.PRIVATE_BOARD,
            "A preview needs no password, so it cannot use the hands. To see what a move of your"
            " own would do, use submit.",
        )
    if call.game.has_chance and not is_open:
        news.append(MADE_UP)
    start = {"board": position.board.number, "revision": position.revision, "is_open": is_open}
    start["reader"] = next((p.id for p in position.seated if call.viewer.is_(p.id)), 0)
    return try_out(call, {**start, "playable": _playable(call, position, moves)}, moves, news)


def _playable(call: Call, position: Position, moves: Sequence[Numbered]) -> str | None:
    """The first move, if it is the writer's turn on the board as it stands."""
    is_theirs = call.club.sender and position.mover and call.club.sender_is(position.mover)
    is_current = position.revision == position.board.revision
    if is_theirs and is_current and moves and not EVENT.fullmatch(moves[0].text):
        return moves[0].text
    return None


def _offering(move: str | None, reply: Reply) -> Reply:
    if not move or reply.error:
        return reply
    return reply.opening_with([f"To play {move}, reply yes."]).about(Topic(TopicKind.PREVIEW, move))


@command(
    "GAME preview NEW [MOVE[#N] ...]",
    "The same on a new board. PLAYERS is a count.",
    "trilbert preview new -num_tiles=9 a7 a8 b7",
    shown_as="new [PLAYERS] [MOVE ...]",
    shortest="prev",
    options=options_of_a_new_board,
)
def preview_new(call: Call, moves: list[Numbered]) -> Reply:
    game, count = call.game, call.game.players[0]
    if moves and moves[0].text in list("123456789"):
        count, moves = int(moves[0].text), moves[1:]
    start = new_board(game, seat_names(count), call.command.options)
    return try_out(call, start, moves, [f"This is a preview of a new game of {game.title}."])


def new_board(game: AnyGame, names: Sequence[str], given: Options) -> dict[str, Any]:
    """A start for `try_out`."""
    check_player_count(game, len(names))
    options = {**given}
    seed = options.pop("seed", "")
    check_options(game, options, len(names))
    return {"players": names, "options": options, "seed": seed}


def _preview_own_move(call: Call, position: Position, move: Numbered, news: list[str]) -> Reply:
    turns.check_number(position, move.number)
    ahead = look_ahead(position, turns.read_move(position, move.text))
    blocks = [*map(Prose, [*news, MADE_UP]), *board_blocks(ahead, None, position.mover)]
    letter = server_letter(f"preview of {call.game.title}", *blocks)
    return Reply([letter._replace(about=position, looks_ahead=True)], ahead)


def seat_names(count: int) -> list[str]:
    return [f"player{number}" for number in range(1, count + 1)]


def disguised(position: Position, seat: int | None) -> Position:
    """The same to look at, but nothing done to it can tell what is hidden on the real board."""
    return position._replace(state=position.game.redeal(position.state, seat, secrets.token_hex()))


def look_ahead(position: Position, move: Any) -> Position:
    """What the mover's move would do. Show it in the public view: any tiles drawn are made up."""
    ahead = disguised(position, position.view_of(position.mover))
    return ahead.after_move(move)


def play_out(
    position: Position, moves: Sequence[Numbered], is_record: bool = False
) -> tuple[Position, Refusal | None]:
    """As far as the moves are good, and what is wrong with the first that is not."""
    for count, typed in enumerate(moves, 1):
        try:
            if position.ending:
                raise Refusal(Code.GAME_OVER, "The game is over by then.")
            turns.check_number(position, typed.number)
            event = _read_event(position, typed.text)
        except Refusal as error:
            which = (
                f"{len(position.moves) + 1} of the record"
                if is_record
                else f"{count} of those given"
            )
            return position, Refusal(error.code, f"Move {which}: {error}")
        position = position.after(event)
    return position, None


def _read_event(position: Position, text: str) -> Event:
    match = EVENT.fullmatch(text)
    if not match:
        return position.move_event(turns.read_move(position, text))
    seat = int(match[2]) - 1 if match[2] else position.game.to_move(position.state)
    if match[1] == "swap" and not position.may_swap:
        raise Refusal(Code.NO_SWAP, "A swap needs -swap, and is the second player's first move.")
    if seat >= len(position.order) or position.seated[seat] not in position.still_playing:
        raise Refusal(Code.ILLEGAL_MOVE, f"Seat {seat + 1} is not in the game.")
    return Event(EventKind(match[1]), position.order[seat])


def try_out(
    call: Call, start: Mapping[str, Any], moves: Sequence[Numbered], news: list[str]
) -> Reply:
    """`start` names a stored position, or has the players, options and seed of a new board."""
    most = call.club.settings.limits.preview_moves
    if len(moves) > most:
        raise Refusal(Code.LIMIT, f"A preview may have at most {most:,} moves.")
    asked: dict[str, Any] = {"game": call.game.name, "start": start, "notices": news}
    if len(moves) > _MOST_AT_ONCE or sum(len(move.text) for move in moves) > _LONGEST_AT_ONCE:
        return defer("preview", moves=moves, **asked)
    return _preview(call.club.as_server(), call.progress, moves=moves, **asked)


@task("preview")
def _preview(
    club: Club,
    _: Callable[[str], None],
    game: str,
    start: Mapping[str, Any],
    moves: Sequence[Sequence[Any]],
    notices: list[str],  # as waiting jobs name the news
) -> Reply:
    real = None
    if "board" in start:
        real = access.find_position(Viewer(club), start["board"], revision=start["revision"])
        position = real if start["is_open"] else disguised(real, None)
    else:
        position = practice_board(
            load_game(game), start["players"], start["options"], start["seed"]
        )
    position, error = play_out(position, [Numbered(*move) for move in moves], "is_record" in start)
    # On a new board the hands are nobody's. On a real one, made-up hands would only mislead.
    seat = None if real else position.hand_of(position.mover)
    if real:
        seat = real.facing(real.players.get(start.get("reader", 0)))
    blocks = [*map(Prose, notices), *board_blocks(position, seat)]
    letter = server_letter(f"preview of {position.game.title}", *blocks)
    if error:
        subject = f"{real.title} Error" if real else f"{position.game.title} error"
        letter = letter._replace(subject=subject, blocks=[Prose(str(error)), *blocks])
    letter = letter._replace(about=real, looks_ahead=bool(real))
    return _offering(start.get("playable"), Reply([letter], position, seat, error=error))
