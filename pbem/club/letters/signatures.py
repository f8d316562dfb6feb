"""Learns an address's signature: the lines that end each of its mails."""

from collections.abc import Sequence
from itertools import takewhile

from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.letters.suppression import mailbox_key

_MOST_LINES = 30
_EARLIER_MAILS = 2  # anyone may say "Good luck" twice


def ending(club: Club, lines: Sequence[str]) -> list[str]:
    """Digests of the last lines that are not blank, the very last first."""
    last = [line for line in lines if line.strip()][: -_MOST_LINES - 1 : -1]
    return [keyed_digest(club.store, "line", *line.split(), letters=8) for line in last]


def learn(club: Club, address: str, digests: Sequence[str]) -> None:
    key = mailbox_key(club, address)
    before = club.store.fingerprints.endings(key)
    after = [list(digests), *before][: _EARLIER_MAILS + 1] if digests else []
    if after != before:
        club.store.fingerprints.save_endings(key, after)


def start_of_signature(club: Club, address: str, lines: Sequence[str]) -> int:
    """The index of its first line, or past the last line if there is none."""
    count = _count_alike(club, address, lines, _EARLIER_MAILS)
    written = [index for index, line in enumerate(lines) if line.strip()]
    return written[-count] if count else len(lines)


def is_new(club: Club, address: str, lines: Sequence[str]) -> bool:
    """Whether some of these lines are taken for a signature for the first time."""
    now, before = (_count_alike(club, address, lines, _EARLIER_MAILS + more) for more in (0, 1))
    return now > before


def _count_alike(club: Club, address: str, lines: Sequence[str], mails: int) -> int:
    """Of the last lines, how many also ended that many of the address's latest mails."""
    earlier = club.store.fingerprints.endings(mailbox_key(club, address))[:mails] if lines else []
    if len(earlier) < mails:
        return 0
    alike = (len(set(digests)) == 1 for digests in zip(*earlier, ending(club, lines), strict=False))
    return sum(takewhile(bool, alike))
