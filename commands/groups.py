"""A teacher's or an organiser's everyday work with a group, such as a class."""

from pbem.club import access, admin
from pbem.club.groups import activities, acts, teachers
from pbem.club.model.options import challenge_options
from pbem.commands.tournaments import enter
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.errors import Code, Misunderstood, Refusal
from pbem.language.table import Command
from pbem.language.words import listed
from pbem.store.groups import Group

_SETTINGS = {"chat": ("on", "off"), "boards": ("public", "hidden")}
_MOST_PAIRED = 200


def _entry(group: Group) -> dict[str, object]:
    return {"name": group.name, "chat": bool(group.chat), "hidden": bool(group.hidden)}


@command(
    "group list USERID PASSWORD",
    "Lists the groups that you organise, or the one that you are in.",
    "group list alice secret1",
)
def group_list(call: Call) -> Reply:
    entries = [
        _entry(group) | {"size": len(access.members_of(call.viewer, group))}
        for group in access.groups_of(call.viewer)
    ]
    rows = [
        (e["name"], e["size"], "on" if e["chat"] else "off", "hidden" if e["hidden"] else "public")
        for e in entries
    ]
    heading = ("Group", "Players", "Chat", "Boards")
    block = table([heading, *rows]) if rows else Prose("You have no groups.")
    return say("groups", block, data={"groups": entries})


@command(
    "group show GROUP USERID PASSWORD",
    "Lists a group's userids and real names, for its members and organisers.",
    "group show 7b alice secret1",
)
def group_show(call: Call, group: str) -> Reply:
    club = call.club
    found = access.find_group(call.viewer, group)
    members, heading = access.members_of(call.viewer, found), Prose(acts.describe(found))
    data = _entry(found) | {
        "members": [{"userid": member.userid, "name": member.name} for member in members],
        "away": sorted(activities.away(club, found)),
        "teachers": access.teachers_of(call.viewer, found),
        "boards": [board.number for board in acts.live_boards(club, found)],
    }
    rows = [(member.userid, member.name) for member in members]
    blocks: list[Block] = [heading]
    if any(member.name for member in members):
        blocks.append(table([("Userid", "Name"), *rows]))
    else:
        blocks.append(Prose(f"Its userids are {listed(m.userid for m in members) or 'none'}."))
    if club.sender:
        blocks.append(Prose("Real names are never mailed."))
    return say(f"group {group}", *blocks, data=data)


@command(
    "group new GROUP USERID PASSWORD",
    "Makes an empty group. For teachers.",
    "group new 8a alice secret1",
    writes=True,
)
def group_new(call: Call, group: str) -> Reply:
    access.check_teacher(call.viewer)
    made = teachers.make_group(call.as_organiser, group, call.player)
    return say(f"group {group}", Prose(f"Made {group}. {acts.describe(made)}"), data=_entry(made))


@command(
    "group share GROUP USERID PASSWORD PLAYER [off]",
    "Shares your group with another teacher, or stops.",
    "group share 7b alice secret1 bob",
    writes=True,
)
def group_share(call: Call, group: str, userid: str, choice: str | None) -> Reply:
    found, act = access.find_own_group(call.viewer, group), teachers.share
    if choice == "off":
        act = teachers.unshare
    return say(f"group {group}", Prose(act(call.as_organiser, found, userid)))


def _check_settings(_: Command, words: list[str]) -> None:
    pairs = zip(words[::2], [*words[1::2], ""], strict=False)
    if any(value not in _SETTINGS.get(name, ()) for name, value in pairs):
        raise Misunderstood(
            Code.BAD_ARGUMENT, "You can set chat on or off, and boards public or hidden."
        )


@command(
    "group set GROUP USERID PASSWORD [WORDS ...]",
    "Turns a group's chat on or off, and opens it to the public or closes it. For organisers.",
    "group set 7b alice secret1 chat on boards hidden",
    shown_as="GROUP USERID PASSWORD [chat on|off] [boards public|hidden]",
    writes=True,
    check=_check_settings,
)
def group_set(call: Call, group: str, words: list[str]) -> Reply:
    found = access.find_own_group(call.viewer, group)
    chosen = dict(zip(words[::2], words[1::2], strict=True))
    chat = chosen["chat"] == "on" if "chat" in chosen else None
    hidden = chosen["boards"] == "hidden" if "boards" in chosen else None
    changed = acts.change(call.as_organiser, found, chat, hidden)
    return say(f"group {changed.name}", Prose(acts.describe(changed)), data=_entry(changed))


@command(
    "group rename GROUP USERID PASSWORD PLAYER TEXT ...",
    "Corrects a real name.",
    "group rename 7b alice secret1 otter Anne Lee",
    writes=True,
)
def group_rename(call: Call, group: str, userid: str, words: list[str]) -> Reply:
    found = access.find_own_group(call.viewer, group)
    return say(
        f"group {group}", Prose(acts.rename(call.as_organiser, found, userid, " ".join(words)))
    )


@command(
    "group drop GROUP USERID PASSWORD PLAYER",
    "Closes a member's account, and erases the name.",
    "group drop 7b alice secret1 otter",
    writes=True,
)
def group_drop(call: Call, group: str, userid: str) -> Reply:
    found = access.find_own_group(call.viewer, group)
    access.find_pupil(call.viewer, userid)
    return _erased(group, acts.drop(call.as_organiser, found, userid))


def _erased(group: str, erased: acts.Erased) -> Reply:
    return say(f"group {group}", Prose(erased.report), data={"has_copies": erased.has_copies})


@command(
    "group erase GROUP USERID PASSWORD forever",
    "The same for the whole group.",
    "group erase 7b alice secret1 forever",
    writes=True,
)
def group_erase(call: Call, group: str) -> Reply:
    found = access.find_own_group(call.viewer, group)
    for member in access.members_of(call.viewer, found):
        access.find_pupil(call.viewer, member.userid)
    return _erased(group, acts.remove(call.as_organiser, found))


@command(
    "group enter GROUP USERID PASSWORD NAME",
    "Enters all of a group who are not yet in a tournament or contest. For organisers.",
    "group enter 7b alice secret1 spring",
    writes=True,
)
def group_enter(call: Call, group: str, name: str) -> Reply:
    access.find_own_group(call.viewer, group)
    return enter(call, name, acts.userids(call.viewer, group, name))


@command(
    "GAME pair USERID PASSWORD PLAYER ...",
    "Starts games: the first player with the second, and so on. For organisers.",
    "trilbert pair alice secret1 bob carol",
    writes=True,
    options=challenge_options,
)
def pair(call: Call, userids: list[str]) -> Reply:
    access.check_may_arrange_for(call.viewer, userids[:_MOST_PAIRED])
    if len(userids) % 2:
        raise Refusal(Code.WRONG_PLAYER_COUNT, "Name an even number of players.")
    if len(userids) > _MOST_PAIRED:
        raise Refusal(Code.LIMIT, f"At most {_MOST_PAIRED} players are paired at once.")
    report = admin.pair(call.as_organiser, call.game, userids, call.command.options, everyone=False)
    begun = access.select_boards(call.viewer, call.game.name, [], "all", len(userids) // 2)
    data = {"boards": [board.number for board in begun]}
    return say(f"{call.game.title} pairs", Verbatim(report), data=data)
