"""Mail waiting to go, and what became of it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.settings import HOUR
from pbem.store.rows import Statements, marks

# No delivery is put off for longer, so one that is due later was put off by a clock that was wrong.
LONGEST_WAIT = HOUR


class MailKind(StrEnum):
    TURN = auto()  # a board, to the player who is to move
    BOARD = auto()  # any other news for a player
    CODE = auto()  # a code, a request to confirm, an invitation or a warning
    OTHER = auto()  # an answer, which is dropped if its address is past a limit


class DeliveryState(StrEnum):
    WAITING = auto()
    SENT = auto()
    BOUNCED = auto()
    FAILED = auto()
    DROPPED = auto()


class Blame(StrEnum):
    """What a delivery waits for, where the relay's reply alone does not say."""

    UNDECIDED = auto()  # it was refused, and no mail has gone since
    RECIPIENT = auto()  # it was refused, but other mail has gone
    CONTENT = auto()  # the same, and the relay refuses it only once it has read it
    QUOTA = auto()  # its part of limits.sent_per_day is used up


class Role(StrEnum):
    """Of a mail to whoever caused it, or has asked to have it daily."""

    ANSWER = auto()
    COPY = auto()  # of their own move or words, with nothing new in it
    PUZZLE = auto()


class Mail(NamedTuple):
    uid: str
    kind: MailKind
    format: str
    subject: str
    body: str
    token: str | None
    in_reply_to: str | None
    thread: str | None
    board: int | None
    revision: int | None
    viewer: int | None
    created_at: int
    role: Role | None = None
    payer: str | None = None


class Delivery(NamedTuple):
    id: int
    mail: int
    mailbox: str
    address: str
    state: DeliveryState
    attempts: int
    failing_at: int | None
    relay_fault: bool
    last_error: str | None
    kind: MailKind
    subject: str
    due_at: int
    finished_at: int | None
    board: int | None
    format: str
    created_at: int
    blame: Blame | None
    reply_code: str | None

    def is_due(self, now: int) -> bool:
        return not now < self.due_at <= now + LONGEST_WAIT


_DUE = "state = 'waiting' AND due_at NOT BETWEEN ?1 AND ?2"
_UNDECIDED = "state = 'waiting' AND blame = 'undecided'"
_DELIVERIES = """SELECT deliveries.id, mail, mailbox, address, state, attempts, failing_at,
                 relay_fault, last_error, kind, subject, due_at, finished_at, board, format,
                 created_at, blame, reply_code FROM deliveries JOIN outbox ON outbox.id = mail"""


