"""The settings: defaults, then pbem.toml, then PBEM_* variables. See cli/settings.txt."""

import re
import tomllib
from collections.abc import Mapping
from ipaddress import ip_network
from pathlib import Path
from typing import Any, NamedTuple

from pbem.errors import HomeError

MINUTE, HOUR, DAY = 60, 3600, 86400


class Relay(NamedTuple):
    host: str = ""  # without one, mail goes to the Maildir
    port: int = 587
    security: str = "starttls"
    user: str = ""
    password: str = ""
    token_command: str = ""
    ca_file: str = ""


class Imap(NamedTuple):
    host: str = ""
    port: int = 993
    security: str = "tls"
    user: str = ""
    password: str = ""
    token_command: str = ""
    ca_file: str = ""
    folder: str = "INBOX"
    spam_folder: str = ""
    delete: bool = False
    keep_passwords: bool = False


class Listen(NamedTuple):
    smtp: str = ""
    lmtp: str = ""
    http: str = ""
    default_smtp: str = "127.0.0.1:8025"
    certificate: str = ""
    key: str = ""
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    private_only: bool = False


class Dkim(NamedTuple):
    key_file: str = ""
    selector: str = "pbem"
    unsigned_headers: tuple[str, ...] = ()


class Limits(NamedTuple):
    mail_bytes: int = 10 * 1024 * 1024
    mail_lines: int = 250_000
    mime_depth: int = 20
    mime_parts: int = 200
    commands_per_mail: int = 100
    preview_moves: int = 1000
    comment_characters: int = 4000
    mails_per_mail: int = 25
    boards_per_reply: int = 100
    kilobytes_per_reply: int = 2000
    player_mails_per_hour: int = 600
    commands_per_hour: int = 5000
    drawings_per_hour: int = 2500
    mails_caused_per_hour: int = 1500
    kilobytes_per_hour: int = 25_000
    signups_per_hour: int = 250
    boards_per_hour: int = 500
    search_seconds_per_hour: int = 1500
    unproven_percent: int = 20
    unanswered_boards: int = 5
    unconfirmed_address_per_hour: int = 10
    unconfirmed_total_per_hour: int = 500
    confirmations_per_hour: int = 500
    unconfirmed_percent: int = 25
    postmaster_mails_per_hour: int = 30
    invitations_per_day: int = 5
    invitations_per_address_per_month: int = 1
    sent_per_day: int = 0  # 0 is no limit
    reserve_percent: int = 50
    player_percent: int = 20
    wrong_passwords_per_hour: int = 10
    wrong_web_passwords_per_hour: int = 50
    reset_codes_per_hour: int = 3
    requests_to_confirm_per_week: int = 3
    idle_mails: int = 5
    hard_bounces: int = 3
    search_seconds: int = 60
    search_megabytes: int = 512
    searches_waiting: int = 50
    searches_per_address: int = 3
    tournaments_per_player: int = 10
    entries_per_day: int = 50
    connections: int = 100
    idle_seconds: int = 60
    connections_per_client: int = 40
    seconds_per_mail: int = 300
    waiting_pages: int = 500
    waiting_pages_per_client: int = 100


class Settings(NamedTuple):
    address: str = "pbem@localhost"
    contact: str = ""
    plus_addresses: bool = True
    public_url: str = ""
    signup: str = "open"
    chat: bool = True
    organisers: tuple[str, ...] = ()
    tournaments: str = "players"
    broadcasters: tuple[str, ...] = ()
    vacation_days: int = 30
    rate_limits: bool = True
    authentication_servers: tuple[str, ...] = ()
    listen: Listen = Listen()
    relay: Relay = Relay()
    imap: Imap = Imap()
    dkim: Dkim = Dkim()
    limits: Limits = Limits()

    @property
    def domain(self) -> str:
        return self.address.rpartition("@")[2]


_SECURITIES = ("starttls", "tls", "none")
_CHOICES = {
    "signup": ("open", "invite", "closed"),
    "tournaments": ("players", "organisers"),
    "relay.security": _SECURITIES,
    "imap.security": _SECURITIES,
}
_SWITCHES = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
_MAY_BE_ZERO = {"limits.sent_per_day", "vacation_days"}
_SERVER_ADDRESS = re.compile(r"[A-Za-z0-9._-]+@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")
_CONTACT = re.compile(rf"(?:[A-Za-z0-9._-]+\+)?{_SERVER_ADDRESS.pattern}")


