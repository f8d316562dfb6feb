"""`pbem classroom`"""

import asyncio
import socket
import threading
import webbrowser
from functools import partial
from ipaddress import ip_address

import click

from pbem.cli.flags import with_home_path
from pbem.cli.serve import listening_address
from pbem.club.actors import OPERATOR
from pbem.club.groups import classroom as room
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.errors import HomeError
from pbem.language.kinds import KINDS, read_userid
from pbem.service import server
from pbem.service.logs import log_to_stderr
from pbem.settings import Listen

_LOOPBACK = "127.0.0.1"


def _userid(typed: str) -> str:
    if userid := read_userid(typed.lower()):
        return userid
    raise click.BadParameter(KINDS["USERID"].rule)


def network_address() -> str:
    """The one from which this machine would reach its network. Connecting UDP sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("10.255.255.254", 9))
        except OSError:
            return _LOOPBACK
        return str(probe.getsockname()[0])


@click.command()
@click.option("--http", metavar="HOST:PORT", callback=listening_address, default="0.0.0.0:8080")
@click.option("--address", metavar="HOST", help="For the slips, if the one found is wrong.")
@click.option("--teacher", type=_userid, default="teacher", metavar="USERID", help="[teacher]")
@click.option("--no-browser", is_flag=True, help="Only print the teacher's link.")
@with_home_path
def classroom(
    path: str | None, http: str, address: str | None, teacher: str, no_browser: bool
) -> None:
    """Start the site for a class on this network, with no mail, and open it as the teacher."""
    log_to_stderr()
    with Home(path) as home:
        if home.settings.relay.host or home.settings.imap.host:
            raise HomeError(
                f"{home.path} is set up for mail. Use pbem serve there, or give another --home."
            )
        listen = Listen(smtp="off", http=http, trusted_proxies=(), private_only=True)
        home.settings = home.settings._replace(signup="closed", listen=listen)
        TABLE.load_all()  # a waiting job may name the task of any command
        asyncio.run(server.serve(home, partial(_open, home, address, teacher, no_browser)))


def _open(
    home: Home, address: str | None, teacher: str, no_browser: bool, host: str, port: int
) -> None:
    is_everywhere = ip_address(host).is_unspecified
    address = address or (network_address() if is_everywhere else host)
    home.settings = home.settings._replace(public_url=_url(address, port))
    with home.store.writing():
        code = room.teachers_code(home.club(OPERATOR), teacher)
    link = f"{_url(_LOOPBACK if is_everywhere else host, port)}/classroom?code={code}"
    click.echo(f"The children open {home.settings.public_url}")
    if address == _LOOPBACK:
        click.echo("No other machine can reach that. Join the class's network, and start again.")
    click.echo(f"Your link, which works once and on this machine: {link}")
    click.echo("Leave this window open. Ctrl-C stops the site, and nothing is lost.")
    if not no_browser:  # a browser may not return until it is closed
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
