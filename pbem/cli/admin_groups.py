"""The commands of `pbem admin` for groups."""

import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import click

from pbem.cli.admin_running import do, flags, show
from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.actors import OPERATOR
from pbem.club.context import Club
from pbem.club.groups import acts, importing, teachers
from pbem.club.groups.class_list import chosen_sheet, read_class_list
from pbem.club.groups.columns import Choices
from pbem.club.groups.logins import Login
from pbem.club.groups.rows import MOST_ROWS, BadList
from pbem.club.groups.spreadsheet import MOST_BYTES
from pbem.club.home import Home
from pbem.drawing import Block, Prose, table
from pbem.drawing.blocks import plain_text
from pbem.drawing.page import PAPERS
from pbem.errors import Code, Refusal
from pbem.language.kinds import KINDS, group_name_for
from pbem.printing import to_pdf
from pbem.printing.slips import font_warnings, slips_printout
from pbem.service.finishing import finish_up
from pbem.settings import Settings
from pbem.workers.spreadsheets import sheets_of

_FILE = click.Path(dir_okay=False, path_type=Path)


def group_name(typed: str) -> str:
    if name := group_name_for(typed):
        return name
    raise click.BadParameter(KINDS["GROUP"].rule)


def _site(typed: str) -> str:
    if urlsplit(typed).scheme in ("http", "https") and typed.isascii() and len(typed) <= 100:
        return typed.rstrip("/")
    raise click.BadParameter("It must be like https://games.example.org or http://10.0.0.5:8080.")


def _columns(typed: str) -> list[str]:
    """By number or by heading."""
    named = [column.strip() for column in typed.split(",") if column.strip()]
    return [] if typed.lower() == "none" else named


def _row_numbers(typed: str) -> set[int]:
    numbers = set[int]()
    for part in typed.replace(" ", "").split(","):
        if not (span := re.fullmatch(r"([0-9]{1,6})(?:-([0-9]{1,6}))?", part)):
            raise click.BadParameter("It must be like 2-9,12.")
        numbers.update(range(int(span[1]), min(int(span[2] or span[1]), MOST_ROWS) + 1))
    return numbers


def _content(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadList(f"{file} cannot be read: {error.strerror}.") from None


GROUP = click.option("--group", type=group_name, metavar="NAME", help="Everyone in this group.")
_SITE = click.option("--site", type=_site, metavar="URL", help="For the QR code [public_url].")
_PAPER = click.option("--paper", type=click.Choice([*PAPERS], False), default="a4", help="[a4]")


def _report(text: str, players: Sequence[dict[str, str]], notes: Sequence[str]) -> None:
    if flags().json:
        click.echo(json.dumps({"ok": True, "text": text, "players": players, "notes": notes}))
        return
    # The name is last, since its width on a terminal depends on its script.
    columns = [
        key
        for key in ("userid", "password", "addresses", "name")
        if any(p.get(key) for p in players)
    ]
    rows = [[player[key] for key in columns] for player in players]
    listing: list[Block] = [table([[key.title() for key in columns], *rows])] if rows else []
    click.echo(plain_text([Prose(text), *listing, *map(Prose, notes)]))


@contextmanager
def _slips_saved(
    file: Path | None, logins: Sequence[Login], settings: Settings, site: str | None, paper: str
) -> Iterator[list[str]]:
    """The file is written before the passwords are set, and takes its name only if they are."""
    if not file or not logins:
        yield [f"Nobody needs a slip, so {file} has not been written."] if file else []
        return
    settings = settings._replace(public_url=site or settings.public_url)
    notes = [f"The slips are in {file}.", *font_warnings(logins)]
    if not settings.public_url:
        notes.append("They have no QR code, which needs --site URL or the setting public_url.")
    pdf = to_pdf(slips_printout(file.name, logins, settings, paper))
    try:
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "slips.pdf")
            draft.touch(0o600)
            draft.write_bytes(pdf)
            yield notes
            if file.exists():  # it may hold passwords that have yet to be printed
                names = (file.with_stem(f"{file.stem}-old{number}") for number in count(1))
                kept = file.rename(next(name for name in names if not name.exists()))
                notes.append(f"The earlier file of that name is now {kept}.")
            os.replace(draft, file)
    except OSError as error:
        raise Refusal(Code.FAULT, f"{file} cannot be written: {error.strerror}.") from None


