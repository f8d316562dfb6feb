"""Teachers, and the groups that they make and share."""

from pbem.club import access
from pbem.club.accounts import players
from pbem.club.context import Club
from pbem.club.model.player_leaving import PlayerLeaving
from pbem.errors import Code, Refusal
from pbem.language.words import listed
from pbem.store.groups import Group
from pbem.store.players import Player

_NOBODY = "-"


def appoint(club: Club, userid: str) -> str:
    player = players.find_open(club, userid)
    if group := club.store.groups.of(player.id):
        raise Refusal(
            Code.NOT_ALLOWED,
            f"{player.userid} is a member of {group.name}, whose teachers can get into that"
            " account. A teacher needs one of their own.",
        )
    club.store.groups.add_teacher(player.id)
    return club.record(f"Made {player.userid} a teacher.")


def _teacher(club: Club, userid: str) -> Player:
    player = access.player_named(club, userid)
    if not player or not club.store.groups.is_teacher(player.id):
        raise Refusal(
            Code.UNKNOWN_PLAYER,
            "No teacher has that userid. The server's operator can make someone a teacher.",
            "userid",
        )
    return player


def dismiss(club: Club, userid: str) -> str:
    """Their groups stay, with all their members."""
    groups, teacher = club.store.groups, _teacher(club, userid)
    alone = [group.name for group in groups.all() if groups.teachers_of(group) == [teacher.userid]]
    groups.remove_teacher(teacher.id)
    left = f" That leaves {listed(alone)} with no teacher." if alone else ""
    return club.record(f"{teacher.userid} is no longer a teacher.{left}")


def listing(club: Club) -> list[tuple[str, str]]:
    """Each teacher with their groups, and last the groups that have none."""
    groups = club.store.groups
    taught = {group.name: groups.teachers_of(group) or [_NOBODY] for group in groups.all()}
    userids = [teacher.userid for teacher in groups.teachers()]
    if [_NOBODY] in taught.values():
        userids.append(_NOBODY)
    return [(each, ", ".join(name for name in taught if each in taught[name])) for each in userids]


def player_leaving(club: Club, leaving: PlayerLeaving) -> None:
    club.store.groups.remove_teacher(leaving.player)


def make_group(club: Club, name: str, teacher: Player) -> Group:
    groups = club.store.groups
    if groups.named(name):
        raise Refusal(Code.BAD_NAME, "That name is in use on this server. Choose another.", "name")
    group = groups.add(name)
    if groups.is_teacher(teacher.id):  # an organiser has every group anyway
        groups.share(group, teacher.id)
    club.record(f"Made the group {name}.")
    return group


def share(club: Club, group: Group, userid: str) -> str:
    teacher = _teacher(club, userid)
    club.store.groups.share(group, teacher.id)
    return club.record(f"{teacher.userid} now teaches {group.name}.")


def unshare(club: Club, group: Group, userid: str) -> str:
    teacher, teachers = _teacher(club, userid), club.store.groups.teachers_of(group)
    if teacher.userid not in teachers:
        raise Refusal(Code.NOT_A_MEMBER, f"{teacher.userid} does not teach {group.name}.")
    if not teachers[1:]:
        raise Refusal(
            Code.NOT_ALLOWED, f"{group.name} would have no teacher. Share it first, or erase it."
        )
    club.store.groups.unshare(group, teacher.id)
    return club.record(f"{teacher.userid} no longer teaches {group.name}.")
