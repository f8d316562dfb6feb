"""`pbem restore`"""

from pathlib import Path

import click

from pbem.cli.flags import with_home_path
from pbem.club.home import home_path
from pbem.service import restoring

_CARRIED_OVER = "Only games have gone back. Accounts, passwords and suspensions are as they were."
_NOT_CARRIED_OVER = (
    "There is no readable later database of this club, so accounts have gone back too. Every"
    " player is told. Repeat any suspension, ban, removal or import made since the backup."
)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_home_path
def restore(path: str | None, file: Path) -> None:
    """Put a backup in the database's place, once all its boards replay. Stop the server first."""
    restored = restoring.restore(home_path(path), file)
    click.echo(
        f"Restored. Live boards: {restored.live_boards}. Their clocks start again, and the next"
        " pbem serve or pbem tick mails each to its players."
    )
    click.echo(_CARRIED_OVER if restored.has_carried_over else _NOT_CARRIED_OVER)
    if restored.replaced:
        click.echo(f"The database that it replaced is kept for 30 days as {restored.replaced}")
    if not (home_path(path) / "pbem.toml").exists():
        click.echo("This home has no pbem.toml. Copy it from the old one, then run: pbem doctor")
