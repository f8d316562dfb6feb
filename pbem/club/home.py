"""The folder that holds one server's database, settings and Maildir."""

import os
import threading
import time
from pathlib import Path
from typing import Self

from pbem.club.accounts.passwords import PasswordChecker
from pbem.club.actors import NOTHING_SEEN, SERVER, Actor, Seen
from pbem.club.context import Club
from pbem.errors import HomeError
from pbem.settings import Settings, load_settings
from pbem.store import Store

DATABASE = "pbem.db"


def home_path(given: str | os.PathLike[str] | None = None) -> Path:
    if chosen := given or os.environ.get("PBEM_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # slow to import

    return user_data_path("pbem", appauthor=False)


def _publish(club: Club, event: object) -> None:
    from pbem.club import events  # its subscribers are most of the club, and a look-up has none

    events.publish(club, event)


class Home:
    """Safe to share between threads: each gets a connection of its own."""

    def __init__(
        self, path: str | os.PathLike[str] | None = None, settings: Settings | None = None
    ) -> None:
        self.path = home_path(path)
        self.database = self.path / DATABASE
        self.maildir = self.path / "maildir"
        self.passwords = PasswordChecker()
        self._local = threading.local()
        self._stores: list[Store] = []
        try:
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            if {file.name for file in self.path.iterdir()} <= {"pbem.toml"}:
                self.path.chmod(0o700)  # made by hand for us, so ours to close
            self.settings = settings or load_settings(self.path / "pbem.toml", os.environ)
            self._open_store()
        except OSError as error:
            raise HomeError(f"The home {self.path} cannot be used: {error.strerror}.") from None

    def _open_store(self) -> Store:
        self._local.store = store = Store(self.database)
        self._stores.append(store)
        return store

    @property
    def store(self) -> Store:
        return getattr(self._local, "store", None) or self._open_store()

    def club(self, actor: Actor = SERVER, seen: Seen = NOTHING_SEEN) -> Club:
        """The one place where the time is read."""
        return Club(self.store, self.settings, int(time.time()), actor, seen, _publish)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self._stores:
            self._stores.pop().close()
