"""What mail servers' refusals mean, by their RFC 3463 codes and their words."""

import re
from enum import Enum
from typing import NamedTuple


class Cause(Enum):
    """Each value is how the record of a bounce words it."""

    OUR_ACCOUNT = "our account, quota or reputation"  # or our sender or login
    FULL_MAILBOX = "the mailbox is full"
    GREYLISTING = "greylisting"
    TOO_LARGE = "the mail is too large"
    POLICY = "a server's policy"  # it does not say whether of us or of this mail
    NO_SUCH_RECIPIENT = "no such recipient"
    UNKNOWN = "no known cause"


class Known(NamedTuple):
    cause: Cause
    pattern: str  # in lower case, with no addresses and single spaces
    stops_all_mail: bool = False  # no other mail would fare better
    only_in_bounces: bool = False


def _code(pattern: str) -> str:
    return rf"(?<![\d.])(?:{pattern})(?!\.?\d)"


_OURS, _FULL, _DEAD = Cause.OUR_ACCOUNT, Cause.FULL_MAILBOX, Cause.NO_SUCH_RECIPIENT
_WHOSE = "((e-?mail|user|mailbox|account|address|domain) ){1,2}"
_IS_GONE = "(disabled|inactive|unknown|not found|no longer valid|does ?no?'?t exist)"

# The first that fits wins, since servers put 5.1.1 on all sorts of things.
KNOWN = [
    # Gmail
    Known(_OURS, "reached a limit for sending|sending (quota|limit)", stops_all_mail=True),
    # Outlook.com. A full mailbox at submission is our own.
    Known(_OURS, "submissionquotaexceeded|sendasdenied", stops_all_mail=True),
    Known(_OURS, r"mailbox full; storedrv\.submission", stops_all_mail=True),
    Known(_OURS, r"outboundspam|storedrv\.submission"),
    # GMX, after "mailbox unavailable"
    Known(_OURS, "mail send limit exceeded", stops_all_mail=True),
    Known(_OURS, "failure sending mail"),
    # Yahoo
    Known(_OURS, "request failed; mailbox unavailable"),
    # Any server
    Known(_OURS, _code(r"[45]\.1\.(7|8|90)|[45]\.4\.5|5\.2\.25\d|5\.7\.60")),
    Known(_OURS, "sender (address |verify )?(rejected|refused|denied|failed|not)"),
    Known(_OURS, rf"(your|sender'?s?|sending|from|authenticated) {_WHOSE}(is |was )?{_IS_GONE}"),
    Known(_OURS, "(client host|helo command) rejected"),
    Known(_OURS, "relay(ing)? (access )?(denied|not)|(unable|permitted) to relay"),
    Known(_OURS, "authentication (is )?required|smtp authentication|not verified"),
    Known(_OURS, "too many|sending rate|(frequency|rate) limit|daily (message )?(quota|limit)"),
    Known(_OURS, r"spamhaus|b(lack|lock) ?list|reputation|banned|\bdmarc\b"),
    Known(_FULL, _code(r"[45]\.2\.2")),
    Known(_FULL, "(mail ?box|folder|inbox) (is )?full|over ?quota|quota exceed|out of storage"),
    Known(_FULL, r"exceed\w* (\w+ ){0,3}(quota|storage)|mailbox (size limit|exceed)"),
    Known(Cause.GREYLISTING, "gr[ae]y-?list"),
    Known(Cause.TOO_LARGE, _code(r"5\.3\.4|5\.2\.3")),
    Known(Cause.TOO_LARGE, "too (large|big)|too much (mail )?data|size (exceeds|limit)"),
    Known(Cause.POLICY, _code(r"5\.7\.\d{1,3}")),
    Known(Cause.POLICY, "for policy|policy (reason|violation)|security polic|as spam|not allowed"),
    Known(Cause.UNKNOWN, "(disabled|inactive) temporarily|temporarily (disabled|inactive)"),
    Known(_DEAD, _code(r"5\.1\.(1|2|3|6|10)")),
    Known(_DEAD, "(unknown|invalid|no such) (user|recipient|mailbox|address(?! error)|account)"),
    Known(_DEAD, "(user|recipient|mailbox|host) (is )?(unknown|not found)"),
    Known(_DEAD, "domain (name )?not found|no mailbox"),
    Known(_DEAD, r"(user|mailbox|account|address)\b.{0,40}does ?no?'?t exist"),
    Known(_DEAD, r"(user|mailbox|account|address)\b.{0,40}(not listed in|is disabled)"),
    # Outlook.com. A bracket after its words holds only a serial number.
    Known(_DEAD, r"5\.4\.1 recipient address rejected"),
    Known(_DEAD, r"mailbox unavailable(\W|\([^ ()]+\)|\[\S*\.[^\]]*\])*$", only_in_bounces=True),
    # Gmail
    Known(_DEAD, r"(account|mailbox)\b.{0,40}is inactive"),
    # Yahoo
    Known(_DEAD, r"doesn't have an? \S+ account"),
    Known(_DEAD, "is no longer valid", only_in_bounces=True),
]
_NOT_KNOWN = Known(Cause.UNKNOWN, "")
_ADDRESS = re.compile(r"(?<!\S)\S*@\S+")
_REPEATED_CODE = re.compile(r"(?<=[a-z,.] )([45]\d\d[ -])?([45]\.\d+\.\d+) ")


def look_up(words: str, in_bounce: bool = False) -> Known:
    text = " ".join(_ADDRESS.sub("", words).lower().split())
    # Each line of a long reply begins with its codes, even in mid-sentence.
    spellings = text, _REPEATED_CODE.sub("", text)
    for known in KNOWN:
        is_meant = in_bounce or not known.only_in_bounces
        if is_meant and any(re.search(known.pattern, spelling) for spelling in spellings):
            return known
    return _NOT_KNOWN


def quotable(words: str) -> str:
    """Short, on one line and with no address, so that it is fit for the log."""
    printable = re.sub(r"[^!-~]+", " ", words[:1000])
    return _ADDRESS.sub("ADDRESS", printable).strip()[:300]
