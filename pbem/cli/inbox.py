"""`pbem inbox`"""

import email
import email.policy
import json
import re
from pathlib import Path

import click

from pbem.cli.flags import with_home_path
from pbem.club import access
from pbem.club.home import Home
from pbem.language.words import without_invisibles
from pbem.mail.transport.maildir import mail_files

_HEADERS = ("Date", "To", "Reply-To", "Subject")


def read_file(file: Path) -> dict[str, str]:
    mail = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
    body = mail.get_body(["plain"])
    written = dict(mail.raw_items())
    headers = {name.lower(): written.get(name, "").replace("\n", "") for name in _HEADERS}
    return headers | {"text": "" if body is None else body.get_content()}


def as_text(mail: dict[str, str]) -> str:
    headers = [f"{name}: {mail[name.lower()]}" for name in _HEADERS if mail[name.lower()]]
    return without_invisibles("\n".join(["=" * 78, *headers, "", mail["text"]]))


@click.command()
@click.argument("userid", required=False)
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the newest N.")
@with_home_path
def inbox(path: str | None, userid: str | None, last: int | None) -> None:
    """Print the built-in Maildir, oldest first: all of it, or one player's mail."""
    with Home(path) as home:
        mails = [read_file(file) for file in mail_files(home.maildir)]
        if userid:
            mails = _only_for(home, userid.lower(), mails)
        relayed = " Mail goes out through the relay." if home.settings.relay.host else ""
    as_json = click.get_current_context().obj.json
    for mail in mails[-(last or 0) :]:
        click.echo(json.dumps(mail) if as_json else as_text(mail))
    if not mails and not as_json:
        click.echo(f"There is no mail.{relayed}")


def _only_for(home: Home, userid: str, mails: list[dict[str, str]]) -> list[dict[str, str]]:
    player = access.find_player(home.club(), userid)
    addresses = {address.lower() for address, _ in home.store.players.addresses(player)}

    def is_theirs(mail: dict[str, str]) -> bool:
        # It tells apart those who share an address.
        token = re.search(r"\+b([0-9]+)-", mail["reply-to"])
        recipients = re.split(r",\s*", mail["to"].lower())
        return int(token[1]) == player.id if token else not addresses.isdisjoint(recipients)

    return list(filter(is_theirs, mails))
