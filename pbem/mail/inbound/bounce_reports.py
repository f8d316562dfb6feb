"""Reads from a bounce which recipients failed for good, and why."""

import email
import logging
import re
from email.message import Message
from email.utils import parseaddr
from typing import NamedTuple

from pbem.mail.inbound.automatic import is_daemon
from pbem.mail.transport.refusals import Cause, look_up, quotable

# What went wrong, and the returned headers, come first.
MOST_BYTES = 64 * 1024
_LONGEST_LINE = 500
_RETURNED_MAIL = re.compile(r"(?im)^[> ]*(?:received|return-path|dkim-signature|x-pbem-id):")
_SMTP_ANSWER = re.compile(r"(?<![\w.])5[0-9][0-9][ -].*")
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]*\w")
_DELAY = re.compile(r"(?i)delay|deferred|warning|will (?:be )?(?:retr|continue|keep)|not yet")
_FAILURE_SUBJECT = re.compile(r"(?i)undeliver|returned mail|fail|error")

log = logging.getLogger("pbem")
logging.getLogger("flufl.bounce").disabled = True  # it logs addresses


class Bounce(NamedTuple):
    address: str  # empty if it is about the whole mail
    cause: Cause
    words: str  # the server's, with no address in them


def read_bounces(raw: bytes) -> list[Bounce]:
    """There are none in a warning of delay, an auto-reply, or a mail that cannot be read."""
    lines = [line[:_LONGEST_LINE] for line in raw[:MOST_BYTES].splitlines()]
    try:
        return _read(email.message_from_bytes(b"\n".join(lines)))
    except Exception as error:  # the library reads hundreds of formats, and trusts them all
        log.warning("a bounce could not be read: %s", type(error).__name__)
        return []


def _read(report: Message) -> list[Bounce]:
    from flufl.bounce import all_failures

    prose = _explanation(report)
    if statuses := [part for part in report.walk() if part["action"] and part["final-recipient"]]:
        failed = [part for part in statuses if str(part["action"]).lower().startswith("fail")]
        return [_from_status(part, prose if len(statuses) == 1 else "") for part in failed]
    answer = _SMTP_ANSWER.search(prose)
    words = quotable(answer[0]) if answer else ""
    _, permanent = all_failures(report)
    addresses = [a if isinstance(a, str) else a.decode("ascii", "replace") for a in permanent]
    cause, is_daemons = _cause_in_prose(prose), is_daemon(parseaddr(str(report["from"])[:300])[1])
    if not addresses and look_up(prose).stops_all_mail:
        addresses = [""]  # Gmail's notice names nobody
    # A form that the library does not know. A person's auto-reply could hold the same words.
    is_failure = cause != Cause.UNKNOWN and not _DELAY.search(prose)
    if not addresses and is_failure and (answer or is_daemons):
        addresses = _ADDRESS.findall(prose)
    subject = str(report["subject"])
    has_failed = _FAILURE_SUBJECT.search(subject) and not _DELAY.search(f"{subject} {prose}")
    if not addresses and is_daemons and has_failed:  # so the turn is written again, at least
        return [Bounce("", Cause.UNKNOWN if cause == Cause.NO_SUCH_RECIPIENT else cause, words)]
    return [Bounce(address, cause, words) for address in sorted(set(addresses))]


def _cause_in_prose(prose: str) -> Cause:
    cause = look_up(prose, in_bounce=True).cause
    if cause == Cause.UNKNOWN and (answer := _SMTP_ANSWER.search(prose)):
        paragraph = re.split(r"\n\s*\n", prose[answer.start() :], maxsplit=1)[0]
        return look_up(paragraph, in_bounce=True).cause  # some answers are known by how they end
    return cause


def _from_status(fields: Message, prose: str) -> Bounce:
    """One recipient's part of an RFC 3464 report."""
    recipient = str(fields["final-recipient"]).rpartition(";")[2].strip("<> \n\t")
    status = str(fields.get("status", ""))
    diagnosis = re.sub(r"=\n\s*", "", str(fields.get("diagnostic-code", "")))
    words = f"{status} {diagnosis}"
    cause = look_up(words, in_bounce=True).cause
    if cause == Cause.UNKNOWN and not diagnosis:
        cause = _cause_in_prose(prose)
    # With 4.x.x it only ran out of time, unless the DNS has said that there is no such domain.
    if cause == Cause.NO_SUCH_RECIPIENT and status.startswith("4") and "NXDOMAIN" not in diagnosis:
        cause = Cause.UNKNOWN
    return Bounce(recipient, cause, quotable(words))


def _explanation(report: Message) -> str:
    """The text for people, without our own mail, whose comment could say anything."""
    part = next((p for p in report.walk() if p.get_content_maintype() == "text"), report)
    data = part.get_payload(decode=True)
    text = data.decode("ascii", "replace") if isinstance(data, bytes) else ""
    return _RETURNED_MAIL.split(text, maxsplit=1)[0]
