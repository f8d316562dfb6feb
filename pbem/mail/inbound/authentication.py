"""Whether a mail really comes from its From address's domain."""

import logging
from contextlib import suppress
from email.message import Message
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING

from pbem.mail.inbound.authentication_results import Result, is_within, topmost_report
from pbem.settings import Settings

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_MOST_SIGNATURES = 3
_DNS_SECONDS = 3
# The property that names the domain for which each method has passed.
_DOMAINS = {"dmarc": ("from",), "dkim": ("d", "i"), "spf": ("mailfrom",)}


class Verdict(Enum):
    UNKNOWN = auto()
    PASSED = auto()
    FORGED = auto()  # it has failed DMARC


def reported_verdict(top: Message, sender: str | None, settings: Settings) -> Verdict:
    report = topmost_report(top) if settings.authentication_servers else None
    if not report or not sender or not is_believed(report.server, settings):
        return Verdict.UNKNOWN
    if any((found.method, found.outcome) == ("dmarc", "fail") for found in report.results):
        return Verdict.FORGED
    has_passed = any(_is_aligned_pass(found, sender) for found in report.results)
    return Verdict.PASSED if has_passed and _has_one_author(top) else Verdict.UNKNOWN


def is_believed(server: str, settings: Settings) -> bool:
    return any(is_within(server, name) for name in settings.authentication_servers)


def _is_aligned_pass(result: Result, sender: str) -> bool:
    names = _DOMAINS.get(result.method, ()) if result.outcome == "pass" else ()
    return any(_speaks_for(sender, result.properties.get(name) or "") for name in names)


def _speaks_for(sender: str, signer: str) -> bool:
    """The sender's own domain does, and a parent of it that is no public suffix, such as co.uk."""
    own, other = (text.lower().rpartition("@")[2] for text in (sender, signer))
    if own == other:
        return True
    if not is_within(own, other):
        return False
    organisation = _public_suffixes().privatesuffix(own)
    return organisation is not None and is_within(other, organisation)


@cache
def _public_suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # slow to load

    return PublicSuffixList()


def _has_one_author(top: Message) -> bool:
    """Otherwise the checker and we might each read another."""
    authors = top.get_all("from", [])
    return len(authors) == 1 and authors[0].count("<") <= 1


def has_valid_signature(raw: bytes, top: Message, sender: str) -> bool:
    """An aligned DKIM signature over the Subject and the whole body. It waits for the DNS."""
    import dkim  # slow to import

    for index, header in enumerate(top.get_all("dkim-signature", [])[:_MOST_SIGNATURES]):
        with suppress(dkim.DKIMException, dkim.util.InvalidTagValueList, ValueError, IndexError):
            tags = dkim.util.parse_tag_value(header.encode())
            covers_all = b"l" not in tags and b"subject" in tags.get(b"h", b"").lower()
            if covers_all and _speaks_for(sender, tags.get(b"d", b"").decode()):
                mail = dkim.DKIM(raw, logger=logging.getLogger("dkim"), timeout=_DNS_SECONDS)
                if mail.verify(index, dkim.get_txt):
                    return _has_one_author(top)
    return False
