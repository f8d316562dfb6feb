"""The soak's side of the mail: a faulty relay, two ways in, and players who move by replying."""

import email
import imaplib
import itertools
import re
import smtplib
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from email.message import Message
from typing import Any, NamedTuple

from tests.release import dovecot

OURS = "games@example.org"
SLEEPER = "sleeper"  # makes one move in each game, and then ignores it
FORFEIT_DAYS = 7
_SECONDS_APART = 0.03
RELAY_FAULTS = {
    "sender refused": ("RCPT", "554 5.7.1 Sender address rejected: Access denied"),
    "greylisting": ("RCPT", "450 4.7.1 Recipient address rejected: Greylisted"),
    "mailbox full": ("RCPT", "552 5.2.2 Mailbox full"),
    "quota": ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
    "closed": ("MAIL", "421 4.3.2 Service not available"),
    "link cut before 250": ("cut", ""),
    "link cut at RCPT": ("cut early", ""),
}

counts: Counter[str] = Counter()


class Relay:
    """An aiosmtpd handler that stands for the relay and for every player's mailbox."""

    def __init__(self, deliver: Callable[[str, Message], None]) -> None:
        self._deliver, self.fault, self.faults_met = deliver, "", 0

    def _fault_at(self, step: str) -> str | None:
        fault = self.fault
        at, answer = RELAY_FAULTS.get(fault, ("", ""))
        if at != step:
            return None
        counts[f"relay faults met: {fault}"] += 1
        self.faults_met += 1
        return answer

    async def handle_MAIL(self, _: Any, __: Any, envelope: Any, sender: str, ___: Any) -> str:  # noqa: N802
        envelope.mail_from = sender
        return self._fault_at("MAIL") or "250 OK"

    async def handle_RCPT(self, server: Any, _: Any, envelope: Any, address: str, __: Any) -> str:  # noqa: N802
        if self._fault_at("cut early") is not None:
            server.transport.abort()
        if refusal := self._fault_at("RCPT"):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, _: Any, envelope: Any) -> str:  # noqa: N802
        if refusal := self._fault_at("DATA"):
            return refusal
        for address in envelope.rcpt_tos:
            self._deliver(address.partition("@")[0], email.message_from_bytes(envelope.content))
        if self._fault_at("cut") is not None:
            server.transport.abort()
        return "250 OK"


class SmtpDoor:
    name = "SMTP"

    def __init__(self, port: int) -> None:
        self._port = port
        self.settings = f'[listen]\nsmtp = "127.0.0.1:{port}"\n'

    def send(self, raw: bytes) -> bool:
        to = email.message_from_bytes(raw)["To"]
        try:
            with closing(smtplib.SMTP("127.0.0.1", self._port, "localhost", 60)) as smtp:
                smtp.sendmail("player@example.net", [to], raw)
        except ConnectionRefusedError:
            return False
        except OSError:
            counts["mails cut off or answered 451, and sent again"] += 1
            return False
        return True

    def is_empty(self) -> bool:
        """A 250 comes only after the commit."""
        return True


class ImapDoor:
    name = "IMAP"

    def __init__(self, port: int) -> None:
        self._client, self._turn = imaplib.IMAP4("127.0.0.1", port, timeout=60), threading.Lock()
        self._client.login(dovecot.USER, dovecot.PASSWORD)
        self._client.select(readonly=True)
        self.settings = (
            f'[imap]\nhost = "127.0.0.1"\nport = {port}\nsecurity = "none"\n'
            f'user = "{dovecot.USER}"\npassword = "{dovecot.PASSWORD}"\n'
        )

    def send(self, raw: bytes) -> bool:
        with self._turn:
            return self._client.append("INBOX", None, None, raw)[0] == "OK"

    def is_empty(self) -> bool:
        with self._turn:
            self._client.noop()
            return not self._client.search(None, "UNSEEN")[1][0]


class _Outgoing(NamedTuple):
    raw: bytes
    move: tuple[int, int, str] | None  # its board, number and text; none for a challenge


