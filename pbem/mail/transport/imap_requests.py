"""The IMAP requests that find and fetch mail, with what providers answer to them."""

import imaplib
import re
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from itertools import pairwise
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
        for facts, head in _texts(box.client.uid("FETCH", named, wanted)[1]):
            uid = re.search(rb"UID (\d+)", facts)
            author = str(BytesHeaderParser().parsebytes(head).get("from", ""))
            if uid and int(uid[1]) in found:
                found[int(uid[1])] = parseaddr(author)[1].lower()
    return found


def fetch(box: BaseMailBox, uid: int, most_bytes: int) -> Fetched | None:
    """None if it has been deleted."""
    wanted = f"(INTERNALDATE FLAGS BODY.PEEK[]<0.{most_bytes}>)"
    status, parts = box.client.uid("FETCH", str(uid), wanted)
    facts, raw = next(_texts(parts), (b"", b""))
    if status != "OK" or not raw:
        if uid in uids_from(box, uid):
            raise Unfetchable
        return None
    date, is_seen = re.search(rb'INTERNALDATE " ?([^"]+)"', facts), b"\\seen" in facts.lower()
    if not date:
        return Fetched(int(time.time()), raw, is_seen)
    arrival = datetime.strptime(date[1].decode(), "%d-%b-%Y %H:%M:%S %z")
    return Fetched(int(arrival.timestamp()), raw, is_seen)


def _texts(parts: Sequence[tuple[bytes, bytes] | bytes | None]) -> Iterator[tuple[bytes, bytes]]:
    """Each mail's facts and text. Among them, servers also announce the flags of other mails."""
    for part, after in pairwise([*parts, None]):
        if isinstance(part, tuple):
            yield part[0] + (after if isinstance(after, bytes) else b""), part[1]
