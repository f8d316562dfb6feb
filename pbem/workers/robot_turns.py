"""The robots' moves and answers. What is due is read from the boards, so it survives a restart."""

import logging
import secrets
import sqlite3
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, Literal

from pbem import robots
from pbem.club import problems
from pbem.club.boards import blunders, offers, turns
from pbem.club.home import Home
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import NO_INPUT, PlayerInput
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.games import load_game
from pbem.robots.reasons import has_safe_move
from pbem.store.boards import Board, EndCause, Event, EventKind
from pbem.store.offers import Offer, OfferKind
from pbem.store.players import Player
from pbem.workers.limited import GaveUp, Interrupted, Stopping, call

log = logging.getLogger("pbem")

_GRACE_SECONDS = 30  # beyond its thinking time, before a worker counts as stuck
_MEGABYTES = 1024
_SECONDS_AFTER_A_FAULT = 600
_MOST_MOVES_ALONE = 300  # two good defenders might never finish on a board with no edge
_GUESTS = 0  # they wait as one person, so that a crowd of them holds up no player

_resting_until: dict[tuple[Path, int], float] = {}  # by home and board


def play_round(home: Home, stopping: Stopping) -> bool:
    """One act for each person who waits, however many boards they have. False if none."""
    boards, queues = home.store.boards, defaultdict[int | None, list[Board]](list)
    for board in filter(None, map(boards.find, boards.waiting_for_robots())):
        person = next((p.id for p in boards.players(board.number) if not p.is_robot), None)
        queues[_GUESTS if board.guest else person].append(board)
    acted = False
    for queue in sorted(queues.values(), key=len):
        oldest_first = sorted(queue, key=lambda board: board.changed_at)
        acted |= any(_try_to_act(home, b.number, stopping) is not False for b in oldest_first)
    return acted


def _try_to_act(home: Home, number: int, stopping: Stopping) -> BoardLetter | Literal[False] | None:
    """A fault in its game holds up this board alone."""
    if time.monotonic() < _resting_until.get((home.path, number), 0):
        return False
    try:
        return act(home, number, stopping)
    except (Interrupted, OSError, sqlite3.Error):
        raise
    except Exception as error:
        problems.game_fault(home.club(), number, "its robot", error)
        _resting_until[home.path, number] = time.monotonic() + _SECONDS_AFTER_A_FAULT
        return False


def play_board(home: Home, number: int) -> BoardLetter | None:
    """Until it is a person's turn. Returns the last board_letter, if there is any."""
    board_letter = None
    while (step := _try_to_act(home, number, None)) is not False:
        board_letter = step or board_letter
    return board_letter


def act(home: Home, number: int, stopping: Stopping) -> BoardLetter | Literal[False] | None:
    """False if nothing is due; None if the board changed while the robot thought."""
    with home.store.reading():
        position, offer = loading.load_number(home.club(), number), home.store.offers.on(number)
    asked = [p for p in offers.undecided(position, offer) if p.is_robot] if offer else []
    robot = asked[0] if asked else position.mover
    if not robot or not robot.is_robot:
        return False
    are_alone = all(player.is_robot for player in position.still_playing)
    give_up = are_alone and len(position.moves) >= _MOST_MOVES_ALONE
    choice: Any = give_up or _think(position, robot, offer if asked else None, stopping)
    is_blunder = isinstance(choice, str) and _punishes_a_blunder(home, position, choice, stopping)
    with home.store.writing():
        club = home.club()
        now = loading.load_number(club, number)
        if now.revision != position.revision or club.store.offers.on(number) != offer:
            return None
        if give_up:
            board_letter = turns.conclude(
                club,
                now,
                Event(EventKind.DRAW, None),
                EndCause.AGREED,
                "The robots agree to a draw.",
            )
        elif asked:
            board_letter = (offers.accept if choice else offers.reject)(
                club, now, PlayerInput(robot)
            )
        else:
            if is_blunder:
                blunders.note(club, now)
            board_letter = turns.play(club, now, now.game.decode_move(choice), NO_INPUT)
    log.info("robot %s board=%d user=%s ok", position.game.name, number, robot.userid)
    return board_letter


def _punishes_a_blunder(home: Home, position: Position, stored: str, stopping: Stopping) -> bool:
    game = position.game
    if not blunders.is_punished(position, position.move_event(game.decode_move(stored))):
        return False
    with home.store.reading():
        before = loading.load(home.club(), position.board, position.steps[-1].revision - 1)
    arguments = game.name, before.state
    try:
        return call(had_safe_move, arguments, _GRACE_SECONDS, _MEGABYTES, stopping)
    except GaveUp:
        return False


def had_safe_move(name: str, state: Any) -> bool:
    return has_safe_move(load_game(name), state)


def _think(position: Position, robot: Player, offer: Offer | None, stopping: Stopping) -> Any:
    if offer and offer.kind == OfferKind.UNDO:
        return not position.board.tournament  # its other games are unrated, and for learning
    game, seat, level = position.game, position.order.index(robot.id), robot.userid.split(".")[0]
    # The worker is never given what its seat may not see.
    state = game.redeal(position.state, seat, secrets.token_hex())
    arguments = game.name, state, level, seat if offer else None
    try:
        seconds = robots.LEVELS[level].seconds + _GRACE_SECONDS
        return call(think, arguments, seconds, _MEGABYTES, stopping)
    except GaveUp as reason:
        log.error("the robot on board %d %s, and plays blind", position.board.number, reason)
        return False if offer else game.encode_move(secrets.choice(game.legal_moves(state)))


def think(name: str, state: Any, level: str, offered_to: int | None) -> str | bool:
    """A stored move, or whether the seat takes a draw."""
    game, strength, seed = load_game(name), robots.LEVELS[level], secrets.token_hex()
    if offered_to is not None:
        return robots.accepts_draw(game, state, offered_to, strength, seed)
    return game.encode_move(robots.choose_move(game, state, strength, seed))
