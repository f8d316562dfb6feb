"""Club time, the clock of each turn, and vacations."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Timekeeper(NamedTuple):
    running: int
    ticked_at: int
    faulted: bool = False
    calm_at: int = 0
    surely_at: int | None = None
    needs_server: bool = False


class Clock(NamedTuple):
    board: int
    player: int
    started: int
    check_at: int
    reminder: str | None = None
    reminded_after: int | None = None
    resend_at: int | None = None
    resends: int = 0
    carried: int = 0
    extra: int = 0
    held: int = 0
    away: int = 0
    is_excused: bool = False


class PastTurn(NamedTuple):
    used: int
    charged: int
    extra: int
    held: int
    away: int


class Vacation(NamedTuple):
    player: int
    starts_at: int
    ends_at: int


_CLOCKS = f"SELECT {', '.join(Clock._fields)} FROM clocks"
_VACATIONS = "SELECT player, starts_at, ends_at FROM vacations"


class Clocks(Statements):
    def timekeeper(self) -> Timekeeper | None:
        return self._one(Timekeeper, f"SELECT {', '.join(Timekeeper._fields)} FROM timekeeper")

    def save_timekeeper(self, keeper: Timekeeper) -> None:
        self._replace("timekeeper", id=1, **keeper._asdict())

    def note_fault(self) -> None:
        self._run("UPDATE timekeeper SET faulted = 1 WHERE NOT faulted")

    def of(self, board: int) -> Clock | None:
        return self._one(Clock, f"{_CLOCKS} WHERE board = ?", board)

    def on_vacation(self, since: int, until: int) -> list[int]:
        """The boards whose player to move has been on one in this time."""
        sql = """SELECT board FROM vacations CROSS JOIN clocks USING (player)
                 WHERE ends_at > ? AND starts_at < ?"""
        return self._all(int, sql, since, until)

    def due(self, club_time: int) -> list[int]:
        # Two queries, since with OR SQLite would read every clock.
        timed = self._all(int, "SELECT board FROM clocks WHERE check_at <= ?", club_time)
        return sorted({*timed, *self.awaiting_resend()})

    def awaiting_resend(self) -> list[int]:
        return self._all(int, "SELECT board FROM clocks WHERE resend_at NOT NULL")

    def save(self, clock: Clock) -> None:
        self._quick_replace("clocks", **clock._asdict())

    def begin_by(self, club_time: int) -> None:
        """Turns that were timed from later than this are timed from then."""
        sql = """UPDATE clocks SET check_at = check_at - (started - ?1), started = ?1
                 WHERE started > ?1"""
        self._run(sql, club_time)

    def stop(self, board: int) -> None:
        self._run("DELETE FROM clocks WHERE board = ?", board)

    def spent(self, board: int, player: int) -> int:
        spent: int = self._value(
            "SELECT spent FROM seats WHERE board = ? AND player = ?", board, player
        )
        return spent

    def save_spent(self, board: int, player: int, seconds: int) -> None:
        sql = "UPDATE seats SET spent = ? WHERE board = ? AND player = ?"
        self._run(sql, seconds, board, player)

    def keep_turn(self, board: int, step: int, turn: PastTurn) -> None:
        self._quick_replace("past_turns", board=board, step=step, **turn._asdict())

    def take_turn(self, board: int, step: int) -> PastTurn | None:
        where = "FROM past_turns WHERE board = ? AND step = ?"
        turn = self._one(PastTurn, f"SELECT {', '.join(PastTurn._fields)} {where}", board, step)
        self._run(f"DELETE {where}", board, step)
        return turn

    def forget_turns(self, board: int) -> None:
        self._run("DELETE FROM past_turns WHERE board = ?", board)

    def vacations_of(self, player: int) -> list[Vacation]:
        return self._all(Vacation, f"{_VACATIONS} WHERE player = ? ORDER BY starts_at", player)

    def add_vacation(self, vacation: Vacation) -> None:
        self._insert("vacations", **vacation._asdict())

    def vacations_on(self, board: int, ending_after: int) -> list[Vacation]:
        sql = f"""{_VACATIONS} JOIN seats USING (player)
                  WHERE board = ? AND ends_at > max(?, starts_at) ORDER BY starts_at"""
        return self._all(Vacation, sql, board, ending_after)

    def cut_vacations(self, player: int, since: int, until: int) -> None:
        """Those that overlap this time end where it begins, or do not begin."""
        sql = """UPDATE vacations SET ends_at = max(?2, starts_at)
                 WHERE player = ?1 AND ends_at > ?2 AND starts_at < ?3"""
        self._run(sql, player, since, until)
