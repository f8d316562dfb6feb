"""Works through one folder of the mailbox, in a quick lane and a slow one.

What has been read is kept in our own database, not in the Seen flag, so that somebody looking
into the mailbox cannot make us miss a move.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from imap_tools.mailbox import BaseMailBox

from pbem.club import problems
from pbem.club.home import Home
from pbem.errors import TryLater
from pbem.faults import describe
from pbem.mail.inbound.handling import Handled
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import TooSlow
from pbem.mail.transport import imap_requests
from pbem.mail.transport.imap_deletion import delete
from pbem.settings import DAY, HOUR
from pbem.store.imap_folders import Folder

log = logging.getLogger("pbem")

Take = Callable[[bytes, Envelope], Handled]  # raises TooSlow only if there is a slow lane
SlowLane = Callable[[bytes, Envelope], Future[Handled]]

_RETRY_SECONDS = 20


class _Turns:
    """Mails that wait. Senders take turns, and each one's mails keep their order."""

    def __init__(self) -> None:
        self._by_sender: dict[str, deque[int]] = {}

    def add(self, sender: str, uid: int) -> None:
        self._by_sender.setdefault(sender, deque()).append(uid)

    def pop(self) -> tuple[str, int]:
        sender = next(iter(self._by_sender))
        uids = self._by_sender.pop(sender)
        uid = uids.popleft()
        if uids:
            self._by_sender[sender] = uids
        return sender, uid

    def __bool__(self) -> bool:
        return bool(self._by_sender)


class FolderReader:
    """For one session. Mail that it leaves unfinished is `deferred`, for the next."""

    def __init__(
        self, home: Home, folder: Folder, is_spam: bool, take: Take, slow_lane: SlowLane | None
    ) -> None:
        self._home, self._is_spam, self._take, self._slow_lane = home, is_spam, take, slow_lane
        self.folder = folder
        self.unfetchable: set[int] = set()
        self._first_unlisted = folder.next_uid
        self._unfinished = set(folder.deferred)
        self._failed, self._retry_at = set(folder.deferred), 0.0
        self._quick, self._slow = _Turns(), _Turns()
        self._in_slow_lane: tuple[int, Future[Handled]] | None = None

    @property
    def has_slow_result(self) -> bool:
        return bool(self._in_slow_lane and self._in_slow_lane[1].done())

    def read(self, box: BaseMailBox, stopping: Callable[[], bool]) -> None:
        """All but the mail that is in the slow lane, or waits for it. The folder is selected."""
        if self._failed and time.monotonic() >= self._retry_at:
            self._queue(box, sorted(self._failed))
            self._failed.clear()
        while not stopping():
            if not self._quick or imap_requests.has_announced_mail(box):
                self._queue(box, imap_requests.new_uids(box, self._first_unlisted))
            if self._quick:
                self._read_quickly(box, *self._quick.pop())
                self._keep_slow_lane_busy(box)
            elif not self._keep_slow_lane_busy(box):
                return

    def _queue(self, box: BaseMailBox, uids: list[int]) -> None:
        for uid, sender in imap_requests.senders(box, uids).items():
            self._quick.add(sender, uid)
            self._unfinished.add(uid)
            self._first_unlisted = max(self._first_unlisted, uid + 1)

    def _read_quickly(self, box: BaseMailBox, sender: str, uid: int) -> None:
        if raw := self._fetch(box, uid):
            try:
                self._conclude(box, uid, partial(self._take, raw, self._envelope(uid)))
            except TooSlow:
                self._slow.add(sender, uid)

    def _keep_slow_lane_busy(self, box: BaseMailBox) -> bool:
        """Returns whether there was anything to do."""
        if self._in_slow_lane and self.has_slow_result:
            (uid, handling), self._in_slow_lane = self._in_slow_lane, None
            self._conclude(box, uid, handling.result)
            return True
        if self._slow_lane and self._slow and not self._in_slow_lane:
            _, uid = self._slow.pop()
            if raw := self._fetch(box, uid):
                self._in_slow_lane = uid, self._slow_lane(raw, self._envelope(uid))
            return True
        return False

    def _envelope(self, uid: int) -> Envelope:
        place = f"{self.folder.name} {self.folder.uid_validity} {uid}"
        return Envelope(None, (), place, self._is_spam)

    def _fetch(self, box: BaseMailBox, uid: int) -> bytes | None:
        """None if there is nothing to handle now."""
        try:
            mail = imap_requests.fetch(box, uid, self._home.settings.limits.mail_bytes + 1)
        except imap_requests.Unfetchable:
            self.unfetchable.add(uid)
            self._defer(uid)
            return None
        self.unfetchable.discard(uid)
        if mail and not self._is_old(mail):
            return mail.raw
        self._finish(uid)
        return None

    def _is_old(self, mail: imap_requests.Fetched) -> bool:
        may_be_handled = mail.is_seen and mail.arrived_at < self.folder.unsure_before
        return may_be_handled or mail.arrived_at < self.folder.not_before

    def _conclude(self, box: BaseMailBox, uid: int, outcome: Callable[[], Handled]) -> None:
        try:
            handled = outcome()
        except TooSlow:
            raise
        except Exception as error:  # one bad mail must block no other
            log.error("mail %d in the mailbox deferred: %s", uid, describe(error))
            if not isinstance(error, TryLater):
                text = f"mail {uid} in the mailbox cannot be handled: {describe(error)}"
                problems.report(self._home.club(), problems.INCOMING_MAIL, text, 2 * HOUR)
            self._defer(uid)
            return
        account = self._home.settings.imap
        if not (account.delete or (handled.has_password and not account.keep_passwords)):
            box.client.uid("STORE", str(uid), "+FLAGS.SILENT", "(\\Seen)")
        elif not delete(box, uid):
            text = "the mailbox refuses to delete handled mail, which may hold passwords"
            problems.report(self._home.club(), problems.INCOMING_MAIL, text, DAY)
        self._finish(uid)

    def _defer(self, uid: int) -> None:
        if not self._failed:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
        self._failed.add(uid)
        self._save(uid)

    def _finish(self, uid: int) -> None:
        self._unfinished.discard(uid)
        self._save(uid)

    def _save(self, last_uid: int) -> None:
        next_uid = max(self.folder.next_uid, last_uid + 1)
        self.folder = self.folder._replace(
            next_uid=next_uid,
            deferred=frozenset(uid for uid in self._unfinished if uid < next_uid),
            read_at=self._home.club().now,
        )
        with self._home.store.writing():
            self._home.store.imap_folders.save(self.folder)
