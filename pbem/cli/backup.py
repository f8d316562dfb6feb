"""`pbem backup`"""

from pathlib import Path

import click

from pbem.cli.flags import with_home_path
from pbem.club.home import DATABASE, home_path
from pbem.service.backups import back_up


@click.command()
@click.argument("target", required=False, type=click.Path(path_type=Path), metavar="[FILE|FOLDER]")
@click.option("--keep", type=click.IntRange(1), metavar="N", help="In a folder, the newest N stay.")
@with_home_path
def backup(path: str | None, target: Path | None, keep: int | None) -> None:
    """Copy the database, even while the server runs. By default it goes to backups/ in the home."""
    click.echo(back_up(home_path(path) / DATABASE, target, keep))
