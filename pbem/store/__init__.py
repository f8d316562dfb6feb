"""Every SQL statement. Nothing here knows a rule or asks the time."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pbem.store import disk
from pbem.store.database import open_database
from pbem.store.rows import with_utils

if TYPE_CHECKING:
    from sqlite_utils import Database

    from pbem.store.activities import Activities
    from pbem.store.admin_log import AdminLog
    from pbem.store.allowances import Allowances
    from pbem.store.arrivals import Arrivals
    from pbem.store.bans import Bans
    from pbem.store.blocks import Blocks
    from pbem.store.boards import Boards
    from pbem.store.clocks import Clocks
    from pbem.store.codes import Codes
    from pbem.store.erasures import Erasures
    from pbem.store.fingerprints import Fingerprints
    from pbem.store.groups import Groups
    from pbem.store.guests import Guests
    from pbem.store.imap_folders import ImapFolders
    from pbem.store.interests import Interests
    from pbem.store.jobs import Jobs
    from pbem.store.keys import Keys
    from pbem.store.lessons import Lessons
    from pbem.store.listings import Listings
    from pbem.store.logins import Logins
    from pbem.store.mailboxes import Mailboxes
    from pbem.store.notices import Notices
    from pbem.store.offers import Offers
    from pbem.store.outbox import Outbox
    from pbem.store.plans import Plans
    from pbem.store.players import Players
    from pbem.store.problems import Problems
    from pbem.store.profiles import Profiles
    from pbem.store.puzzles import Puzzles
    from pbem.store.questions import Questions
    from pbem.store.receipts import Receipts
    from pbem.store.results import Results
    from pbem.store.reviews import Reviews
    from pbem.store.seeks import Seeks
    from pbem.store.talk import Talk
    from pbem.store.tallies import Tallies
    from pbem.store.topics import Topics
    from pbem.store.tournaments import Tournaments

# Threads of one process queue here, which is quicker than SQLite's sleeping and polling.
_WRITER = threading.Lock()


class Store:
    """One connection, for one thread. `admin_log` is the class AdminLog of store/admin_log.py."""

    activities: "Activities"
    admin_log: "AdminLog"
    allowances: "Allowances"
    arrivals: "Arrivals"
    bans: "Bans"
    blocks: "Blocks"
    boards: "Boards"
    clocks: "Clocks"
    codes: "Codes"
    erasures: "Erasures"
    fingerprints: "Fingerprints"
    groups: "Groups"
    guests: "Guests"
    imap_folders: "ImapFolders"
    interests: "Interests"
    jobs: "Jobs"
    keys: "Keys"
    lessons: "Lessons"
    listings: "Listings"
    logins: "Logins"
    mailboxes: "Mailboxes"
    notices: "Notices"
    offers: "Offers"
    outbox: "Outbox"
    plans: "Plans"
    players: "Players"
    problems: "Problems"
    profiles: "Profiles"
    puzzles: "Puzzles"
    questions: "Questions"
    receipts: "Receipts"
    results: "Results"
    reviews: "Reviews"
    seeks: "Seeks"
    talk: "Talk"
    tallies: "Tallies"
    topics: "Topics"
    tournaments: "Tournaments"

    def __init__(self, path: Path) -> None:
        self.path = path
        self._log_path = f"{path.resolve()}-wal"  # SQLite follows a link to another disk
        self.db = db = open_database(path)
        self.secret: bytes = db.execute("SELECT secret FROM server").fetchone()[0]

    if not TYPE_CHECKING:  # or mypy would accept any attribute

        def __getattr__(self, name: str) -> object:
            """Loads a group of statements at its first use. Most commands need few of them."""
            if name not in Store.__annotations__:
                raise AttributeError(name)
            group = getattr(import_module(f"pbem.store.{name}"), Store.__annotations__[name])
            setattr(self, name, group(self.db))
            return getattr(self, name)

    @cached_property
    def _utils(self) -> "Database":
        return with_utils(self.db)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. Inside another `writing`, a failure undoes only the inner part."""
        utils = self._utils  # so that it is never imported under the write lock
        if self.db.in_transaction:
            with utils.atomic():
                yield
        else:
            # A deferred transaction would fail, not wait, on a read followed by a write.
            with _WRITER, self._transaction("BEGIN IMMEDIATE"):
                yield

    @contextmanager
    def unflushed(self) -> Iterator[None]:
        """A power cut may lose these commits, until the next `flush` or ordinary commit."""
        self.db.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            self.db.execute("PRAGMA synchronous=FULL")

    def flush(self) -> None:
        """Makes every connection's commits durable. Unlike a commit, it holds up no writer."""
        disk.flush(self._log_path)

    def reading(self) -> AbstractContextManager[None]:
        """One consistent view, which holds up no writer."""
        return self._transaction("BEGIN")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self.db.execute(begin)
        try:
            yield
            self.db.execute("COMMIT")
        finally:
            self.db.rollback()

    def prove_writable(self) -> None:
        """Changes nothing, but makes the commit write a page."""
        version = self.db.execute("PRAGMA user_version").fetchone()[0]
        self.db.execute(f"PRAGMA user_version = {version}")

    def close(self) -> None:
        self.db.close()
