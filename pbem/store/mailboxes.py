"""How each address has behaved."""

from enum import StrEnum, auto
from typing import NamedTuple

from pbem.store.rows import Statements


class Stopped(StrEnum):
    """Why an address gets no mail."""

    BOUNCING = auto()
    UNSUBSCRIBED = auto()


class Mailbox(NamedTuple):
    key: str
    hard_bounces: int = 0
    stopped: Stopped | None = None


_COLUMNS = ", ".join(Mailbox._fields)


class Mailboxes(Statements):
    def get(self, key: str) -> Mailbox:
        found = self._one(Mailbox, f"SELECT {_COLUMNS} FROM mailboxes WHERE key = ?", key)
        return found or Mailbox(key)

    def save(self, mailbox: Mailbox) -> None:
        self._replace("mailboxes", **mailbox._asdict())
