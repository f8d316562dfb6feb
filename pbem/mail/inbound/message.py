"""Raw bytes to the few facts about a mail that matter."""

import re
from collections.abc import Sequence
from email.message import Message
from email.utils import mktime_tz, parseaddr, parsedate_tz
from typing import NamedTuple

from pbem.club.reply_tokens import TOKEN_PATTERN
from pbem.errors import Code, Refusal
from pbem.language.kinds import read_address
from pbem.language.words import without_keys
from pbem.mail.inbound import parts
from pbem.mail.inbound.authentication import Verdict, reported_verdict
from pbem.mail.inbound.automatic import Author, author
from pbem.mail.inbound.body import body_text, unreadable_format
from pbem.mail.inbound.subjects import Subject, read_subject
from pbem.mail.outbound.token_addresses import split_unsubscribe
from pbem.settings import Settings

LONGEST_SUBJECT = 16_000
_RECIPIENT_HEADERS = ("delivered-to", "x-original-to", "to", "cc")
_MOST_TOKENS = 4


class Envelope(NamedTuple):
    sender: str | None = None  # None if it is not known; empty or <> for the null sender
    recipients: Sequence[str] = ()
    place: str | None = None  # in a mailbox; it stands in for a missing Message-ID
    is_spam: bool = False  # so a provider thinks


class Incoming(NamedTuple):
    sender: str | None
    name: str  # on the From line
    author: Author
    verdict: Verdict
    is_signed: bool  # with DKIM, well or badly
    message_id: str | None
    sent_at: int | None
    raw_subject: str
    subject: Subject
    tokens: list[str]
    body: str
    unreadable: str | None  # the format that hides its body
    problem: Refusal | None  # a limit that it breaks

    def __repr__(self) -> str:
        return "<Incoming>"  # it holds passwords


def read_mail(raw: bytes, envelope: Envelope, settings: Settings) -> Incoming:
    try:
        top = parts.parse(raw, settings.limits)
        if len(subject := top.get("subject", "")) > LONGEST_SUBJECT:
            raise Refusal(Code.LIMIT, f"A Subject may have at most {LONGEST_SUBJECT:,} characters.")
        subject, problem = without_keys(parts.decoded_header(subject)), None
        body = without_keys(body_text(top))
    except Refusal as error:
        top, subject, body, problem = parts.read_headers(raw), "", "", error
    subject, in_subject = split_unsubscribe(subject)
    sender = _sender(top.get("from") or envelope.sender or "")
    # Earlier references are to earlier positions, so only the mail answered counts.
    parent = top.get("in-reply-to", "") or top.get("references", "").rpartition("<")[2]
    return Incoming(
        sender=sender,
        name=_name(top.get("from", "")),
        author=author(top, sender, envelope.sender, subject, body),
        verdict=reported_verdict(top, sender, settings),
        is_signed="dkim-signature" in top,
        message_id=top.get("message-id", "") or None,
        sent_at=_date(top.get("date", "")),
        raw_subject=subject,
        subject=read_subject(subject, in_thread=bool(parent)),
        tokens=in_subject or _tokens(top, envelope, parent, settings),
        body=body,
        unreadable=unreadable_format(top, body),
        problem=problem,
    )


def _sender(header: str) -> str | None:
    header = header[-1000:]
    # Display names break the strict parser with unquoted commas and brackets.
    if bracketed := re.search(r"<([^<>]*)>[^<>]*$", header):
        return read_address(bracketed[1].strip())
    return read_address(header) or read_address(parseaddr(header[:300])[1])


def _name(header: str) -> str:
    before = header[:300].rpartition("<")[0]
    if not before and "(" in header:  # the older form: an address, and then the name in brackets
        before = parseaddr(header[:300])[0]
    return parts.decoded_header(before).strip(' "')


def _date(header: str) -> int | None:
    try:
        parts = parsedate_tz(header[:100])
        return mktime_tz(parts) if parts else None
    except (ValueError, OverflowError, IndexError):
        return None


def _tokens(top: Message, envelope: Envelope, parent: str, settings: Settings) -> list[str]:
    named = [value for name in _RECIPIENT_HEADERS for value in top.get_all(name, ())]
    local = re.escape(settings.address.partition("@")[0].lower())
    recipients = " ".join([*envelope.recipients, *named]).lower()
    found = re.findall(rf"{local}\+([0-9a-z-]{{1,80}})@", recipients)
    in_id = rf"(?:^|<)({TOKEN_PATTERN})\.[a-z2-7]{{16}}@"
    found += re.findall(in_id, parent.lower())
    # A relay may have replaced our Message-ID, so it also ended that mail's own References.
    found = (
        found or re.findall(in_id, " ".join(top.get("references", "").lower().split()[-2:]))[-1:]
    )
    return list(dict.fromkeys(found))[:_MOST_TOKENS]
