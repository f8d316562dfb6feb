"""Takes mail from an ordinary mailbox."""

import imaplib
import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from imap_tools.errors import ImapToolsError, UnexpectedCommandStatusError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted

from pbem.club import problems
from pbem.club.digests import keyed_digest
from pbem.club.home import Home
from pbem.errors import HomeError
from pbem.faults import describe
from pbem.mail.transport import imap_requests
from pbem.mail.transport.imap_deletion import capabilities
from pbem.mail.transport.imap_folder import FolderReader, SlowLane, Take
from pbem.mail.transport.imap_idle import idle
from pbem.mail.transport.provider_login import TIMEOUT_SECONDS, access_token, verifying_tls
from pbem.mail.transport.refusals import quotable
from pbem.settings import DAY, HOUR, Imap
from pbem.store.imap_folders import Folder

log = logging.getLogger("pbem")

FAULTS = (OSError, EOFError, UnicodeError, imaplib.IMAP4.error, ImapToolsError)

_SPAM_NAMES = re.compile(r"(inbox[./])?(spam|junk|junk e-?mail|bulk|bulk mail)", re.IGNORECASE)
_LONGEST_IDLE_SECONDS = 30  # IDLE watches one folder; the spam folder waits for this
_SECONDS_WITHOUT_IDLE = 15
_SHORTEST_SESSION_SECONDS = 240
_CLOCK_SKEW = HOUR
_HEAD_BYTES = 64 * 1024


@contextmanager
def connect(account: Imap) -> Iterator[BaseMailBox]:
    box: BaseMailBox
    if account.security == "none":
        box = MailBoxUnencrypted(account.host, account.port, TIMEOUT_SECONDS)
    else:
        kind = MailBox if account.security == "tls" else MailBoxStartTls
        box = kind(account.host, account.port, TIMEOUT_SECONDS, ssl_context=verifying_tls(account))
    try:
        if account.token_command:
            box.xoauth2(account.user, access_token(account), account.folder)
        elif (account.user + account.password).isascii():
            box.login(account.user, account.password, account.folder)
        else:  # LOGIN takes only ASCII, but not every server has the alternative
            box.login_utf8(account.user, account.password, account.folder)
        yield box
        box.logout()
    finally:
        with suppress(OSError):
            box.client.shutdown()


def folders(box: BaseMailBox, account: Imap) -> list[str]:
    """The main folder last, so that it is the one left selected."""
    spam = [account.spam_folder] if account.spam_folder else []
    spam = spam or [
        folder.name
        for folder in box.folder.list()
        if ("\\Junk" in folder.flags or _SPAM_NAMES.fullmatch(folder.name))
        and not {"\\noselect", "\\nonexistent"} & {flag.lower() for flag in folder.flags}
    ]
    return [*(name for name in spam if name != account.folder), account.folder]


def explain(error: BaseException) -> str:
    if isinstance(error, UnexpectedCommandStatusError):
        lines = [line for line in error.command_result[1] if isinstance(line, bytes)]
        return f"the server said {quotable(b' '.join(lines).decode('ascii', 'replace'))}"
    words = quotable(str(error)) if isinstance(error, (HomeError, *FAULTS)) else describe(error)
    return words or type(error).__name__


def with_subject(box: BaseMailBox, names: list[str], word: str) -> Iterator[bytes]:
    """The start of each mail with that word in its Subject. It changes nothing."""
    for name in names:
        with suppress(ImapToolsError, imap_requests.Unfetchable):  # it will not open, or not yet
            box.folder.set(name, readonly=True)
            for uid in box.uids(f"SUBJECT {word}"):
                if mail := imap_requests.fetch(box, int(uid), _HEAD_BYTES):
                    yield mail.raw


def newest_from_others(box: BaseMailBox, address: str) -> bytes:
    """The start of the newest mail in the selected folder that is not from that address."""
    with suppress(ImapToolsError, imap_requests.Unfetchable):
        uids = map(int, box.uids(f'NOT FROM "{address}"'))
        if (uid := max(uids, default=0)) and (mail := imap_requests.fetch(box, uid, _HEAD_BYTES)):
            return mail.raw
    return b""


def note_fault(home: Home, error: BaseException) -> None:
    """While mail cannot come in, no clock runs."""
    log.warning("the mailbox cannot be read, and will be tried again: %s", explain(error))
    with home.store.writing():
        home.store.clocks.note_fault()
        problems.report(home.club(), problems.MAILBOX, f"it cannot be read: {explain(error)}", DAY)


