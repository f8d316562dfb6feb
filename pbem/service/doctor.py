"""Looks for what would keep mail from flowing, and says how to mend it."""

import os
import shutil
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from pbem.club import problems
from pbem.club.boards import integrity
from pbem.club.clocks import fair_time
from pbem.club.clocks.local_time import moment
from pbem.club.home import DATABASE, Home
from pbem.club.rates import Rate
from pbem.errors import HomeError, Refusal
from pbem.faults import describe
from pbem.games import game_names, load_game
from pbem.games.lessons import lessons_of
from pbem.language.words import did_you_mean
from pbem.mail.outbound.signing import signed
from pbem.mail.outbound.token_addresses import plus_address
from pbem.mail.transport import imap, relay
from pbem.mail.transport.interface import Fault
from pbem.service.alerts import LEAST_FREE_BYTES
from pbem.service.findings import Finding
from pbem.service.restoring import was_restored
from pbem.service.round_trip import round_trip
from pbem.service.scratch import opened_copy
from pbem.service.server import starttls_context
from pbem.settings import HOUR, Settings, variable_names
from pbem.store.copies import file_faults
from pbem.store.database import stored_format
from pbem.store.migrations import current_version
from pbem.store.service_lock import is_served

_OTHER_VARIABLES = {"PBEM_HOME", "PBEM_PASSWORD", "PBEM_SERVER", "PBEM_USER", "PBEM_CASES"}
_USUAL_TOKEN = "b123-12345-123-123-0-123-" + "a" * 16
_ADVICE = {
    problems.RELAY: "Once it is mended, run pbem admin retry. Until then no clock runs.",
    problems.ACCOUNT: "Check its quota and standing, its free space, and its right to the address.",
    problems.BOUNCES: "Check limits.sent_per_day, the account's standing, and SPF, DKIM and DMARC.",
    problems.HELD_MAIL: "Look at the relay. Once it is mended, run pbem admin retry.",
    problems.QUOTA: "Raise it if the provider allows more, or use another relay.",
    problems.FAILED_MAIL: "See pbem admin outbox, and retry or drop it.",
    problems.MAILBOX: "Check the settings in [imap]. Until it is mended no clock runs.",
    problems.SPAM_FOLDER: "Set imap.spam_folder to one that opens.",
    problems.INCOMING_MAIL: "It is tried again and again. Delete it if that never works.",
    problems.POSTMASTER: "Read it, and set contact to have such mail sent on.",
    problems.DISK: "Make room on it.",
}
_GAME_ADVICE = "Mend or reinstall the game, or end the board with pbem admin cancel."


def check_up(path: Path, round_trip_seconds: int | None) -> Iterator[Finding]:
    """It never migrates: a database of an older format is examined in a copy."""
    if not 0 < stored_format(path / DATABASE) < current_version():
        with Home(path) as home:
            yield from examine(home)
            if round_trip_seconds:
                yield from round_trip(home, round_trip_seconds)
        return
    if is_served(path):
        text = "The running server is an older pbem than this one."
        yield Finding("upgrade", text, "Restart it, which upgrades the database.")
    else:
        yield Finding("upgrade", "The database will be upgraded by the next serve or tick.")
    with opened_copy(path / DATABASE, path) as copy:
        copy.path = path  # only the database is the copy's
        yield from examine(copy)
    if round_trip_seconds:
        yield Finding("round trip", "No mail was sent.", "Try again after the upgrade.")


def examine(home: Home) -> Iterator[Finding]:
    checks: list[Callable[[Home], Iterator[Finding]]]
    checks = [_settings, _games, _database, _relay, _mailbox, _backlog, _clocks, _problems]
    for check in checks:
        yield from check(home)


def _settings(home: Home) -> Iterator[Finding]:
    settings, known = home.settings, variable_names()
    yield Finding("settings", f"The home is {home.path}, and the address {settings.address}.")
    for name in sorted({n for n in os.environ if n.startswith("PBEM_")} - known - _OTHER_VARIABLES):
        yield Finding(
            "settings", f"{name} is not a setting.", f"Remove it.{did_you_mean(name, known)}"
        )
    if home.path.stat().st_mode & 0o077:
        yield Finding("settings", "Others can enter the home.", f"Run: chmod 700 {home.path}")
    if settings.relay.host and settings.domain == "localhost":
        yield Finding("settings", "Nobody can reply to localhost.", "Set address in pbem.toml.")
    elif settings.address == Settings().address and was_restored(home.path):
        text = f"This home was restored from a backup, but the address is {settings.address}."
        yield Finding("settings", text, "Copy pbem.toml from the old home; no backup holds it.")
    if settings.plus_addresses and not plus_address(settings, _USUAL_TOKEN):
        text = "The address is too long for some tokens; those replies rely on thread headers."
        yield Finding("settings", text)
    if settings.relay.host and not settings.contact:
        yield Finding("settings", "No contact is set, so nobody is mailed about a problem.")
    try:
        starttls_context(settings.listen)
        if settings.dkim.key_file:
            signed(b"From: pbem\n\n", settings)
            record = f"{settings.dkim.selector}._domainkey.{settings.domain}"
            yield Finding("settings", f"Mail is signed. Its public key belongs in DNS at {record}.")
    except HomeError as error:
        yield Finding("settings", str(error), "Check the path, and that pbem's user can read it.")


