"""Tournaments, their entrants and their pairings."""

import json
from enum import StrEnum, auto
from typing import Any, NamedTuple

from pbem.store.players import PlayerStatus
from pbem.store.rows import Statements

USUAL_VACATION_DAYS = 14


class Format(StrEnum):
    ROUNDROBIN = auto()
    DOUBLE = auto()
    SWISS = auto()
    LADDER = auto()
    CONTEST = auto()


class TournamentStatus(StrEnum):
    OPEN = auto()
    RUNNING = auto()
    FINISHED = auto()


class Decision(StrEnum):
    """How a pairing got its result."""

    PLAYED = auto()  # as its board says
    DEFAULT = auto()  # a player left, or did not turn up
    VOID = auto()  # nobody scores
    PAPER = auto()  # a referee has recorded it, and may correct it
    BYE = auto()


class Tournament(NamedTuple):
    name: str
    game: str
    format: Format
    options_json: str
    maker: int | None
    size: int | None
    rounds: int | None
    repeats: bool
    opened_at: int
    date_at: int | None
    due_at: int | None
    status: TournamentStatus = TournamentStatus.OPEN
    round: int = 0
    group_id: int | None = None
    vacation_days: int = USUAL_VACATION_DAYS
    title: str | None = None
    held_after: int | None = None
    for_bots: bool = False

    @property
    def heading(self) -> str:
        """What a page calls it."""
        return self.title or self.name

    @property
    def options(self) -> dict[str, Any]:
        options: dict[str, Any] = json.loads(self.options_json)
        return options


class Entrant(NamedTuple):
    player: int
    userid: str
    status: PlayerStatus
    section: int
    rank: int
    withdrawn: bool
    played_at: int
    awaits_mail: bool
    left_early: bool = False

    @property
    def has_left(self) -> bool:
        return bool(self.withdrawn) or self.status == PlayerStatus.GONE

    @property
    def can_play(self) -> bool:
        return not self.withdrawn and self.status == PlayerStatus.ACTIVE


class Pairing(NamedTuple):
    id: int
    round: int
    first: int
    second: int | None
    board: int | None = None
    decision: Decision | None = None
    first_points: float = 0
    second_points: float = 0
    moves: int | None = None
    climbed: int = 0

    @property
    def players(self) -> list[int]:
        return [self.first] if self.second is None else [self.first, self.second]

    def opponent_of(self, player: int) -> int | None:
        return self.second if player == self.first else self.first

    def points_of(self, player: int) -> float:
        return self.first_points if player == self.first else self.second_points


_SELECT = f"SELECT {', '.join(Tournament._fields).replace('_json', '')} FROM tournaments"
_ENTRANTS = f"""SELECT {", ".join(Entrant._fields)} FROM entrants JOIN players ON id = player
                WHERE tournament = ?"""
_PAIRINGS = f"SELECT {', '.join(Pairing._fields)} FROM pairings"


def _fields(row: object, names: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}


class Tournaments(Statements):
    def add(self, tournament: Tournament) -> None:
        values = tournament._asdict()
        self._insert("tournaments", options=values.pop("options_json"), **values)

    def save(self, tournament: Tournament) -> None:
        changing = ("rounds", "date_at", "due_at", "status", "round", "group_id", "held_after")
        self._update("tournaments", tournament.name, **_fields(tournament, changing))

    def delete(self, name: str) -> None:
        """One that has not started."""
        self._run("DELETE FROM entrants WHERE tournament = ?", name)
        self._run("DELETE FROM tournaments WHERE name = ?", name)

    def find(self, name: str) -> Tournament | None:
        return self._one(Tournament, f"{_SELECT} WHERE name = ?", name)

    def get(self, name: str) -> Tournament:
        return self._all(Tournament, f"{_SELECT} WHERE name = ?", name)[0]

    def select(self, game: str | None, status: TournamentStatus) -> list[Tournament]:
        """The newest first."""
        sql = f"{_SELECT} WHERE game = coalesce(?, game) AND status = ? ORDER BY rowid DESC"
        return self._all(Tournament, sql, game, status)

    def finished_by(self, player: int, most: int) -> list[Tournament]:
        """The newest first."""
        sql = f"""{_SELECT} WHERE status = 'finished' AND EXISTS
                  (SELECT 1 FROM entrants WHERE tournament = name AND player = ?)
                  ORDER BY rowid DESC LIMIT ?"""
        return self._all(Tournament, sql, player, most)

    def unfinished(self) -> list[Tournament]:
        return self._all(Tournament, f"{_SELECT} WHERE status != 'finished'")

    def due(self, now: int) -> list[str]:
        return self._all(str, "SELECT name FROM tournaments WHERE due_at <= ? ORDER BY due_at", now)

    def set_due(self, name: str, due_at: int | None) -> None:
        self._run("UPDATE tournaments SET due_at = ? WHERE name = ?", due_at, name)

    def put_off_contests(self, seconds: int) -> None:
        sql = """UPDATE tournaments SET date_at = date_at + ?, due_at = 0
                 WHERE format = 'contest' AND status = 'running'"""
        self._run(sql, seconds)

    def vacation_days_on(self, board: int) -> int | None:
        """None if the board is not a tournament's."""
        sql = """SELECT vacation_days FROM boards JOIN tournaments ON name = tournament
                 WHERE number = ?"""
        days: int | None = self._value(sql, board)
        return days

    def wake(self, name: str) -> None:
        """Due at once, whatever the system clock does next."""
        self.set_due(name, 0)

    def entrants(self, name: str) -> list[Entrant]:
        return self._all(Entrant, f"{_ENTRANTS} ORDER BY rank", name)

    def entrant(self, name: str, player: int) -> Entrant | None:
        return self._one(Entrant, f"{_ENTRANTS} AND player = ?", name, player)

    def enter(self, name: str, player: int, now: int) -> None:
        """In the last rank."""
        last = self._value("SELECT max(rank) FROM entrants WHERE tournament = ?", name) or 0
        self._replace("entrants", tournament=name, player=player, rank=last + 1, played_at=now)

    def save_entrant(self, name: str, entrant: Entrant) -> None:
        changing = ("section", "rank", "withdrawn", "played_at", "awaits_mail", "left_early")
        self._update("entrants", (name, entrant.player), **_fields(entrant, changing))

    def remove_entrant(self, name: str, player: int) -> None:
        self._run("DELETE FROM entrants WHERE tournament = ? AND player = ?", name, player)

    def owe_mail_to_all(self, name: str) -> None:
        self._run("UPDATE entrants SET awaits_mail = NOT withdrawn WHERE tournament = ?", name)

    def pair(self, name: str, round: int, first: int, second: int | None) -> Pairing:
        id = self._insert("pairings", tournament=name, round=round, first=first, second=second)
        return Pairing(id, round, first, second)

    def save_pairing(self, pairing: Pairing) -> None:
        changing = ("board", "decision", "first_points", "second_points", "moves", "climbed")
        self._update("pairings", pairing.id, **_fields(pairing, changing))

    def pairings(self, name: str) -> list[Pairing]:
        return self._all(Pairing, f"{_PAIRINGS} WHERE tournament = ? ORDER BY id", name)

    def undecided(self, name: str) -> list[Pairing]:
        sql = f"{_PAIRINGS} WHERE tournament = ? AND decision IS NULL ORDER BY id"
        return self._all(Pairing, sql, name)

    def pairing_on(self, board: int) -> Pairing:
        return self._all(Pairing, f"{_PAIRINGS} WHERE board = ?", board)[0]