class Reader:
    """For one session."""

    def __init__(
        self,
        home: Home,
        take: Take,
        stopping: Callable[[], bool],
        slow_lane: SlowLane | None = None,
    ) -> None:
        self._home, self._take, self._stopping, self._slow_lane = home, take, stopping, slow_lane
        self._account = home.settings.imap
        self._readers: dict[str, FolderReader] = {}

    def read_once(self) -> None:
        with connect(self._account) as box:
            self._read_folders(box)

    def watch(self) -> None:
        """Until told to stop, or the session ends. Raises one of FAULTS when the link fails."""
        began = time.monotonic()
        try:
            with connect(self._account) as box:
                log.info("reading the mailbox on %s", self._account.host)
                can_idle = b"IDLE" in capabilities(box)
                while not self._stopping():
                    self._read_folders(box)
                    self._wait(box, can_idle)
        except (EOFError, ConnectionError, imaplib.IMAP4.abort):
            # Providers end sessions as a matter of course. If it is a fault, the next will show it.
            if time.monotonic() - began < _SHORTEST_SESSION_SECONDS:
                raise

    def _wait(self, box: BaseMailBox, can_idle: bool) -> None:
        began = time.monotonic()

        def is_over(seconds: int) -> bool:
            has_work = any(reader.has_slow_result for reader in self._readers.values())
            return has_work or self._stopping() or time.monotonic() - began >= seconds

        if not (can_idle and idle(box.client, lambda: is_over(_LONGEST_IDLE_SECONDS))):
            while not is_over(_SECONDS_WITHOUT_IDLE):
                time.sleep(0.2)

    def _read_folders(self, box: BaseMailBox) -> None:
        *spam, main = folders(box, self._account)
        trouble = ""
        self._readers = {name: r for name, r in self._readers.items() if name in (*spam, main)}
        for name in spam:
            try:
                self._read_folder(box, name)
            except (ImapToolsError, imaplib.IMAP4.error) as error:  # a dead link fails again below
                trouble = f"{name} cannot be read: {explain(error)}"
                self._readers.pop(name, None)
        self._read_folder(box, main)
        club = self._home.club()
        if stuck := [name for name, reader in self._readers.items() if reader.unfetchable]:
            uid = min(self._readers[stuck[0]].unfetchable)  # it may be a move
            note_fault(self._home, HomeError(f"the server will not give mail {uid} of {stuck[0]}"))
        else:
            problems.clear(club, problems.MAILBOX)
        if not trouble:
            problems.clear(club, problems.SPAM_FOLDER)
        elif problems.report(club, problems.SPAM_FOLDER, trouble, DAY):
            log.warning("the spam folder %s", trouble)

    def _read_folder(self, box: BaseMailBox, name: str) -> None:
        folder, reader = self._open(box, name), self._readers.get(name)
        if not reader or reader.folder != folder:
            is_spam = name != self._account.folder
            reader = FolderReader(self._home, folder, is_spam, self._take, self._slow_lane)
            self._readers[name] = reader
        reader.read(box, self._stopping)

    def _open(self, box: BaseMailBox, name: str) -> Folder:
        club, account = self._home.club(), self._account
        status = box.folder.status(name, ["UIDVALIDITY", "UIDNEXT"])
        box.folder.set(name)
        prefix = keyed_digest(club.store, "imap", account.host, account.user, letters=8)
        folder = club.store.imap_folders.find(f"{prefix} {name}")
        if folder and folder.not_before > club.now:  # saved while the system clock was ahead
            folder = self._save(folder._replace(not_before=0, read_at=club.now))
        if folder and folder.uid_validity == status["UIDVALIDITY"]:
            return folder
        main = club.store.imap_folders.find(f"{prefix} {account.folder}")
        if folder:  # renumbered: read its recent mail again, and let the receipts skip copies
            first_uid, not_before = 1, max(folder.not_before, folder.read_at - DAY)
        elif main:  # a spam folder made since set-up
            first_uid, not_before = 1, max(main.not_before + _CLOCK_SKEW, main.read_at - DAY)
        else:
            first_uid, not_before = status["UIDNEXT"], club.now - _CLOCK_SKEW
        opened = Folder(f"{prefix} {name}", status["UIDVALIDITY"], first_uid, not_before, club.now)
        return self._save(opened._replace(unsure_before=main.unsure_before if main else 0))

    def _save(self, folder: Folder) -> Folder:
        with self._home.store.writing():
            self._home.store.imap_folders.save(folder)
        return folder
