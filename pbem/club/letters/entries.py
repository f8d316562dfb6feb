"""What a list says of a board. No game is replayed, so a long list is cheap and none can fail."""

import math
from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from pbem.club import access
from pbem.club.clocks import turn_clock
from pbem.club.clocks.local_time import iso
from pbem.club.context import Club
from pbem.club.letters.board_letter import offer_in_words
from pbem.club.model.position import standing_steps
from pbem.language.words import listed
from pbem.store.boards import Board, BoardStatus, EventKind
from pbem.store.players import Player

_LEAVING = EventKind.RESIGN, EventKind.FORFEIT


def board_entry(club: Club, board: Board) -> dict[str, Any]:
    """The players are in the order of their seats now, as `show` has them."""
    seats = club.store.boards.seats(board.number)
    steps = standing_steps(club.store.boards.log(board.number)) if "swap" in board.options else ()
    if any(event.kind == EventKind.SWAP for _, event in steps):
        seats.reverse()
    return {
        "number": board.number,
        "game": board.game,
        "players": [seat.userid for seat in seats],
        "status": board.status,
        "to_move": next((seat.userid for seat in seats if seat.player == board.to_move), None),
        "winners": [seat.userid for seat in seats if seat.won],
    }


def full_entry(club: Club, board: Board, player: Player, zone: tzinfo) -> dict[str, Any]:
    """With what the player needs to choose the board to look at next."""
    store, deadline = club.store, turn_clock.deadline(club, board)
    steps = standing_steps(store.boards.log(board.number))
    moves = [event.shown for _, event in steps if event.kind == EventKind.MOVE]
    has_left = any(e.player == player.id and e.kind in _LEAVING for _, e in steps)
    offer = store.offers.on(board.number)
    is_asked = bool(offer and player.id not in offer.agreed and not has_left)
    offerer = offer and store.players.get(offer.agreed[0]).userid
    return board_entry(club, board) | {
        "moves": len(moves),
        "last_move": moves[-1] if moves and not access.is_sealed(club, board) else None,
        "deadline": iso(deadline, zone),
        "seconds_left": deadline and deadline - club.now,
        "offer": offer and f"{offerer} {offer_in_words(offer, steps)}",
        "waits": board.to_move == player.id or is_asked,
    }


def by_deadline(club: Club, boards: Sequence[Board]) -> list[Board]:
    """The soonest first. Of those with none, the live come first, and then the newest."""

    def urgency(board: Board) -> tuple[float, bool, int]:
        deadline, has_ended = turn_clock.deadline(club, board), board.status != BoardStatus.ACTIVE
        return deadline or math.inf, has_ended, -board.number if has_ended else board.number

    return sorted(boards, key=urgency)


def standing(entry: dict[str, Any]) -> str:
    if entry["to_move"]:
        return f"{entry['to_move']} to move"
    if entry["winners"]:
        return f"won by {listed(entry['winners'])}"
    is_tie = entry["status"] == BoardStatus.FINISHED and entry["players"][1:]
    return "a tie" if is_tie else str(entry["status"])


def outcome_in_words(club: Club, board: Board, entry: dict[str, Any]) -> str:
    """As `standing`, but a finished solitaire gets its result."""
    if board.status != BoardStatus.FINISHED or entry["players"][1:]:
        return standing(entry)
    [seat] = club.store.boards.seats(board.number)
    if seat.score is not None:
        return f"score {seat.score}"
    return "solved" if seat.won else "not solved"


def is_solved_puzzle(club: Club, board: Board) -> bool:
    """A solitaire that has no score is a puzzle."""
    first, *others = club.store.boards.seats(board.number)
    return not others and bool(first.won) and first.score is None


def ratings_after(club: Club, board: Board) -> dict[str, int]:
    seats = club.store.boards.seats(board.number)
    return {seat.userid: seat.rating_after for seat in seats if seat.rating_after is not None}
