"""Taking a class through a lesson, from who is here to what each has done."""

from pbem.club import access
from pbem.club.groups import activities, progress
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose, table
from pbem.store.activities import ActivityKind


@command(
    "GAME teach GROUP USERID PASSWORD lessons|puzzle|play|tournament [PLAYER ...]",
    "Sets your group to work: those named, or everyone.",
    "brick teach 7b alice secret1 lessons",
    writes=True,
    options=activities.activity_options,
)
def teach(call: Call, group: str, choice: str, userids: list[str]) -> Reply:
    found, kind = access.find_own_group(call.viewer, group), ActivityKind(choice)
    club, options = call.as_organiser, call.command.options
    return say(
        f"group {group}", Prose(activities.begin(club, found, call.game, kind, userids, options))
    )


@command(
    "group mark GROUP USERID PASSWORD away|here PLAYER ...",
    "Takes members out of that work, or brings them in.",
    "group mark 7b alice secret1 away otter",
    writes=True,
)
def group_mark(call: Call, group: str, choice: str, userids: list[str]) -> Reply:
    found = access.find_own_group(call.viewer, group)
    act = activities.take_out if choice == "away" else activities.bring_in
    return say(f"group {group}", Prose(act(call.as_organiser, found, userids)))


@command(
    "group stop GROUP USERID PASSWORD",
    "Ends that work, and its unfinished games.",
    "group stop 7b alice secret1",
    writes=True,
)
def group_stop(call: Call, group: str) -> Reply:
    found = access.find_own_group(call.viewer, group)
    return say(f"group {group}", Prose(activities.stop(call.as_organiser, found)))


@command(
    "group progress GROUP USERID PASSWORD",
    "Counts each member's lessons, puzzles and games.",
    "group progress 7b alice secret1",
)
def group_progress(call: Call, group: str) -> Reply:
    rows = progress.of_group(call.viewer, access.find_own_group(call.viewer, group))
    first = 0 if any(row.name for row in rows) else 1  # a mail has no names
    shown = table([row[first:] for row in (progress.HEADINGS, *rows)])
    return say(f"progress of {group}", shown, data={"members": [row._asdict() for row in rows]})
