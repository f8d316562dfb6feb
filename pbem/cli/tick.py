"""`pbem tick`"""

from functools import partial

import click

from pbem.cli.flags import with_home_path
from pbem.club.home import Home
from pbem.mail.inbound.handling import handle
from pbem.service import doors
from pbem.service.finishing import finish_up_mail
from pbem.service.tick import tick as do_what_is_due


@click.command()
@with_home_path
def tick(path: str | None) -> None:
    """Do once whatever is due. It prints only problems, so it suits cron."""
    with Home(path) as home:
        if home.settings.imap.host:
            _read_mailbox(home)
        do_what_is_due(home)
        finish_up_mail(home)


def _read_mailbox(home: Home) -> None:
    """Before the clocks, since a move may be waiting there."""
    from pbem.mail.transport import imap  # imap-tools is heavy

    try:
        imap.Reader(home, partial(handle, home), lambda: False).read_once()
    except Exception as error:  # whatever it is, no mail comes in, so no clock may run
        imap.note_fault(home, error)
    else:
        doors.note_mail_came(home)
