"""What the tests of a mailbox share."""

from functools import partial

from pbem.mail.inbound.handling import handle
from pbem.mail.transport import imap

A7, A8 = "trilbert move 101 alice secret1 a7", "trilbert move 101 bob secret2 a8"


def read(club, take=None):
    imap.Reader(club.home, take or partial(handle, club.home), lambda: False).read_once()
