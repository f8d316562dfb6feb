"""`pbem login`"""

import os
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

import click

from pbem.cli.flags import Flags
from pbem.cli.output import print_reply
from pbem.cli.saved_login import SavedLogin, checked, read_login, save_login
from pbem.club.home import home_path
from pbem.dispatch.reply import say
from pbem.drawing import Prose
from pbem.errors import HomeError, Refusal


@click.command()
@click.option("--server", metavar="URL", help="Log in there, and not at the local home.")
@click.option("--home", metavar="DIR", help="The server's folder.")
@click.argument("userid", type=str.lower)
@click.pass_obj
def login(flags: Flags, /, server: str | None, home: str | None, userid: str) -> None:
    """Keep a key, so that commands need no userid or password. Reads PBEM_PASSWORD, or asks."""
    if server := server or flags.server:
        if "@" in urlsplit(server).netloc:
            raise click.UsageError("Leave the userid and password out of the URL.")
        new = SavedLogin(userid, server.rstrip("/"), None)
    else:
        new = SavedLogin(userid, None, str(home_path(home or flags.home).resolve()))
    earlier, name = read_login(), f"shell-{secrets.token_hex(3)}"
    password = os.environ.get("PBEM_PASSWORD")
    password = password or click.prompt("Password", hide_input=True, err=True)
    made = checked(new.run("key", "new", userid, password, name))
    save_login(new._replace(key_name=name, key=made["data"]["key"]))
    if earlier:
        with suppress(Refusal, HomeError):  # its server may be gone
            earlier.revoke()
    print_reply(say("", Prose(f"You are logged in as {userid}. To play, run: pbem next")), flags)
