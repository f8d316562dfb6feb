"""`pbem doctor`"""

import json
import sys

import click

from pbem.cli.flags import with_home_path
from pbem.club.home import home_path
from pbem.drawing import table
from pbem.service.doctor import check_up


@click.command()
@click.option("--send", is_flag=True, help="Also mail the server itself, and read that mail back.")
@click.option(
    "--wait", type=click.IntRange(1), default=60, metavar="SECONDS", help="For that mail. [60]"
)
@with_home_path
def doctor(path: str | None, send: bool, wait: int) -> None:
    """Check the settings, database, relay, mailbox and backlog. Only --send sends mail."""
    findings = list(check_up(home_path(path), wait if send else None))
    if click.get_current_context().obj.json:
        click.echo(json.dumps([finding._asdict() for finding in findings]))
    else:
        rows = [
            ("FIX", topic, f"{text.rstrip('.')}. {fix}") if fix else ("ok", topic, text)
            for topic, text, fix in findings
        ]
        click.echo(table(rows, 0).text)
    sys.exit(any(finding.fix for finding in findings))
