"""Reads the Authentication-Results that the receiving server wrote, and none that a sender did."""

import re
from email.message import Message
from typing import NamedTuple

_LONGEST_HEADER = 4000
_MOST_HEADERS = 12
_MICROSOFT = "mx.microsoft.com"  # whose header may name no server
# These spread their report over several headers, of which SPF's is the last.
_REPORTS_IN_PARTS = ("messagingengine.com", "icloud.com")
_NAMELESS = re.compile(r"\s*(spf|dkim|dmarc)=", re.IGNORECASE)
# Microsoft's and Fastmail's additions to a result, which the grammar of RFC 8601 does not have.
_EXTRAS = re.compile(r"(?<=[^;\s])\s+(?:action|x-bits)=\w+")


class Result(NamedTuple):
    method: str
    outcome: str
    properties: dict[str, str]


class Report(NamedTuple):
    server: str
    results: list[Result]


def is_within(name: str, domain: str) -> bool:
    return name == domain or ("." in domain and name.endswith(f".{domain}"))


def topmost_report(top: Message) -> Report | None:
    """A sender can write any header below the receiving server's last."""
    headers = iter(top.get_all("authentication-results", [])[:_MOST_HEADERS])
    if not (report := _parse(str(next(headers, "")))):
        return None
    provider = next((name for name in _REPORTS_IN_PARTS if is_within(report.server, name)), None)
    while provider and not any(result.method == "spf" for result in report.results):
        part = _parse(str(next(headers, "")))
        if not part or not is_within(part.server, provider):
            return None
        report.results.extend(part.results)
    return report


def _parse(header: str) -> Report | None:
    if not header or len(header) > _LONGEST_HEADER:
        return None
    import authres  # not every home needs it

    text = _EXTRAS.sub("", " ".join(header.split())).rstrip("; ")
    if _NAMELESS.match(text):
        text = f"{_MICROSOFT}; {text}"
    try:
        parsed = authres.AuthenticationResultsHeader.parse_value(text)
    except (authres.AuthResError, RecursionError):
        return None
    results = [
        Result(found.method, found.result, {p.name: p.value for p in found.properties})
        for found in parsed.results
        if hasattr(found, "method")  # which `none` lacks
    ]
    return Report(parsed.authserv_id.lower(), results)