class Outbox(Statements):
    def add(self, mail: Mail, addresses: Mapping[str, str]) -> None:
        """`addresses` gives the address for each mailbox key."""
        id = self._quick_insert("outbox", **mail._asdict())
        for key, address in addresses.items():
            self._quick_insert("deliveries", mail=id, mailbox=key, address=address, due_at=0)

    def set_kind(self, uid: str, kind: MailKind) -> None:
        self._run("UPDATE outbox SET kind = ? WHERE uid = ?", kind, uid)

    def set_payer(self, payer: str, after: int) -> None:
        self._run("UPDATE outbox SET payer = ? WHERE id > ?", payer, after)

    def make_plain(self, mail: int) -> None:
        self._run("UPDATE outbox SET format = 'text' WHERE id = ?", mail)

    def mail(self, id: int) -> Mail:
        return self._all(Mail, f"SELECT {', '.join(Mail._fields)} FROM outbox WHERE id = ?", id)[0]

    def has_due(self, now: int) -> bool:
        sql = f"SELECT 1 FROM deliveries WHERE {_DUE} LIMIT 1"
        return bool(self._value(sql, now + 1, now + LONGEST_WAIT))

    def in_due_threads(self, now: int) -> list[Delivery]:
        """What is due, and what else waits for the same addresses about the same boards."""
        sql = f"""{_DELIVERIES} WHERE {_DUE} UNION ALL {_DELIVERIES} WHERE state = 'waiting'
                  AND due_at BETWEEN ?1 AND ?2 AND (mailbox, board) IN (SELECT mailbox, board
                  FROM deliveries JOIN outbox ON outbox.id = mail WHERE {_DUE})"""
        return sorted(self._all(Delivery, sql, now + 1, now + LONGEST_WAIT))  # oldest first

    def mailboxes_put_off(self) -> list[str]:
        sql = """SELECT DISTINCT mailbox FROM deliveries
                 WHERE state = 'waiting' AND attempts AND NOT relay_fault"""
        return self._all(str, sql)

    def confirmed_owners(self) -> dict[str, int]:
        """For each mailbox with mail waiting, the first player who has confirmed it."""
        sql = """SELECT mailbox, min(player) FROM deliveries CROSS JOIN addresses USING (address)
                 WHERE deliveries.state = 'waiting' AND addresses.state = 'confirmed'
                 GROUP BY mailbox"""
        return dict(self._execute(sql))

    def stuck_since(self, before: int) -> list[Delivery]:
        """Those that began to fail before then, and are newer than any that has gone."""
        sql = f"""{_DELIVERIES} WHERE state = 'waiting' AND failing_at < ? AND deliveries.id >
                  coalesce((SELECT id FROM deliveries WHERE state = 'sent'
                            ORDER BY id DESC LIMIT 1), 0)"""
        return self._all(Delivery, sql, before)

    def is_waiting(self, delivery: Delivery) -> bool:
        sql = "SELECT state = 'waiting' FROM deliveries WHERE id = ?"
        return bool(self._value(sql, delivery.id))

    def to_mailboxes(self, keys: Sequence[str]) -> list[Delivery]:
        sql = f"{_DELIVERIES} WHERE mailbox IN ({marks(len(keys))}) ORDER BY deliveries.id"
        return self._all(Delivery, sql, *keys)

    def deliveries_of(self, uid: str) -> list[Delivery]:
        return self._all(Delivery, f"{_DELIVERIES} WHERE uid = ?", uid)

    def finish(
        self, delivery: Delivery, state: DeliveryState, now: int, error: str | None = None
    ) -> None:
        """Only a failed delivery keeps its address and its mail, so that it can be tried again."""
        sql = """UPDATE deliveries SET state = ?1, finished_at = coalesce(finished_at, ?2),
                 last_error = ?3, blame = NULL,
                 address = CASE ?1 WHEN 'failed' THEN address END
                 WHERE id = ?4 AND state != 'bounced'"""  # a bounce can overtake its mail's record
        self._run(sql, state, now, error, delivery.id)
        sql = """UPDATE outbox SET body = NULL, token = NULL, in_reply_to = NULL WHERE id = ?1
                 AND NOT EXISTS (SELECT 1 FROM deliveries WHERE mail = ?1 AND address NOT NULL)"""
        self._run(sql, delivery.mail)

    def hold(self, delivery: Delivery, until: int) -> None:
        self._run("UPDATE deliveries SET due_at = ? WHERE id = ?", until, delivery.id)

    def retry(self, delivery: Delivery, now: int, at: int, error: str, relay_fault: bool) -> None:
        sql = """UPDATE deliveries SET attempts = attempts + 1, due_at = ?, last_error = ?,
                 failing_at = ?, relay_fault = ? WHERE id = ?"""
        self._run(sql, at, error, min(delivery.failing_at or now, now), relay_fault, delivery.id)

    def set_blame(self, delivery: Delivery, blame: Blame | None, reply_code: str | None) -> None:
        sql = "UPDATE deliveries SET blame = ?, reply_code = ? WHERE id = ?"
        self._run(sql, blame, reply_code, delivery.id)

    def blame_recipients(self) -> None:
        self._run(f"UPDATE deliveries SET blame = 'recipient' WHERE {_UNDECIDED}")

    def has_undecided_besides(self, mailbox: str) -> bool:
        sql = f"SELECT 1 FROM deliveries WHERE {_UNDECIDED} AND mailbox != ? LIMIT 1"
        return bool(self._value(sql, mailbox))

    def clear_relay_faults(self) -> None:
        self._run("UPDATE deliveries SET relay_fault = 0 WHERE state = 'waiting' AND relay_fault")

    def wake_mailbox(self, key: str) -> None:
        self._run("UPDATE deliveries SET due_at = 0 WHERE state = 'waiting' AND mailbox = ?", key)

    def wake_all(self) -> None:
        self._run("UPDATE deliveries SET due_at = 0 WHERE state = 'waiting' AND due_at > 0")

    def unsent_to(self, key: str) -> list[Delivery]:
        return self._all(Delivery, f"{_DELIVERIES} WHERE mailbox = ? AND address NOT NULL", key)

    def unsent(self) -> list[Delivery]:
        return self._all(Delivery, f"{_DELIVERIES} WHERE address NOT NULL ORDER BY deliveries.id")

    def send_again(self, delivery: Delivery) -> None:
        sql = """UPDATE deliveries SET state = 'waiting', due_at = 0, failing_at = NULL,
                 finished_at = NULL, blame = NULL WHERE id = ?"""
        self._run(sql, delivery.id)

    def has_relay_fault(self) -> bool:
        sql = "SELECT 1 FROM deliveries WHERE state = 'waiting' AND relay_fault LIMIT 1"
        return bool(self._value(sql))

    def boards_not_yet_told(self) -> list[int]:
        """Those whose player to move has yet to be sent the position, at any address."""
        sql = """SELECT DISTINCT board FROM deliveries CROSS JOIN outbox ON outbox.id = mail
                 CROSS JOIN boards ON number = board AND boards.revision = outbox.revision
                 WHERE state = 'waiting' AND kind = 'turn'
                 AND coalesce(blame, '') NOT IN ('content', 'quota') AND NOT EXISTS
                 (SELECT 1 FROM deliveries WHERE mail = outbox.id AND state = 'sent')"""
        return self._all(int, sql)

    def waiting(self) -> int:
        count: int = self._value("SELECT count(*) FROM deliveries WHERE state = 'waiting'")
        return count

    def prune(self, before: int) -> None:
        sql = """DELETE FROM outbox WHERE created_at < ? AND NOT EXISTS
                 (SELECT 1 FROM deliveries WHERE mail = outbox.id AND state = 'waiting')"""
        self._run(sql, before)