def _games(_: Home) -> Iterator[Finding]:
    for name in game_names():
        try:
            lessons_of(load_game(name))
        except Refusal as error:
            yield Finding(f"game {name}", str(error), "Mend its lessons.toml.")
        except Exception as error:  # no player's words are involved, so its text is safe to show
            text = f"It cannot be loaded, and is left out: {error} ({describe(error)})."
            yield Finding(f"game {name}", text, "Mend, reinstall or uninstall its package.")


def _database(home: Home) -> Iterator[Finding]:
    restore = "stop the server, and use: pbem restore BACKUP"
    mend = "Mend or reinstall its game. Failing that,"
    faults = [(fault, "Now") for fault in file_faults(home.store.db)]
    faults += [(fault, mend) for fault in integrity.board_faults(home.store)]
    for fault, first in faults[:10]:
        yield Finding("database", f"{fault.rstrip('.')}.", f"{first} {restore}")
    if not faults:
        yield Finding("database", f"All {len(home.store.boards.numbers())} boards replay.")
    if (free := shutil.disk_usage(home.path).free) < LEAST_FREE_BYTES:
        yield Finding("database", f"Only {free >> 20} MB of the disk is free.", "Make room on it.")


def _connection_fix(section: str, error: BaseException, is_login: bool) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"Use the name on the certificate as {section}.host, or set {section}.ca_file."
    if is_login:
        return f"Check {section}.user and {section}.password. Many providers need an app password."
    return f"Check {section}.host and {section}.port, and that {section}.security suits that port."


def _relay(home: Home) -> Iterator[Finding]:
    settings = home.settings
    if not settings.relay.host:
        yield Finding("relay", "There is none, so mail stays in the Maildir; pbem inbox reads it.")
        return
    recipient = settings.contact or settings.address
    sender_fix = "Set relay.user, and an address that it may send from."
    try:
        with closing(relay.Relay(settings)) as way_out:
            code, text = way_out.begin().rcpt(recipient)
    except smtplib.SMTPSenderRefused as error:
        yield Finding("relay", relay.explain(error), sender_fix)
        return
    except (OSError, UnicodeError) as error:
        fix = _connection_fix("relay", error, isinstance(error, smtplib.SMTPAuthenticationError))
        yield Finding("relay", relay.explain(error), fix)
        return
    words = relay.said(code, text)
    if code in (250, 251):
        takes = f"{settings.relay.host} takes mail from {settings.address} for {recipient}"
        yield Finding("relay", f"{takes}: {words}")
    else:
        fault = relay.refusal(code, text, is_of_recipient=True).fault
        is_ours = fault in (Fault.ACCOUNT, Fault.LIKELY_ACCOUNT)
        fix = sender_fix if is_ours else "Check that address, or try again later."
        yield Finding("relay", f"For {recipient}, {words}", fix)


def _mailbox(home: Home) -> Iterator[Finding]:
    account = home.settings.imap
    if not account.host:
        return
    try:
        with imap.connect(account) as box:
            names = imap.folders(box, account)
            for name in names:
                box.folder.set(name, readonly=True)
        yield Finding("mailbox", f"{account.host} opens, with the folders {', '.join(names)}.")
    except imap.FAULTS as error:
        fix = _connection_fix("imap", error, not isinstance(error, OSError))
        if "Folder" in type(error).__name__:
            fix = "Check imap.folder and imap.spam_folder."
        yield Finding("mailbox", imap.explain(error), fix)


def _backlog(home: Home) -> Iterator[Finding]:
    club, outbox = home.club(), home.store.outbox
    unsent = outbox.unsent()
    troubled = [delivery for delivery in unsent if delivery.last_error]
    if troubled:
        text = f"{len(troubled)} deliveries are held up or failed. Last: {troubled[-1].last_error}"
        yield Finding("backlog", text, "See pbem admin outbox; once mended, pbem admin retry.")
    elif unsent and (until := Rate.SENT.full_until(club)):
        text = f"{len(unsent)} deliveries wait for limits.sent_per_day, until {moment(until)}."
        yield Finding("backlog", text, _ADVICE[problems.QUOTA])
    elif any(d.is_due(club.now) and d.created_at < club.now - HOUR for d in unsent):
        yield Finding(
            "backlog", f"{len(unsent)} deliveries are waiting.", "Run pbem serve or tick."
        )
    else:
        yield Finding("backlog", f"{len(unsent)} deliveries are waiting, and none is late.")


def _clocks(home: Home) -> Iterator[Finding]:
    keeper, now, settings = home.store.clocks.timekeeper(), home.club().now, home.settings
    fix = "Keep pbem serve running, or run pbem tick from cron."
    if is_served(home.path):
        yield Finding("clocks", "A server is running.")
    elif keeper and now - keeper.ticked_at > fair_time.LONGEST_GAP:
        text = "No server is running and no tick has run for over two days, so nobody is reminded."
        yield Finding("clocks", text, fix)
    elif keeper and keeper.surely_at:
        text = f"No server is running. The clocks last ran at {moment(keeper.ticked_at)}."
        has_doors = {settings.listen.smtp, settings.listen.lmtp} - {"", "off"}
        is_unread = settings.imap.host and now - keeper.ticked_at > HOUR
        yield Finding("clocks", text, fix if has_doors or is_unread else "")
    else:
        text = "No server is running, and no tick is known to have run."
        yield Finding("clocks", text, fix if settings.relay.host or settings.imap.host else "")


def _problems(home: Home) -> Iterator[Finding]:
    for problem in home.store.problems.standing(home.club().now):
        text = f"Since {moment(problem.since)}, {problem.text.rstrip('.')}."
        yield Finding(problem.topic, text, _ADVICE.get(problem.topic, _GAME_ADVICE))
