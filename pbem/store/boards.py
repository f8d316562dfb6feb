"""Boards, their seats and their logs."""

import json
from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from pbem.store.groups import HIDING
from pbem.store.players import PLAYER_COLUMNS, Player, Players
from pbem.store.rows import Statements, marks


class BoardStatus(StrEnum):
    ACTIVE = auto()
    FINISHED = auto()
    CANCELLED = auto()


class EndCause(StrEnum):
    """Why a board ended. Its status says whether there is a result."""

    WON = auto()  # by the game's rules
    DRAWN = auto()  # likewise, or a solitaire has been played out
    RESIGNED = auto()
    TIMED_OUT = auto()
    LAPSED = auto()  # its time ran out, through nobody's fault
    CANCELLED = auto()
    ADJUDICATED = auto()
    AGREED = auto()
    DECLINED = auto()  # by a player who was challenged


class EventKind(StrEnum):
    MOVE = auto()
    UNDO = auto()
    SWAP = auto()
    RESIGN = auto()
    FORFEIT = auto()
    DRAW = auto()
    AWARD = auto()  # the operator has named a winner
    CANCEL = auto()


class Board(NamedTuple):
    number: int
    game: str
    rules_version: int
    options_json: str
    seed: str
    day: str | None
    created_at: int
    changed_at: int
    revision: int
    status: BoardStatus
    to_move: int | None
    tournament: str | None = None
    cause: EndCause | None = None
    guest: int | None = None  # the one who plays on it

    @property
    def options(self) -> dict[str, Any]:
        return dict(_read_options(self.options_json))


_read_options = lru_cache(256)(json.loads)  # a move asks for them ten times


class Event(NamedTuple):
    kind: EventKind
    player: int | None
    move: str | None = None
    shown: str | None = None
    automatic: bool = False
    at: int = 0


class Seat(NamedTuple):
    player: int
    userid: str
    won: bool
    score: int | None
    place: int | None
    rating_before: int | None
    rating_after: int | None
    asked: bool  # for the game


_SELECT = """SELECT number, game, rules_version, options, seed, day, created_at, changed_at,
             revision, status, to_move, tournament, cause, guest FROM boards"""
_OPEN_DAILY = "FROM boards INDEXED BY boards_daily WHERE day IS NOT NULL AND status = 'active'"
_UNCLAIMED = """unproven AND NOT EXISTS (SELECT 1 FROM events WHERE events.board = seats.board
                AND events.player = seats.player AND kind IN ('move', 'swap') AND NOT automatic)"""
_SELECTORS = {
    "all": "1",
    "active": "status = 'active'",
    "inactive": "status != 'active'",
    "next": "status = 'active'",
}


