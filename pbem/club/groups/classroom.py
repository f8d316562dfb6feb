"""The teacher of `pbem classroom`, who has no password that could cross the network."""

from pbem.club import access
from pbem.club.accounts import one_use_codes, players
from pbem.club.context import Club
from pbem.club.groups import teachers
from pbem.errors import Code, Refusal
from pbem.store.codes import CodePurpose


def teachers_code(club: Club, userid: str) -> str:
    """It logs them in once, and ends any earlier one. The first time, it makes their account."""
    teacher, groups = access.player_named(club, userid), club.store.groups
    if not teacher:
        teacher = players.sign_up(club, userid, None)
        teachers.appoint(club, userid)
    elif not access.is_teacher(club, players.check_active(teacher)):
        why = f"{userid} is a player here, and no teacher. Name another with --teacher USERID."
        raise Refusal(Code.USERID_TAKEN, why)
    for group in groups.all():  # the shell may have imported some
        if groups.is_teacher(teacher.id) and not groups.teachers_of(group):
            groups.share(group, teacher.id)
    club.store.codes.revoke(teacher.id, CodePurpose.RESET)
    return one_use_codes.issue(club, CodePurpose.RESET, teacher)[0]
