"""Classes to test with."""

from pathlib import Path

from pbem.club.actors import OPERATOR
from pbem.club.groups import importing, teachers
from pbem.club.groups.class_list import Pupil

CLASS_LIST = Path(__file__).with_name("class.csv")  # twenty made-up children


def import_names(club, group, *names):
    """Each gets the address FIRSTNAME@example.org. Returns their logins."""
    pupils = [
        Pupil(row, name, [f"{name.split()[0].lower()}@example.org"] * name.isascii())
        for row, name in enumerate(names, 1)
    ]
    planned = importing.plan(club.home.club(OPERATOR), group, pupils)
    hashes = importing.password_hashes(planned)
    with club.home.store.writing():
        importing.carry_out(club.home.club(OPERATOR), planned, hashes)
    return [newcomer.login for newcomer in planned.newcomers]


def make_teacher(club, userid, *groups):
    with club.home.store.writing():
        operator = club.home.club(OPERATOR)
        teachers.appoint(operator, userid)
        for name in groups:
            teachers.share(operator, operator.store.groups.named(name), userid)
