"""`pbem init`"""

import json
import re
from pathlib import Path

import click

from pbem.cli.flags import with_home_path
from pbem.cli.providers import Provider, provider_of
from pbem.club.home import Home, home_path
from pbem.errors import HomeError

TEMPLATE = Path(__file__).with_name("settings.txt")
_Chosen = dict[str, dict[str, object]]  # by section and name
_SECURITY_OF_PORT = {25: "none", 143: "starttls", 465: "tls", 587: "starttls", 993: "tls"}


@click.command()
@click.option("--address", help="The address that players write to.")
@click.option("--relay", metavar="HOST[:PORT]", help="The SMTP server that sends our mail.")
@click.option("--imap", metavar="HOST[:PORT]", help="Read mail there, logging in as the address.")
@click.option("--contact", metavar="ADDRESS", help="Your own address, for word of problems.")
@with_home_path
def init(
    path: str | None, address: str | None, relay: str | None, imap: str | None, contact: str | None
) -> None:
    """Make the home, with a pbem.toml that explains every setting.

    For an address at a common provider, the hosts and limits are filled in.
    """
    file = home_path(path) / "pbem.toml"
    if file.exists():
        raise HomeError(f"{file} is there already. Edit it, or remove it first.")
    if imap and not address:
        raise click.UsageError("--imap needs --address.")
    provider = provider_of(address or "")
    if provider and not relay and not imap:
        relay, imap = provider.relay, provider.imap
    named = {"address": address, "contact": contact}
    chosen: _Chosen = {"": {name: value for name, value in named.items() if value}}
    for section, server in (("relay", relay), ("imap", imap)):
        if server:
            chosen[section] = _account(server, address if imap else None)
    advice = " Put the passwords in it." if imap else ""
    if address and provider and _host(imap) == _host(provider.imap):
        _suit(provider, address, chosen)
        advice = f" It is set up for {provider.name}. {provider.login}"
    with Home(path):
        file.touch(0o600)
    file.write_text(_filled(TEMPLATE.read_text("ascii"), chosen), "utf-8")
    try:
        Home(path).__exit__()
    except HomeError:
        file.unlink()
        raise
    click.echo(f"Wrote {file}.{advice} Then run: pbem doctor")


def _host(server: str | None) -> str:
    return (server or "").partition(":")[0].lower()


def _suit(provider: Provider, address: str, chosen: _Chosen) -> None:
    chosen[""]["plus_addresses"] = provider.plus_addresses
    chosen[""]["authentication_servers"] = [provider.authentication_server]
    if provider.imap_user_is_name:
        chosen["imap"]["user"] = address.partition("@")[0]
    if chosen.get("relay", {}).get("host") == _host(provider.relay):
        chosen["limits"] = {"sent_per_day": provider.sent_per_day}
    for account in (chosen[name] for name in ("relay", "imap") if name in chosen):
        if provider.needs_oauth:
            account["token_command"] = account.pop("password")


def _account(server: str, user: str | None) -> dict[str, object]:
    host, _, port = server.partition(":")
    values: dict[str, object] = {"host": host, **({"user": user, "password": ""} if user else {})}
    if port:
        values["port"] = number = click.INT(port)
        if number in _SECURITY_OF_PORT and (number != 25 or host in ("localhost", "127.0.0.1")):
            values["security"] = _SECURITY_OF_PORT[number]
    return values


def _filled(template: str, chosen: _Chosen) -> str:
    lines, section = [], ""
    for line in template.splitlines():
        section = line[1:-1] if line.startswith("[") else section
        setting = re.match(r"#(\w+) = ", line)
        if setting and setting[1] in chosen.get(section, {}):
            line = f"{setting[1]} = {json.dumps(chosen[section][setting[1]])}"
        lines.append(line)
    return "\n".join(lines) + "\n"
