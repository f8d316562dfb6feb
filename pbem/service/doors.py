"""Keeps the clocks from running while the door that mail comes by is shut."""

from pbem.club import problems
from pbem.club.clocks import fair_time
from pbem.club.home import Home
from pbem.store.service_lock import is_served

_TOPIC = "server down"


def note_server(home: Home, listens_for_mail: bool) -> None:
    """As `pbem serve` starts."""
    with home.store.writing():
        fair_time.note_door(home.club(), listens_for_mail)
        problems.clear(home.club(), _TOPIC)


def note_mail_came(home: Home) -> None:
    """By a pipe or from a mailbox. With no server running, that is now the door."""
    if fair_time.keeper(home.club()).needs_server and not is_served(home.path):
        note_server(home, listens_for_mail=False)


def stop_clocks_if_shut(home: Home) -> None:
    """Before a tick from outside the server."""
    if fair_time.keeper(home.club()).needs_server and not is_served(home.path):
        with home.store.writing():
            home.store.clocks.note_fault()
        text = "mail comes by `pbem serve`, which is not running, so all clocks stand"
        problems.report(home.club(), _TOPIC, text)
