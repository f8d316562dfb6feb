"""Mail for postmaster, which every SMTP server must take. It is never read for commands."""

import email
import mailbox
from email.utils import parseaddr

from pbem.club import problems
from pbem.club.accounts.addresses import is_ours
from pbem.club.home import Home
from pbem.club.letters import sending
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.rates import Rate
from pbem.drawing import Prose, Verbatim
from pbem.errors import TryLater
from pbem.language.words import without_invisibles, without_keys
from pbem.settings import DAY, Settings

_MOST_BYTES = 32 * 1024


def is_postmaster(settings: Settings, address: str) -> bool:
    return address.lower() in ("postmaster", f"postmaster@{settings.domain.lower()}")


def take(home: Home, raw: bytes) -> None:
    """For `contact`. Without one it is kept in the home, for `doctor` to point to."""
    club, raw = home.club(), raw[:_MOST_BYTES].replace(b"\r\n", b"\n")
    sender = parseaddr(str(email.message_from_bytes(raw).get("from", ""))[:300])[1]
    with club.store.writing():
        if Rate.POSTMASTER_MAILS.full_until(club):
            raise TryLater("Too much mail for postmaster (limits.postmaster_mails_per_hour)")
        Rate.POSTMASTER_MAILS.tally(club)
        # If it is from us, contact leads back here.
        if club.settings.contact and not is_ours(club.settings, sender):
            sending.to_address(club, club.settings.contact, _letter(raw))
            return
        folder = home.path / "postmaster"
        mailbox.Maildir(folder).add(raw)
        text = f"mail for postmaster is waiting in the Maildir {folder}"
        problems.report(club, problems.POSTMASTER, text, 7 * DAY)


def _letter(raw: bytes) -> Letter:
    return server_letter(
        "mail for postmaster",
        Prose(f"This came for postmaster. Here is its source, up to {_MOST_BYTES // 1024} KB."),
        Verbatim(without_keys(without_invisibles(raw.decode("utf-8", "replace")))),
    )
