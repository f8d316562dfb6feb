"""Puts a backup in the place of a stopped server's database."""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from pbem.club import restoring
from pbem.club.accounts import guests
from pbem.club.boards import integrity
from pbem.club.home import DATABASE, Home
from pbem.errors import HomeError
from pbem.service.backups import stamp
from pbem.service.scratch import opened_copy
from pbem.store import kept_copies
from pbem.store.carrying import Carrying
from pbem.store.copies import copy_database, file_faults, overwriting
from pbem.store.database import stored_format
from pbem.store.migrations import current_version
from pbem.store.service_lock import in_service

_RESTORED = "restored"


class Restored(NamedTuple):
    live_boards: int
    has_carried_over: bool
    replaced: Path | None  # where the old database now is


def was_restored(home: Path) -> bool:
    return (home / _RESTORED).exists()


def restore(home: Path, backup: Path) -> Restored:
    """All the work is done on a copy, so a refusal or a kill leaves the home as it was."""
    home.mkdir(0o700, parents=True, exist_ok=True)
    database = home / DATABASE
    aside = home / f"{DATABASE}.replaced-{stamp()}-{os.getpid()}"
    with in_service(home), ExitStack() as stack:
        kept_copies.remove_scratch(home)
        candidate = stack.enter_context(opened_copy(backup, home))
        if fault := next(integrity.faults(candidate.store), None):
            raise HomeError(f"{backup} has not been restored, because of a fault: {fault}.")
        guests.delete_all(candidate.store)  # since then they may have signed up, or expired
        if database.exists() and _is_sound(database):
            with overwriting(database, candidate.database):
                copy_database(database, aside)
                has_carried_over = _carry_over(candidate, aside, home)
                live_boards = _finish(candidate, backup, has_carried_over)
        else:
            has_carried_over = False
            live_boards = _finish(candidate, backup, has_carried_over)
            _move_aside(database, aside)
            copy_database(candidate.database, database)
        (home / _RESTORED).touch(0o600)
    return Restored(live_boards, has_carried_over, aside if aside.exists() else None)


def _is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as connection:
            return not file_faults(connection)
    except sqlite3.DatabaseError:
        return False


def _carry_over(candidate: Home, replaced: Path, home: Path) -> bool:
    if not 0 < stored_format(replaced) <= current_version():
        return False
    carrying = Carrying(candidate.store.db)
    with (
        opened_copy(replaced, home) as later,
        carrying.attached(later.database),
        candidate.store.writing(),
    ):
        if not carrying.is_same_club():
            return False
        knows_what_followed = carrying.knows_what_followed()
        if knows_what_followed:
            restoring.carry_over(candidate.club(), carrying)
        carrying.reserve_numbers("later", 0)
    return knows_what_followed


def _finish(candidate: Home, backup: Path, has_carried_over: bool) -> int:
    store = candidate.store
    with store.writing():
        club = candidate.club()
        if not has_carried_over:
            restoring.assume_the_worst(club, Carrying(store.db))
        live_boards = restoring.resume_games(club)
        store.admin_log.add(f"Restored {backup.absolute()}.", club.now)
    if faults := file_faults(store.db):
        raise HomeError(f"{backup} has not been restored, because of a fault: {faults[0]}.")
    store.erasures.rewrite_file()  # without the accounts that have been closed again
    return live_boards


def _move_aside(database: Path, aside: Path) -> None:
    """A damaged database, which SQLite cannot copy."""
    for suffix in ("-shm", "-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{aside}{suffix}").touch()  # it expires by this
