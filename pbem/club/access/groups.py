"""Which groups a viewer may see into or act on, and the names of their members."""

from collections import Counter
from collections.abc import Iterable, Mapping

from pbem.club.access.people import find_player, player_named
from pbem.club.access.viewer import Viewer, is_organiser
from pbem.errors import Code, Refusal
from pbem.language.words import folded
from pbem.store.groups import Group, Member
from pbem.store.players import Player


def groups_of(viewer: Viewer) -> list[Group]:
    groups = viewer.club.store.groups.all()
    return [group for group in groups if viewer.oversees or group.id in viewer.groups]


def group_of_reader(viewer: Viewer) -> Group | None:
    """The one that they are a member of."""
    return viewer.club.store.groups.of(viewer.reader.id) if viewer.reader else None


def check_teacher(viewer: Viewer) -> None:
    if not viewer.may_teach:
        raise Refusal(
            Code.NOT_ALLOWED,
            "That is only for the teachers and organisers whom the operator has named.",
        )


def find_group(viewer: Viewer, name: str) -> Group:
    """To look at. One that the viewer may not see is refused just as if it did not exist."""
    groups = groups_of(viewer)
    if found := next((group for group in groups if group.name == name), None):
        return found
    check_teacher(viewer)
    if groups:
        there_are = f"The groups are: {', '.join(group.name for group in groups)}."
    else:
        there_are = "pbem admin import makes one." if viewer.is_operator else "There are none."
    whose = "" if viewer.oversees else " of yours"
    raise Refusal(Code.UNKNOWN_GROUP, f"No group{whose} has that name. {there_are}")


def find_own_group(viewer: Viewer, name: str) -> Group:
    """To act on."""
    group = find_group(viewer, name)
    if not viewer.organises(group.id):
        raise Refusal(Code.NOT_ALLOWED, f"That is only for the teachers of {name}.")
    return group


def check_may_arrange_for(viewer: Viewer, userids: Iterable[str]) -> None:
    """Before they are paired or entered. A userid that nobody has is left to the act to refuse."""
    check_teacher(viewer)
    named = filter(None, (player_named(viewer.club, userid) for userid in userids))
    if not viewer.may_arrange_for(named):
        raise Refusal(Code.NOT_ALLOWED, "A teacher can do that only for their own groups' members.")


def find_pupil(viewer: Viewer, userid: str) -> Player:
    """One whose account the viewer may get into or close."""
    check_may_arrange_for(viewer, [userid])
    player = find_player(viewer.club, userid)
    if not viewer.club.store.groups.of(player.id):
        raise Refusal(Code.NOT_A_MEMBER, f"{player.userid} is in no group.")
    if is_organiser(viewer.club, player) and not viewer.is_operator:
        raise Refusal(Code.NOT_ALLOWED, "Only the operator can do that to an organiser's account.")
    return player


def members_of(viewer: Viewer, group: Group) -> list[Member]:
    """A mail gets no real names, since it cannot be erased at the end of term."""
    members = viewer.club.store.groups.members(group)
    if viewer.club.sender:
        return [member._replace(name="") for member in members]
    return members


def teachers_of(viewer: Viewer, group: Group) -> list[str]:
    """The userids of those of a group that the viewer has found."""
    return viewer.club.store.groups.teachers_of(group)


def real_names(viewer: Viewer) -> dict[str, str]:
    """By userid."""
    return {m.userid: m.name for group in groups_of(viewer) for m in members_of(viewer, group)}


def named_like(viewer: Viewer, part: str) -> list[str]:
    """The userids of those whose real names have this in them."""
    wanted = folded(part)
    return [u for u, name in real_names(viewer).items() if wanted and wanted in folded(name)]


def named(viewer: Viewer, typed: str) -> list[str]:
    """The userids of those whose names are this as they are shown, or else have all its words."""
    names, words = shown_names(viewer), {*folded(typed).split()}
    exact = [userid for userid, name in names.items() if folded(name) == folded(typed)]
    return exact or [u for u, name in names.items() if words and words <= {*folded(name).split()}]


def shown_names(viewer: Viewer) -> dict[str, str]:
    return told_apart(real_names(viewer))


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """With the userid after a name that two have."""
    bearers = Counter(map(folded, names.values()))
    return {
        userid: f"{name} ({userid})" if bearers[folded(name)] > 1 else name
        for userid, name in names.items()
    }
