"""Turns format 2 into format 3. schema.sql explains the tables."""

from pathlib import Path

from sqlite_utils import Database

_REBUILT = ("codes", "notices", "tallies")  # `transform` cannot give them their new checks and keys


def upgrade(db: Database) -> None:
    _add_columns(db)
    db.table("player_groups").transform(defaults={"chat": 0, "hidden": 1})
    for name in _REBUILT:
        db.rename_table(name, f"old_{name}")
    db.execute("DROP INDEX codes_by_player")

    db.executescript(Path(__file__).with_suffix(".sql").read_text("utf-8"))

    for name in _REBUILT:
        db.table(f"old_{name}").drop()
    db.table("allowances").drop()
    for name in ("idle_mails", "idle_at", "pointed_at", "asked_at"):
        db.execute(f"ALTER TABLE mailboxes DROP COLUMN {name}")  # `transform` loses WITHOUT ROWID


def _add_columns(db: Database) -> None:
    """Those that `add_column` cannot give a check or a reference are added in SQL."""

    def add_in_sql(table: str, column: str) -> None:
        db.execute(f"ALTER TABLE {table} ADD COLUMN {column}")

    def add_flag(table: str, name: str) -> None:
        add_in_sql(table, f"{name} INTEGER NOT NULL DEFAULT 0 CHECK ({name} IN (0, 1))")

    def add_choice(table: str, name: str, choices: str) -> None:
        add_in_sql(table, f"{name} TEXT CHECK ({name} IN {tuple(choices.split())})")

    causes = "won drawn resigned timed_out lapsed cancelled adjudicated agreed declined"
    add_choice("boards", "cause", causes)
    add_in_sql("boards", "guest INTEGER REFERENCES players")
    for name in ("carried", "extra", "held", "away"):
        db.table("clocks").add_column(name, int, not_null_default=0)
    add_flag("clocks", "is_excused")
    add_choice("deliveries", "blame", "undecided recipient content quota")
    db.table("deliveries").add_column("reply_code", str)
    add_flag("entrants", "left_early")
    add_flag("group_members", "is_away")
    db.table("imap_folders").add_column("unsure_before", int, not_null_default=0)
    add_choice("outbox", "role", "answer copy puzzle")
    db.table("outbox").add_column("payer", str)
    db.table("pairings").add_column("climbed", int, not_null_default=0)
    add_flag("players", "is_guest")
    db.table("profiles").add_column("puzzle_game", str)
    db.table("profiles").add_column("puzzle_day", str)
    add_flag("seats", "asked")
    add_flag("seats", "unproven")
    db.table("seats").add_column("seen_revision", int, not_null_default=0)
    db.table("seats").add_column("seen_talk", int, not_null_default=0)
    db.table("server").add_column("boards_from", int, not_null_default=101)
    db.table("server").add_column("players_from", int, not_null_default=1)
    add_flag("timekeeper", "needs_server")
    db.table("tournaments").add_column("vacation_days", int, not_null_default=14)
    add_in_sql("tournaments", "group_id INTEGER REFERENCES player_groups")
    db.table("tournaments").add_column("title", str)
    db.table("tournaments").add_column("held_after", int)
    add_flag("tournaments", "for_bots")
