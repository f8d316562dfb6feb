"""A club to test against: a real home, driven through the shell door and the mail door."""

import email
import email.policy
import itertools
import os
import re
import signal
import smtplib
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import formatdate
from functools import cached_property, lru_cache
from pathlib import Path

import pytest

from pbem.api import replies_to
from pbem.club.home import Home
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive
from pbem.mail.outbound.delivery import deliver_due
from pbem.mail.transport.maildir import mail_files
from pbem.service.finishing import finish_up_mail
from tests.forking import Forked

ROOT = Path(__file__).parent.parent
PASSWORDS = {"alice": "secret1", "bob": "secret2", "carol": "secret3"}
_message_numbers = itertools.count()


class _ParsedOnce(HeaderRegistry):
    """The library parses a header again each time that it is looked at."""

    __call__ = lru_cache(4096)(HeaderRegistry.__call__)
    __getitem__ = lru_cache(None)(HeaderRegistry.__getitem__)  # or it makes a class each time


_POLICY = email.policy.default.clone(header_factory=_ParsedOnce(), max_line_length=998)


def missing(what):
    """Skips the test, except in CI, which must have everything."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


def case_path(name):
    """A file or folder of known answers, which are kept outside the project."""
    path = Path(os.environ.get("PBEM_CASES", ROOT.parent / "shared" / "cases")) / name
    if not path.exists():
        missing(f"the cases {name}; set PBEM_CASES to their folder")
    return path


def case_rows(name):
    header, *rows = (line.split("\t") for line in case_path(name).read_text().splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


class Mail:
    """A delivered mail."""

    def __init__(self, raw):
        self.raw = raw

    # Most mails are only counted, or passed over on the way to another.
    @cached_property
    def _headers(self):
        head = re.split(rb"\n\r?\n", self.raw, maxsplit=1)[0]
        return BytesHeaderParser(policy=_POLICY).parsebytes(head)

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=_POLICY)

    @cached_property
    def subject(self):
        return str(self["Subject"])

    @cached_property
    def to(self):
        return str(self["To"])

    @cached_property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")

    @cached_property
    def prose(self):
        return " ".join(self.text.split())

    def __getitem__(self, header):
        return self._headers[header]

    def __repr__(self):
        return f"<{self.subject!r} to {self.to}>"

    def parts(self, media_type):
        return [p.get_content() for p in self.message.walk() if p.get_content_type() == media_type]


def address_of(sender):
    return sender if "@" in sender else f"{sender}@example.org"


def write(sender, subject="", body="", **headers):
    """A mail's bytes. Name headers with _ for -, and give None to leave one out."""
    message = EmailMessage(_POLICY)
    usual = {
        "From": address_of(sender),
        "To": "pbem@localhost",
        "Subject": subject or None,
        "Date": formatdate(time.time()),
        "Message_ID": f"<{os.getpid()}.{next(_message_numbers)}@example.org>",
    }
    for name, value in (usual | headers).items():
        if value is not None:
            message[name.replace("_", "-")] = value
    message.set_content(body)
    return message.as_bytes()


def reply_headers(mail):
    return {"To": str(mail["Reply-To"] or mail["From"]), "In_Reply_To": str(mail["Message-ID"])}