@click.command("import")
@click.argument("file", type=_FILE)
@click.option("--group", required=True, type=group_name, metavar="NAME", help="Made if it is new.")
@click.option("--slips", type=_FILE, metavar="FILE.pdf", help="Save the newcomers' login slips.")
@_SITE
@_PAPER
@click.option("--sheet", metavar="NAME", help="Which sheet of a workbook has the list.")
@click.option("--names", type=_columns, metavar="COLUMNS", help="Those of the name, such as 2,1.")
@click.option("--addresses", type=_columns, metavar="COLUMNS", help="Those of addresses, or none.")
@click.option("--heading/--no-heading", default=None, help="Whether the first row is a heading.")
@click.option("--rows", type=_row_numbers, metavar="ROWS", help="Only these, such as 2-9,12.")
@click.option("--dry-run", is_flag=True, help="Only show who would be added.")
def import_list(
    file: Path,
    group: str,
    slips: Path | None,
    site: str | None,
    paper: str,
    sheet: str | None,
    names: list[str] | None,
    addresses: list[str] | None,
    heading: bool | None,
    rows: set[int] | None,
    dry_run: bool,
) -> None:
    """Make accounts from a class list: CSV, a workbook, or a name on each line.

    Those who are in the group already are left as they are.
    """
    if slips and slips.suffix.lower() != ".pdf":
        raise click.UsageError("--slips needs a name that ends in .pdf.")
    found, notes = chosen_sheet(sheets_of(_content(file)), sheet)
    pupils, left_out = read_class_list(found, Choices(names, addresses, heading, rows))
    notes += left_out
    with Home(flags().home) as home:
        with home.store.reading():
            planned = importing.plan(home.club(OPERATOR), group, pupils)
        logins, notes = [new.login for new in planned.newcomers], [*notes, *planned.notes]
        entries = [
            new.login._asdict() | {"addresses": ", ".join(new.addresses)}
            for new in planned.newcomers
        ]
        if dry_run:
            size = len(planned.members) + len(logins)
            text = f"This would add {len(logins)} to the group {group}, making {size}."
            _report(text, [entry | {"password": ""} for entry in entries], notes)
            return
        hashes = importing.password_hashes(planned)
        with _slips_saved(slips, logins, home.settings, site, paper) as told, home.store.writing():
            importing.carry_out(home.club(OPERATOR), planned, hashes)
    _report(importing.report(planned), entries, [*notes, *told])


@click.command()
@click.argument("file", type=_FILE, metavar="FILE.pdf")
@click.argument("userids", nargs=-1, type=str.lower, metavar="[USERID ...]")
@GROUP
@_SITE
@_PAPER
def slips(
    file: Path,
    userids: tuple[str, ...],
    group: str | None,
    site: str | None,
    paper: str,
) -> None:
    """Make login slips again. Passwords are not kept, so each gets a new one."""
    if bool(userids) == bool(group) or file.suffix.lower() != ".pdf":
        raise click.UsageError("Name a PDF file, and then either userids or a --group.")
    with Home(flags().home) as home:
        club = home.club(OPERATOR)
        members = club.store.groups.members(access.find_group(Viewer(club), group)) if group else []
        logins = acts.new_logins(members or [acts.member(club, u) for u in dict.fromkeys(userids)])
        with (
            _slips_saved(file, [*logins], home.settings, site, paper) as told,
            club.store.writing(),
        ):
            acts.set_passwords(home.club(OPERATOR), logins)
        _report("The old passwords no longer work.", [login._asdict() for login in logins], told)
        finish_up(home)


@click.command("group")
@click.argument("name", type=group_name, required=False)
@click.option("--chat", type=click.Choice(["on", "off"]), help="Whether its players may talk.")
@click.option("--boards", type=click.Choice(["public", "hidden"]), help="Open or close it.")
@click.option("--rename", nargs=2, metavar="USERID NAME", help="Correct a real name.")
@click.option("--drop", metavar="USERID", type=str.lower, help="Close one account; erase its name.")
@click.option("--remove", is_flag=True, help="Close all its accounts, and erase their names.")
@click.option("--yes", is_flag=True, help="Do not ask before removing it.")
def group_command(
    name: str | None,
    chat: str | None,
    boards: str | None,
    rename: tuple[str, str] | None,
    drop: str | None,
    remove: bool,
    yes: bool,
) -> None:
    """List the groups, or change or remove one."""
    if not name and (chat or boards or rename or drop or remove):
        raise click.UsageError("Name the group.")
    if name and remove and not yes:
        click.confirm(f"Close every account in {name}, for good?", abort=True, err=True)

    def act(club: Club) -> str:
        groups = [access.find_group(Viewer(club), name)] if name else club.store.groups.all()
        wanted = (chat == "on" if chat else None), (boards == "hidden" if boards else None)
        groups = [acts.change(club, group, *wanted) for group in groups]
        done = [acts.rename(club, groups[0], rename[0].lower(), rename[1])] if rename else []
        done += [acts.drop(club, groups[0], drop).report] if drop else []
        done += [acts.remove(club, groups[0]).report] if remove else []
        return "\n".join(done or map(acts.describe, groups)) or "There are no groups."

    do(act)


@click.command()
@click.argument("userid", type=str.lower, required=False)
@click.option("--group", type=group_name, metavar="NAME", help="Give them this group too.")
@click.option("--remove", is_flag=True, help="Take the right away. Their groups stay.")
def teacher(userid: str | None, group: str | None, remove: bool) -> None:
    """Let a player make groups of their own. Or list the teachers, and groups that have none."""
    if (remove and group) or ((remove or group) and not userid):
        raise click.UsageError("Name a userid, with either --group or --remove.")

    def appoint(club: Club, userid: str) -> str:
        report = teachers.appoint(club, userid)
        if group:
            report += " " + teachers.share(club, access.find_group(Viewer(club), group), userid)
        return report

    if userid:
        do(partial(teachers.dismiss if remove else appoint, userid=userid))
        return
    with Home(flags().home) as home, home.store.reading():
        rows = teachers.listing(home.club(OPERATOR))
    show(("teacher", "groups"), rows)


COMMANDS = (import_list, slips, group_command, teacher)
