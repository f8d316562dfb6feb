"""What a restored database takes from the one that it replaces: games go back, and nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pbem.settings import HOUR
from pbem.store.rows import Statements

# With these goes every table that refers to one of them.
_GAME_TABLES = {"boards", "tournaments", "ratings", "timekeeper", "topics"}
_MAIL_TABLES = {"outbox", "deliveries"}  # a mail that has been sent stays sent
_CLOCK_SKEW = HOUR  # between us and the mailbox's server


class Carrying(Statements):
    """`main` is the restored database, and `later` the replaced one."""

    @contextmanager
    def attached(self, later: Path) -> Iterator[None]:
        """Call it outside a transaction. References go unchecked meanwhile."""
        self._run("PRAGMA foreign_keys=OFF")
        self._run("ATTACH ? AS later", str(later))
        try:
            yield
        finally:
            self._run("DETACH later")
            self._run("PRAGMA foreign_keys=ON")

    def last_active(self, database: str = "main") -> int:
        sql = f"""SELECT coalesce(max(at), 0) FROM (
                  SELECT ticked_at AS at FROM {database}.timekeeper
                  UNION ALL SELECT changed_at FROM {database}.boards
                  UNION ALL SELECT created_at FROM {database}.players
                  UNION ALL SELECT at FROM {database}.receipts)"""
        return int(self._value(sql))

    def is_same_club(self) -> bool:
        """And it has all its tables."""
        sql = """SELECT 1 FROM main.sqlite_schema WHERE type = 'table'
                 AND name NOT IN (SELECT name FROM later.sqlite_schema)"""
        if self._value(sql):
            return False
        return bool(self._value("SELECT 1 FROM main.server JOIN later.server USING (secret)"))

    def knows_what_followed(self) -> bool:
        """Not if it is itself older than the backup, as on a standby machine."""
        sql = """SELECT 1 FROM main.players AS old LEFT JOIN later.players AS new
                 USING (id, created_at) WHERE coalesce(new.token_epoch, -1) < old.token_epoch"""
        return not self._value(sql) and self.last_active("later") >= self.last_active()

    def closed_since(self) -> list[int]:
        sql = """SELECT id FROM main.players AS old JOIN later.players AS new USING (id)
                 WHERE new.status = 'gone' AND old.status != 'gone'"""
        return self._all(int, sql)

    def lost_seats(self) -> list[tuple[int, int]]:
        """Each player and board, of the boards that were started after the backup."""
        sql = """SELECT player, board FROM later.seats
                 WHERE board NOT IN (SELECT number FROM main.boards) ORDER BY board"""
        return self._all(lambda *row: row, sql)

    def entries_changed(self) -> list[tuple[int, str, bool]]:
        """Each player and tournament that they have since joined (True) or left (False)."""
        entries = "SELECT player, tournament FROM {}.entrants WHERE NOT withdrawn"
        old, new = entries.format("main"), entries.format("later")
        sql = f"""SELECT *, TRUE FROM ({new} EXCEPT {old})
                  UNION ALL SELECT *, FALSE FROM ({old} EXCEPT {new}) ORDER BY tournament"""
        return self._all(lambda *row: row, sql)

    def lost_tournaments(self) -> list[tuple[int, str]]:
        """Each maker and name, of those that were opened after the backup."""
        sql = """SELECT maker, name FROM later.tournaments WHERE maker NOT NULL
                 AND name NOT IN (SELECT name FROM main.tournaments) ORDER BY name"""
        return self._all(lambda *row: row, sql)

    def corrected_since(self) -> list[int]:
        sql = """SELECT number FROM main.boards AS old JOIN later.boards AS new USING (number)
                 WHERE old.status != 'active' AND new.revision > old.revision"""
        return self._all(int, sql)

    def renamed_since(self) -> list[int]:
        sql = """SELECT id FROM main.players AS old JOIN later.players AS new USING (id)
                 WHERE new.userid != old.userid"""
        return self._all(int, sql)

    def carry_forward(self) -> None:
        for table in self._tables_that_stay():
            columns = ", ".join(self._all(str, "SELECT name FROM pragma_table_info(?)", table))
            self._run(f"DELETE FROM main.{table}")
            self._run(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM later.{table}")
        # Waiting mail about a game that has gone back shows what is no longer so.
        self._run("""DELETE FROM main.deliveries WHERE address NOT NULL AND mail IN
                     (SELECT id FROM main.outbox WHERE board NOT NULL AND board NOT IN
                      (SELECT number FROM main.boards WHERE status != 'active'))""")
        self._run("DELETE FROM main.outbox WHERE id NOT IN (SELECT mail FROM main.deliveries)")
        self._run("""UPDATE main.outbox SET board = NULL
                     WHERE board NOT IN (SELECT number FROM main.boards)""")
        # These may have been withdrawn.
        self._run("DELETE FROM main.offers WHERE id NOT IN (SELECT id FROM later.offers)")
        self._run("""DELETE FROM main.plans WHERE (board, player, kind, moves) NOT IN
                     (SELECT board, player, kind, moves FROM later.plans)""")
        self._keep_gifts_of_time()

    def _keep_gifts_of_time(self) -> None:
        """Those that were made during the turn that the backup holds."""
        unchanged = "SELECT number FROM main.boards JOIN later.boards USING (number, revision)"
        self._run(f"""UPDATE main.clocks AS old SET extra = new.extra FROM later.clocks AS new
                      WHERE (new.board, new.player) = (old.board, old.player)
                      AND new.extra > old.extra AND old.board IN ({unchanged})""")
        self._run(f"""UPDATE main.seats AS old SET spent = new.spent FROM later.seats AS new
                      WHERE (new.board, new.player) = (old.board, old.player)
                      AND new.spent < old.spent AND old.board IN ({unchanged})""")

    def _tables_that_stay(self) -> list[str]:
        """Worked out, so that a new table needs no mention here."""
        sql = "SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = self._all(str, sql)
        return [t for t in tables if t in _MAIL_TABLES or not self._is_of_games(t)]

    def _is_of_games(self, table: str) -> bool:
        sql = 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" != ?1'
        return table in _GAME_TABLES or any(map(self._is_of_games, self._all(str, sql, table)))

    def reserve_numbers(self, database: str, margin: int) -> None:
        """No number that this database has given out, nor the next `margin`, is given again."""
        sql = f"""UPDATE main.server SET
                  boards_from = max(boards_from, ?1 + (SELECT max(boards_from,
                      coalesce((SELECT max(number) FROM {database}.boards), 0) + 1)
                      FROM {database}.server)),
                  players_from = max(players_from, ?1 + (SELECT max(players_from,
                      coalesce((SELECT max(id) FROM {database}.players), 0) + 1)
                      FROM {database}.server))"""
        self._run(sql, margin)
        counted = "SELECT name FROM main.sqlite_schema WHERE sql LIKE '%AUTOINCREMENT%'"
        for table in self._all(str, counted):
            last = max(self._last_id("main", table), self._last_id(database, table) + margin)
            self._run("DELETE FROM main.sqlite_sequence WHERE name = ?", table)
            self._run("INSERT INTO main.sqlite_sequence VALUES (?, ?)", table, last)

    def _last_id(self, database: str, table: str) -> int:
        return self._value(f"SELECT seq FROM {database}.sqlite_sequence WHERE name = ?", table) or 0

    def doubt_the_rest(self, now: int) -> None:
        """With no later database, whatever could have been used up or ended counts as such."""
        self._run("DELETE FROM codes WHERE purpose = 'reset'")
        self._run("DELETE FROM logins")
        self._run("DELETE FROM keys")
        self._run("UPDATE imap_folders SET unsure_before = ?", now + _CLOCK_SKEW)
