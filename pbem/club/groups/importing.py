"""Makes accounts for those on a class list who are not yet in the group."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from pbem.club import access
from pbem.club.accounts import addresses, players
from pbem.club.accounts.passwords import hash_password
from pbem.club.context import Club
from pbem.club.groups.class_list import Pupil, refuse_rows
from pbem.club.groups.logins import Login, easy_password, free_userids
from pbem.club.groups.rows import BadList
from pbem.language.words import listed, normalised
from pbem.store.groups import Member


class Newcomer(NamedTuple):
    login: Login
    addresses: Sequence[str]


class Plan(NamedTuple):
    group: str
    members: Sequence[Member]  # as they were
    newcomers: Sequence[Newcomer]
    notes: Sequence[str]
    known: Mapping[int, Member]  # by row


def _members(club: Club, name: str) -> list[Member]:
    group = club.store.groups.named(name)
    return club.store.groups.members(group) if group else []


def _key(name: str) -> tuple[str, ...]:
    """The same for Ann Lee and LEE, Ann."""
    plain = normalised(name).casefold().replace("\u2019", "'").replace(",", " ")
    return tuple(sorted(plain.split()))


def plan(club: Club, group: str, pupils: Sequence[Pupil]) -> Plan:
    """Only reads."""
    refuse_rows([problem for pupil in pupils if (problem := _address_problem(club, pupil))])
    members = _members(club, group)
    known = _match(club, pupils, members)
    new = [pupil for pupil in pupils if pupil.row not in known]
    newcomers = [
        Newcomer(Login(pupil.name, userid, easy_password()), pupil.addresses)
        for pupil, userid in zip(new, free_userids(club), strict=False)
    ]
    userids = {row: member.userid for row, member in known.items()}
    userids |= {pupil.row: made.login.userid for pupil, made in zip(new, newcomers, strict=True)}
    notes = _namesakes(pupils, new, userids)
    for pupil in pupils:
        member = known.get(pupil.row)
        if member and not _lower(pupil.addresses) <= _addresses(club, member):
            notes.append(
                f"Row {pupil.row} is taken to be {member.userid}, whose address has not been"
                " changed. If it is another child, list both of them."
            )
        if member and _key(member.name) != _key(pupil.name):
            notes.append(f"Row {pupil.row} has a new name for {member.userid}, who keeps the old.")
    if absent := [member.userid for member in members if member not in known.values()]:
        notes.append(f"In the group but not on this list, and kept: {listed(absent)}.")
    return Plan(group, members, newcomers, notes, known)


def report(planned: Plan) -> str:
    size = len(planned.members) + len(planned.newcomers)
    return f"Added {len(planned.newcomers)} to the group {planned.group}, which now has {size}."


def _address_problem(club: Club, pupil: Pupil) -> str | None:
    if len(pupil.addresses) > addresses.MOST_ADDRESSES:
        return f"Row {pupil.row} has over {addresses.MOST_ADDRESSES} addresses."
    if any(addresses.is_ours(club.settings, address) for address in pupil.addresses):
        return f"Row {pupil.row} has the server's own address."
    return None


def _lower(typed: Sequence[str]) -> set[str]:
    return set(map(str.lower, typed))


def _addresses(club: Club, member: Member) -> set[str]:
    players = club.store.players
    return _lower([address for address, _ in players.addresses(players.get(member.player))])


def _match(club: Club, pupils: Sequence[Pupil], members: Sequence[Member]) -> dict[int, Member]:
    """By row. Each member answers to one row at most, and the surest matches are made first."""
    held = {member: _addresses(club, member) for member in members}
    tests: list[Callable[[Pupil, Member], object]] = [
        lambda pupil, member: _lower(pupil.addresses) & held[member],
        lambda pupil, member: pupil.name == member.name and not (pupil.addresses or held[member]),
        lambda pupil, member: pupil.name == member.name,
        lambda pupil, member: True,
    ]
    free: dict[Hashable, list[Member]] = defaultdict(list)
    for member in members:
        free[_key(member.name)].append(member)
    known: dict[int, Member] = {}
    for fits in tests:
        for pupil in (pupil for pupil in pupils if pupil.row not in known):
            namesakes = free[_key(pupil.name)] or free[_key(pupil.legal_name)]
            if found := next((member for member in namesakes if fits(pupil, member)), None):
                known[pupil.row] = found
                namesakes.remove(found)
    return known


def _namesakes(pupils: Sequence[Pupil], new: Sequence[Pupil], userids: dict[int, str]) -> list[str]:
    alike: dict[Hashable, list[Pupil]] = defaultdict(list)
    for pupil in pupils:
        alike[_key(pupil.name)].append(pupil)
    return [
        f"Rows {listed(str(pupil.row) for pupil in same)} have the same name. Each has an account:"
        f" {listed(userids[pupil.row] for pupil in same)}."
        for same in alike.values()
        if len(same) > 1 and any(pupil in new for pupil in same)
    ]


def password_hashes(planned: Plan) -> list[str]:
    """Slow, so call it before the write lock."""
    return [hash_password(newcomer.login.password) for newcomer in planned.newcomers]


def carry_out(club: Club, planned: Plan, hashes: Sequence[str]) -> None:
    groups = club.store.groups
    if _members(club, planned.group) != planned.members:
        raise BadList("The group changed while the list was being read. Try again.")
    group = groups.named(planned.group) or groups.add(planned.group)
    for newcomer, password_hash in zip(planned.newcomers, hashes, strict=True):
        player = players.sign_up(club, newcomer.login.userid, password_hash)
        groups.add_member(group, player.id, newcomer.login.name)
        addresses.replace(club, player, newcomer.addresses, _may_vouch(club, newcomer.addresses))
    if planned.newcomers:
        club.record(f"Imported {len(planned.newcomers)} players into {group.name}.")


def _may_vouch(club: Club, given: Sequence[str]) -> bool:
    """Not for the address of someone whom the teacher may not reach, such as in another class."""
    teacher = club.organiser
    return not teacher or all(access.may_mail(club, teacher, address) for address in given)