class Boards(Statements):
    def add(self, board: Board, players: Sequence[Player]) -> Board:
        """The board under the next number."""
        sql = """SELECT max(boards_from, coalesce((SELECT max(number) FROM boards), 0) + 1)
                 FROM server"""
        board = board._replace(number=self._value(sql))
        values = board._asdict()
        self._insert("boards", options=values.pop("options_json"), **values)
        for seat, player in enumerate(players):
            self._insert("seats", board=board.number, seat=seat, player=player.id)
        return board

    def find(self, number: int) -> Board | None:
        return self._one(Board, f"{_SELECT} WHERE number = ?", number)

    def numbers(self) -> list[int]:
        return self._all(int, "SELECT number FROM boards ORDER BY number")

    def fingerprint(self, number: int, revision: int) -> str:
        """Tells this position from another that has the same revision after a restore."""
        sql = """SELECT seed || ' ' || coalesce(at, '') || ' ' || coalesce(move, kind, '')
                 FROM boards LEFT JOIN events ON board = number AND events.revision = ?
                 WHERE number = ?"""
        return str(self._value(sql, revision, number))

    def players(self, number: int) -> list[Player]:
        sql = f"""SELECT {PLAYER_COLUMNS} FROM seats JOIN players ON id = player
                  WHERE board = ? ORDER BY seat"""
        return self._all(Player, sql, number)

    def seats(self, number: int) -> list[Seat]:
        sql = f"""SELECT {", ".join(Seat._fields)} FROM seats JOIN players ON id = player
                 WHERE board = ? ORDER BY seat"""
        return self._all(Seat, sql, number)

    def log(self, number: int) -> list[Event]:
        sql = f"SELECT {', '.join(Event._fields)} FROM events WHERE board = ? ORDER BY revision"
        return self._all(Event, sql, number)

    def append(self, board: Board, event: Event) -> None:
        """`board` is as the event leaves it."""
        self._quick_insert("events", board=board.number, revision=board.revision, **event._asdict())
        sql = """UPDATE boards SET revision = ?, status = ?, to_move = ?, changed_at = ?, cause = ?
                 WHERE number = ?"""
        values = board.revision, board.status, board.to_move, board.changed_at, board.cause
        self._run(sql, *values, board.number)

    def note_asker(self, number: int, player: int) -> None:
        self._run("UPDATE seats SET asked = 1 WHERE board = ? AND player = ?", number, player)

    def save_seat(self, number: int, player: int, won: bool, score: int | None, place: int) -> None:
        sql = "UPDATE seats SET won = ?, score = ?, place = ? WHERE board = ? AND player = ?"
        self._run(sql, won, score, place, number, player)

    def select(
        self,
        game: str | None,
        players: Sequence[Player],
        selector: str,
        most: int = -1,
        before: int | None = None,
        hidden_except: tuple[Collection[int], Collection[int]] | None = None,
    ) -> list[Board]:
        """The newest boards of any of the players (or of everyone), oldest first.

        With `hidden_except`, a closed group's are left out, unless of those groups or players.
        A guest's are left out, unless that guest is one of the players.
        """
        ids = [player.id for player in players]
        guests = ", ".join(f"{player.id:d}" for player in players if player.is_guest)
        where = f"{_SELECTORS[selector]} AND (guest IS NULL OR +guest IN ({guests}))"
        if ids and selector == "next":
            where += f" AND to_move IN ({marks(len(ids))})"
        elif ids:
            where += f" AND number IN (SELECT board FROM seats WHERE player IN ({marks(len(ids))}))"
        if before:
            where += f" AND number < {before:d}"
        if hidden_except and self._value("SELECT 1 FROM player_groups WHERE hidden"):
            groups, seated = (", ".join(f"{id:d}" for id in each) for each in hidden_except)
            hiding = HIDING.format(board="boards.number")
            where += f""" AND (coalesce((SELECT max(id IN ({groups})) FROM ({hiding})), 1) OR EXISTS
                          (SELECT 1 FROM seats WHERE board = number AND +player IN ({seated})))"""
        if game:
            # The unary plus keeps SQLite on the players' index, which is the shorter one.
            where += " AND +game = ?" if ids else " AND game = ?"
        sql = f"{_SELECT} WHERE {where} ORDER BY number DESC LIMIT ?"
        return self._all(Board, sql, *ids, *([game] if game else []), most)[::-1]

    def unanswered(self, player: Player, other: Player) -> list[int]:
        """The live boards of both on which `other` has yet to move, outside tournaments."""
        sql = """SELECT number FROM seats CROSS JOIN boards ON number = seats.board
                 WHERE player = ?1 AND status = 'active' AND tournament IS NULL
                 AND EXISTS (SELECT 1 FROM seats WHERE board = number AND player = ?2)
                 AND NOT EXISTS (SELECT 1 FROM events
                                 WHERE board = number AND player = ?2 AND NOT automatic)"""
        return self._all(int, sql, player.id, other.id)

    def mark_unproven(self, number: int, player: int) -> None:
        self._run("UPDATE seats SET unproven = 1 WHERE board = ? AND player = ?", number, player)

    def is_unclaimed(self, number: int, player: int) -> bool:
        """Whether the board is free of cost to the player, who may never have asked for it."""
        sql = f"SELECT 1 FROM seats WHERE board = ? AND player = ? AND {_UNCLAIMED}"
        return bool(self._value(sql, number, player))

    def waiting_for_robots(self) -> list[int]:
        """Where it is a robot's turn, or a robot has yet to answer an offer."""
        ids = [robot.id for robot in Players(self._db).robots()]
        sql = f"""SELECT number FROM boards WHERE to_move IN ({marks(len(ids))}) UNION
                  SELECT board FROM offers CROSS JOIN seats USING (board)
                  WHERE +player IN ({marks(len(ids))})
                  AND player NOT IN (SELECT value FROM json_each(agreed))"""
        return self._all(int, sql, *ids, *ids) if ids else []

    def day_is_open(self, game: str, day: str) -> bool:
        return bool(self._value(f"SELECT 1 {_OPEN_DAILY} AND game = ? AND day = ?", game, day))

    def daily_begun_before(self, moment: int) -> list[int]:
        return self._all(int, f"SELECT number {_OPEN_DAILY} AND created_at <= ?", moment)

    def first_of_day(self, board: Board, player: int) -> int:
        sql = f"""SELECT min(number) FROM seats CROSS JOIN boards ON number = board
                 WHERE player = ? AND game = ? AND day = ? AND (number = ? OR NOT ({_UNCLAIMED}))"""
        number: int = self._value(sql, player, board.game, board.day, board.number)
        return number
