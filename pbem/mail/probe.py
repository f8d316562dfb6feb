"""The mail that `doctor --send` writes to the server itself, and what it shows on its return."""

import email
import json
import re
import secrets
from email.utils import formatdate
from typing import NamedTuple

from pbem.club.context import Club
from pbem.club.digests import as_letters
from pbem.mail.inbound.authentication_results import topmost_report
from pbem.mail.outbound.token_addresses import plus_address
from pbem.settings import Settings
from pbem.store.arrivals import Arrival

_NAME_LETTERS = 32  # as long as a board's token
_SUBJECT = re.compile(rf"pbem: test ([a-z2-7]{{{_NAME_LETTERS}}})")
_HEAD_BYTES = 64 * 1024


class Returned(NamedTuple):
    name: str
    lost: list[str]  # the headers that did not survive the trip
    checked_by: str  # the server that wrote its Authentication-Results, if any did


def new_name() -> str:
    return as_letters(secrets.token_bytes(_NAME_LETTERS))


def recipient(settings: Settings, name: str) -> str:
    return plus_address(settings, name) or settings.address


def _headers(settings: Settings, name: str) -> dict[str, str]:
    return {
        "To": recipient(settings, name),
        "Reply-To": recipient(settings, name),
        "Message-ID": f"<{name}@{settings.domain}>",
        "References": f"<{name}@token.{settings.domain}>",
    }


def compose(club: Club, name: str) -> bytes:
    headers = _headers(club.settings, name) | {
        "From": f"pbem <{club.settings.address}>",
        "Subject": f"pbem: test {name}",
        "Date": formatdate(club.now),
        "Auto-Submitted": "auto-generated",
    }
    head = "".join(f"{header}: {value}\n" for header, value in headers.items())
    return f"{head}\npbem doctor sent this to see whether mail goes out and comes in.\n".encode()


def read(settings: Settings, raw: bytes) -> Returned | None:
    """None unless it is such a mail."""
    mail = email.message_from_bytes(raw[:_HEAD_BYTES])
    subject = _SUBJECT.fullmatch(" ".join(str(mail.get("subject", "")).split()))
    if not subject:
        return None
    sent = _headers(settings, subject[1]).items()
    lost = [header for header, value in sent if value.lower() not in str(mail[header]).lower()]
    return Returned(subject[1], lost, checker_of(raw))


def checker_of(raw: bytes) -> str:
    report = topmost_report(email.message_from_bytes(raw[:_HEAD_BYTES]))
    return report.server if report else ""


def note_return(club: Club, raw: bytes) -> None:
    """For mail from our own address. The waiting `doctor` is another process."""
    if found := read(club.settings, raw):
        with club.store.writing():
            outcome = json.dumps([found.lost, found.checked_by])
            club.store.arrivals.add(Arrival(club.now, found.name, None, "test", outcome))


def noted_return(club: Club, name: str) -> Returned | None:
    arrivals = club.store.arrivals.of([name])
    return Returned(name, *json.loads(arrivals[0].outcome)) if arrivals else None