def load_settings(file: Path, environment: Mapping[str, str]) -> Settings:
    settings: Settings = _fill(Settings(), _read(file), "", file, environment)
    if not _SERVER_ADDRESS.fullmatch(settings.address):
        raise HomeError("The setting address must be a plain one, such as pbem@example.org.")
    if settings.contact and not _CONTACT.fullmatch(settings.contact):
        raise HomeError("The setting contact must be a plain address, such as you@example.org.")
    if re.sub(r"\+.*@", "@", settings.contact).lower() == settings.address.lower():
        raise HomeError("The setting contact must be a person's address, not the server's own.")
    if "from" in settings.dkim.unsigned_headers:
        raise HomeError("The setting dkim.unsigned_headers cannot have From, which DKIM requires.")
    if not re.fullmatch(r"(https?://[!-~]+)?", settings.public_url):
        raise HomeError("The setting public_url must be like https://games.example.org.")
    for name, account in (("relay", settings.relay), ("imap", settings.imap)):
        is_local = account.host in ("localhost", "127.0.0.1", "::1")
        if account.user and account.security == "none" and not is_local:
            raise HomeError(f"{name}.user needs security starttls or tls, to keep the login safe.")
        if account.port > 65535:
            raise HomeError(f"The setting {name}.port must be from 1 to 65535.")
    if settings.imap.host and not settings.imap.user:
        raise HomeError("The setting imap.host needs imap.user.")
    if settings.imap.host and (settings.imap.port, settings.imap.security) == (993, "starttls"):
        raise HomeError('imap.port 993 needs imap.security "tls". For "starttls" the port is 143.')
    for door in ("smtp", "lmtp", "http", "default_smtp"):
        if expected := check_listening_address(getattr(settings.listen, door)):
            raise HomeError(f"The setting listen.{door} must be {expected}.")
    for proxy in settings.listen.trusted_proxies:
        try:
            ip_network(proxy)
        except ValueError:
            raise HomeError(
                "The setting listen.trusted_proxies must list IP addresses or networks, such as"
                " 10.0.0.0/8."
            ) from None
    return settings._replace(public_url=settings.public_url.rstrip("/"))


def check_listening_address(text: str) -> str | None:
    """What was expected, if it is wrong."""
    port = re.fullmatch(r"(?:.*:)?([0-9]{1,5})", text)
    is_good = text in ("", "off") or (port and int(port[1]) < 65536)
    return None if is_good else "HOST:PORT, such as 127.0.0.1:8025, or off"


def host_and_port(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    return host.strip("[]") or "127.0.0.1", int(port)


def _variable(name: str) -> str:
    return "PBEM_" + name.upper().replace(".", "_")


def variable_names() -> set[str]:
    return {
        _variable(f"{name}.{key}".rstrip("."))
        for name, default in Settings()._asdict().items()
        for key in getattr(default, "_fields", [""])
    }


def _read(file: Path) -> dict[str, Any]:
    if not file.exists():
        return {}
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except (ValueError, OSError) as error:
        raise HomeError(f"{file} cannot be read: {error}") from None


def _fill(
    defaults: Any, given: object, prefix: str, file: Path, environment: Mapping[str, str]
) -> Any:
    if not isinstance(given, dict):
        raise HomeError(f"In {file}, {prefix[:-1]} must be a section: [{prefix[:-1]}].")
    for key in given.keys() - set(defaults._fields):
        known = ", ".join(prefix + field for field in defaults._fields)
        raise HomeError(f"In {file}, there is no setting {prefix}{key}. There are: {known}.")
    values = {}
    for key, default in defaults._asdict().items():
        name = prefix + key
        variable = _variable(name)
        if hasattr(default, "_fields"):
            values[key] = _fill(default, given.get(key, {}), f"{name}.", file, environment)
        elif variable in environment:
            values[key] = _value(name, environment[variable], default, variable)
        elif key in given:
            values[key] = _value(name, given[key], default, f"In {file}, {name}")
    return defaults._replace(**values)


def _value(name: str, given: object, default: object, where: str) -> object:
    text = str(given).lower()
    if isinstance(default, bool):
        if text in _SWITCHES:
            return _SWITCHES[text]
        expected = "on or off"
    elif isinstance(default, int):
        least = 0 if name in _MAY_BE_ZERO else 1
        if re.fullmatch("[0-9]{1,12}", text) and int(text) >= least:
            return int(text)
        expected = f"a whole number, {least} or more"
    elif isinstance(default, tuple):
        items = text.replace(",", " ").split() if isinstance(given, str) else given
        if isinstance(items, list) and all(isinstance(item, str) for item in items):
            return tuple(item.lower() for item in items)
        expected = "a list of words in quotes"
    elif name in _CHOICES:
        if text in _CHOICES[name]:
            return text
        expected = f"one of {', '.join(_CHOICES[name])}"
    elif isinstance(given, str):
        return given
    else:
        expected = "text in quotes"
    raise HomeError(f"{where} must be {expected}.")