class Players:
    """They know only what they are mailed, and send a mail again until it is acknowledged."""

    def __init__(self, door: SmtpDoor | ImapDoor) -> None:
        self.door, self._numbers = door, itertools.count()
        self._seen: set[str] = set()
        self._answered: set[tuple[str, int, int]] = set()
        self._to_send: deque[_Outgoing] = deque()
        self._sending = threading.Lock()
        self._is_paused = self._has_left = False
        self.moves: dict[tuple[int, int], str] = {}  # acknowledged, by board and number
        self.newest: dict[tuple[str, int], int] = {}  # the moves shown, by reader and board
        self.reminded: set[tuple[str, int]] = set()
        self.last_sent: deque[bytes] = deque(maxlen=10)
        self.challenges = 0

    def challenge(self, userid: str, opponent: str) -> None:
        options = f"-num_tiles=30 -forfeittime={FORFEIT_DAYS}"
        subject = f"trilbert challenge {options} {userid} {opponent}"
        self._to_send.append(_Outgoing(self._mail(userid, OURS, subject, ""), None))

    def _mail(self, userid: str, to: str, subject: str, body: str) -> bytes:
        head = f"From: {userid}@example.net\r\nTo: {to}\r\nSubject: {subject}\r\n"
        return f"{head}Message-ID: <{next(self._numbers)}@example.net>\r\n\r\n{body}\r\n".encode()

    def read(self, userid: str, mail: Message) -> None:
        if mail["Message-ID"] in self._seen:
            counts["mails that came twice"] += 1
            return
        self._seen.add(mail["Message-ID"])
        counts["mails received"] += 1
        subject = mail["Subject"]
        part = next(part for part in mail.walk() if part.get_content_type() == "text/plain")
        text = part.get_payload(decode=True).decode()
        if "error" in subject.lower():
            counts[f"FAILED: error mails: {text.splitlines()[0]}"] += 1
        elif about := re.search(r"Board (\d+)", subject):
            self._read_board(userid, int(about[1]), mail, text)

    def _read_board(self, userid: str, board: int, mail: Message, text: str) -> None:
        shown = max(map(int, re.findall(r"(?m)^ +(\d+)\. +[a-z]", text)), default=0)
        if shown < self.newest.get((userid, board), 0):
            counts["FAILED: mails out of order"] += 1
        self.newest[userid, board] = shown
        if mail["Subject"].startswith("Nag"):
            self.reminded.add((userid, board))
        if (userid, board, shown) in self._answered or (userid == SLEEPER and shown > 1):
            return
        self._answered.add((userid, board, shown))
        if turn := re.search(rf"move {board} {userid} PASSWORD (\S+)#(\d+)", text):
            reply = self._mail(userid, mail["Reply-To"], f"Re: {mail['Subject']}", turn[1])
            self._to_send.append(_Outgoing(reply, (board, int(turn[2]), turn[1])))

    def keep_sending(self) -> None:
        while not self._has_left:
            with self._sending:
                if not self._is_paused:
                    self._send_next()
            time.sleep(_SECONDS_APART)

    def _send_next(self) -> bool:
        if not (self._to_send and self.door.send(self._to_send[0].raw)):
            return False
        raw, move = self._to_send.popleft()
        self.last_sent.append(raw)
        if move:
            self.moves[move[:2]] = move[2]
        else:
            self.challenges += 1
        counts[f"{'moves' if move else 'challenges'} acknowledged, by {self.door.name}"] += 1
        return True

    def catch_up(self) -> None:
        """Sends what they have written so far, as people would within a day."""
        with self._sending:
            for _ in range(len(self._to_send)):
                while not self._send_next():
                    time.sleep(_SECONDS_APART)

    def leave(self) -> None:
        self._has_left = True

    @contextmanager
    def paused(self) -> Iterator[None]:
        """They catch up first, so the server must be running."""
        self._is_paused = True
        self.catch_up()
        yield
        self._is_paused = False

    def go_back(self, moves: dict[tuple[int, int], str], challenges: int) -> None:
        """After a restore they wait to be told how each game stands."""
        self.moves, self.challenges = moves, challenges
        for memory in (self._to_send, self._answered, self.newest):
            memory.clear()
