"""Receives a mail, and says what its door has to do next."""

from typing import NamedTuple

from pbem.club.home import Home
from pbem.dispatch.reply import involve_robots
from pbem.mail.inbound.mailed_passwords import holds_password
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive


class Handled(NamedTuple):
    for_robots: bool  # one may have something to do
    has_password: bool  # looked for only if the mail lies in a mailbox


def handle(home: Home, raw: bytes, envelope: Envelope, only_if_quick: bool = False) -> Handled:
    replies = receive(home, raw, envelope, only_if_quick)
    has_password = envelope.place is not None and holds_password(home, raw)
    return Handled(involve_robots(replies), has_password)
