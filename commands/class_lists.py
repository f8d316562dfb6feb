"""Filling a group from its class list, and its members' login slips."""

from collections.abc import Sequence
from functools import partial

from pbem.club import access
from pbem.club.groups import acts, importing
from pbem.club.groups.class_list import chosen_sheet, read_class_list
from pbem.club.groups.logins import Login
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, table
from pbem.errors import Code, Refusal
from pbem.language.table import Body
from pbem.printing.slips import font_warnings, slips_printout
from pbem.store.groups import Group
from pbem.workers.spreadsheets import sheets_of


def _own_group(call: Call, name: str) -> Group:
    group = access.find_own_group(call.viewer, name)
    if call.club.sender:
        raise Refusal(Code.NOT_ALLOWED, "A password is never mailed. Do that on the web site.")
    return group


def _with_slips(
    call: Call, group: Group, logins: Sequence[Login], paper: str | None, notes: Sequence[str]
) -> Reply:
    blocks: list[Block] = [*map(Prose, notes)]
    if logins:
        rows = [(login.userid, login.password, login.name) for login in logins]
        blocks.append(table([("Userid", "Password", "Name"), *rows]))
        blocks += map(Prose, font_warnings(logins))
        file = f"slips-{group.name}.pdf"
        blocks.append(slips_printout(file, logins, call.club.settings, paper or "a4"))
    data = {"players": [login._asdict() for login in logins], "notes": notes}
    return say(f"slips for {group.name}", *blocks, data=data)


@command(
    "group import GROUP USERID PASSWORD [a4|letter]",
    "Adds those on the class list in the body, with slips. Not by mail.",
    "group import 7b alice secret1",
    body=Body.RECORD,
)
def group_import(call: Call, group: str, choice: str | None) -> Reply:
    found = _own_group(call, group)
    rows, _ = chosen_sheet(sheets_of(call.body.encode(errors="replace")), None)
    pupils, left_out = read_class_list(rows, None)
    planned = importing.plan(call.club, found.name, pupils)
    logins = [newcomer.login for newcomer in planned.newcomers]
    notes = [importing.report(planned), *left_out, *planned.notes]
    reply = _with_slips(call, found, logins, choice, notes)
    return Reply([], rest=partial(_add, planned, importing.password_hashes(planned), reply))


def _add(planned: importing.Plan, hashes: Sequence[str], reply: Reply, call: Call) -> Reply:
    _own_group(call, planned.group)  # it may have been erased meanwhile
    importing.carry_out(call.as_organiser, planned, hashes)
    return reply


@command(
    "group slips GROUP USERID PASSWORD [a4|letter]",
    "Gives every member a new password, and a slip to print. Not by mail.",
    "group slips 7b alice secret1",
)
def group_slips(call: Call, group: str, choice: str | None) -> Reply:
    found = _own_group(call, group)
    logins = acts.new_logins(access.members_of(call.viewer, found))
    reply = _with_slips(call, found, [*logins], choice, ["The old passwords no longer work."])
    return Reply([], rest=partial(_set_passwords, logins, reply))


def _set_passwords(logins: dict[Login, str], reply: Reply, call: Call) -> Reply:
    for login in logins:  # the group may have changed hands meanwhile
        access.find_pupil(call.viewer, login.userid)
    acts.set_passwords(call.as_organiser, logins)
    return reply


@command(
    "group slip USERID PASSWORD PLAYER [a4|letter]",
    "Gives a group's member a new password, and a slip to print. For organisers, not by mail.",
    "group slip alice secret1 otter",
)
def group_slip(call: Call, userid: str, choice: str | None) -> Reply:
    pupil = access.find_pupil(call.viewer, userid)
    if call.club.sender:
        raise Refusal(
            Code.NOT_ALLOWED, "A password is never mailed. Make the slip on the web site."
        )
    logins = acts.new_logins([acts.member(call.club, pupil.userid)])
    [login] = logins
    reply = say(
        f"slip for {login.userid}",
        Prose(f"The new password of {login.userid} is {login.password}"),
        *map(Prose, font_warnings([login])),
        slips_printout(f"slip-{login.userid}.pdf", [login], call.club.settings, choice or "a4"),
        data=login._asdict(),
    )
    return Reply([], rest=partial(_set_passwords, logins, reply))
