"""The IMAP requests that find and fetch mail, with what providers answer to them."""

import imaplib
import re
import time
from collections.abc import Sequence
from datetime import datetime
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from typing import NamedTuple

from imap_tools.mailbox import BaseMailBox

_UIDS_PER_REQUEST = 200
_FROM_BYTES = 400


class Fetched(NamedTuple):
    arrived_at: int
    raw: bytes
    is_seen: bool


class Unfetchable(Exception):
    """The server lists this mail, but will not give it."""


def has_announced_mail(box: BaseMailBox) -> bool:
    """Since this was last asked."""
    return bool(box.client.response("EXISTS")[1] != [None])


def new_uids(box: BaseMailBox, first: int) -> list[int]:
    """A mail that comes during a search is announced at its end, and not again in IDLE."""
    has_announced_mail(box)
    uids = uids_from(box, first)
    return uids_from(box, first) if has_announced_mail(box) else uids


def uids_from(box: BaseMailBox, first: int) -> list[int]:
    status, [found, *_] = box.client.uid("SEARCH", "UID", f"{first}:*")
    if status == "OK":
        # n:* always holds the last mail, even if that is below n.
        return sorted(uid for uid in map(int, (found or b"").split()) if uid >= first)
    if box.folder.status(options=["MESSAGES"])["MESSAGES"]:
        raise imaplib.IMAP4.error("the search for new mail was refused")
    return []  # Proton Bridge refuses to search an empty folder


def senders(box: BaseMailBox, uids: Sequence[int]) -> dict[int, str]:
    """By their From lines. It is empty for a mail whose From the server does not give."""
    found = dict.fromkeys(uids, "")
    for start in range(0, len(uids), _UIDS_PER_REQUEST):
        named = ",".join(map(str, uids[start : start + _UIDS_PER_REQUEST]))
        wanted = f"(UID BODY.PEEK[HEADER.FIELDS (FROM)]<0.{_FROM_BYTES}>)"
        parts = box.client.uid("FETCH", named, wanted)[1]
        for part, after in zip(parts, [*parts[1:], b""], strict=True):
            if isinstance(part, tuple):
                uid = re.search(rb"UID (\d+)", part[0] + _facts(after))
                author = str(BytesHeaderParser().parsebytes(part[1]).get("from", ""))
                if uid and int(uid[1]) in found:
                    found[int(uid[1])] = parseaddr(author)[1].lower()
    return found


def fetch(box: BaseMailBox, uid: int, most_bytes: int) -> Fetched | None:
    """None if it has been deleted."""
    wanted = f"(INTERNALDATE FLAGS BODY.PEEK[]<0.{most_bytes}>)"
    status, parts = box.client.uid("FETCH", str(uid), wanted)
    raw = next((part[1] for part in parts if isinstance(part, tuple)), b"")
    if status != "OK" or not raw:
        if uid in uids_from(box, uid):
            raise Unfetchable
        return None
    facts = b" ".join(map(_facts, parts))
    date, is_seen = re.search(rb'INTERNALDATE " ?([^"]+)"', facts), b"\\seen" in facts.lower()
    if not date:
        return Fetched(int(time.time()), raw, is_seen)
    arrival = datetime.strptime(date[1].decode(), "%d-%b-%Y %H:%M:%S %z")
    return Fetched(int(arrival.timestamp()), raw, is_seen)


def _facts(part: tuple[bytes, bytes] | bytes | None) -> bytes:
    """What imaplib gives of an answer, without the text of the mail."""
    return part[0] if isinstance(part, tuple) else part or b""