class ClubUnderTest:
    def __init__(self, path):
        self.path = path
        self.home = Home(path)
        self._read = set()

    def configure(self, limits=None, **settings):
        old = self.home.settings
        self.home.settings = old._replace(limits=old.limits._replace(**limits or {}), **settings)

    def shell(self, line, body=""):
        """The JSON of one command."""
        [reply] = replies_to(self.home, line.split(), body)
        return reply.as_json()

    def do(self, *lines):
        """Commands that must succeed. Returns the JSON of the last."""
        for line in lines:
            result = self.shell(line)
            assert result["ok"], result["text"]
        return result

    def refusal(self, line, body=""):
        """The error code of a command that must fail."""
        result = self.shell(line, body)
        assert not result["ok"], result["text"]
        return result["error"]["code"]

    def sign_up(self, *userids):
        for userid in userids:
            self.do(f"signup {userid} {PASSWORDS[userid]} {address_of(userid)}")

    def board(self, number=101, game="trilbert"):
        return self.do(f"{game} show {number}")["board"]

    def play(self, moves, number=101, game="trilbert"):
        """For whoever is to move."""
        for move in moves.split():
            userid = self.board(number, game)["to_move"]
            result = self.do(f"{game} move {number} {userid} {PASSWORDS[userid]} {move}")
        return result

    def new_mail(self):
        """What has been delivered since the last look."""
        deliver_due(self.home)
        # `mail_files` would sort all the mail so far, and some tests look thousands of times.
        files = []
        for folder in (self.home.maildir / "new", self.home.maildir / "cur"):
            with suppress(FileNotFoundError):
                files += [folder / name for name in set(os.listdir(folder)) - self._read]
        files.sort(key=lambda file: file.name)
        self._read.update(file.name for file in files)
        return [Mail(file.read_bytes()) for file in files]

    def newest(self, userid):
        self.new_mail()
        mails = (Mail(file.read_bytes()) for file in reversed(mail_files(self.home.maildir)))
        return next(mail for mail in mails if address_of(userid) in mail.to)

    def receive(self, raw, sender=None, recipients=()):
        """The mails that one mail causes."""
        self.new_mail()
        receive(self.home, raw, Envelope(sender, recipients))
        finish_up_mail(self.home)
        return self.new_mail()

    def mail(self, sender, subject="", body="", **headers):
        return self.receive(write(sender, subject, body, **headers))

    def reply(self, mail, body, sender=None, subject=None, **headers):
        subject = f"Re: {mail.subject}" if subject is None else subject
        return self.mail(sender or mail.to, subject, body, **reply_headers(mail) | headers)

    def rows(self, sql, *values):
        return self.home.store.db.execute(sql, values).fetchall()

    def game_tables(self):
        """All that a refused command must leave alone."""
        tables = ("players", "addresses", "boards", "seats", "events")
        return [self.rows(f"SELECT * FROM {table}") for table in tables]

    def everything_stored(self):
        """Every byte in the home, and the decoded text of every mail."""
        files = [file.read_bytes() for file in self.path.rglob("*") if file.is_file()]
        texts = [Mail(file.read_bytes()).text.encode() for file in mail_files(self.home.maildir)]
        return b"\n".join(files + texts)


def fresh_program(home, *words, input="", **options):
    """Runs `pbem` in a new interpreter, with the options of `subprocess.run`."""
    command = [sys.executable, "-m", "pbem", "--home", str(home), *words]
    return subprocess.run(
        command, input=input, capture_output=True, text=True, timeout=120, **options
    )


def program(home, *words, input="", **options):
    """Runs `pbem` as a process."""
    if options:
        return fresh_program(home, *words, input=input, **options)
    with tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "errors"))
        stdin.write_text(input)
        process = Forked(["--home", home, *words], stdin, stdout, stderr)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, status, stdout.read_text(), stderr.read_text())


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Server:
    """`pbem serve` as a process, on a free port of loopback."""

    def __init__(self, home, *flags, **options):
        self._log = home.parent / f"{home.name}-{next(_message_numbers)}.log"
        words = ["--home", str(home), "serve", "--smtp", "127.0.0.1:0", *flags]
        with self._log.open("w") as log:
            if options:
                command = [sys.executable, "-m", "pbem", *words]
                self.process = subprocess.Popen(command, stderr=log, **options)
            else:
                self.process = Forked(words, stderr=self._log)
        eventually(lambda: "listening for SMTP" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.port = self.port_of("SMTP")

    def port_of(self, protocol):
        return int(eventually(lambda: re.search(rf"{protocol} on 127.0.0.1:(\d+)", self.log))[1])

    @property
    def log(self):
        return self._log.read_text()

    def children(self):
        """The ids of its mail process and workers. Linux only."""
        ids = []
        with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            for file in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
                ids += map(int, file.read_text().split())
        return ids

    def kill_children(self):
        for id in self.children():
            with suppress(ProcessLookupError):
                os.kill(id, signal.SIGKILL)

    @contextmanager
    def smtp(self):
        with smtplib.SMTP("127.0.0.1", self.port, "localhost", 60) as client:
            yield client

    def send(self, sender, subject="", body="", **headers):
        raw = write(sender, subject, body, **headers).replace(b"\n", b"\r\n")
        with self.smtp() as client:
            client.sendmail(address_of(sender), [headers.get("To", "pbem@localhost")], raw)

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
