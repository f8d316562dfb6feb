"""What an organiser or the operator does to a group. The admin log gets no real name."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club import access, admin
from pbem.club.access import Viewer
from pbem.club.accounts import addresses, closing, erasure
from pbem.club.accounts.passwords import hash_password
from pbem.club.boards import turns
from pbem.club.context import Club
from pbem.club.groups.class_list import read_name
from pbem.club.groups.logins import Login, easy_password
from pbem.club.model import loading
from pbem.errors import Code, Refusal
from pbem.store.boards import Board, EndCause, Event, EventKind
from pbem.store.erasures import TraceKind
from pbem.store.groups import Group, Member
from pbem.store.players import Player, PlayerStatus


class Erased(NamedTuple):
    report: str
    has_copies: bool  # such as backups


def describe(group: Group) -> str:
    boards = "hidden from the public" if group.hidden else "public"
    return f"In {group.name}, chat is {'on' if group.chat else 'off'} and boards are {boards}."


def change(club: Club, group: Group, chat: bool | None, hidden: bool | None) -> Group:
    """None leaves a setting as it is."""
    changed = group._replace(
        chat=group.chat if chat is None else chat, hidden=group.hidden if hidden is None else hidden
    )
    if changed != group:
        club.store.groups.save(changed)
        club.record(describe(changed))
    return changed


def member(club: Club, userid: str) -> Member:
    player = access.find_player(club, userid)
    if group := club.store.groups.of(player.id):
        return next(m for m in club.store.groups.members(group) if m.player == player.id)
    raise Refusal(Code.NOT_A_MEMBER, f"{player.userid} is in no group.")


def userids(viewer: Viewer, name: str | None, tournament: str = "") -> list[str]:
    """Of those in the group, if one is named, who may play: not the suspended.

    Nor those who have been withdrawn from that tournament, or were away when it started.
    """
    if not name:
        return []
    store, group = viewer.club.store, access.find_group(viewer, name)
    out = {each.player for each in store.tournaments.entrants(tournament) if each.withdrawn}
    activity = store.activities.of(group.id)
    if activity and activity.tournament == tournament:
        out.update(store.activities.away(group.id))
    found = (store.players.get(member.player) for member in store.groups.members(group))
    active = [p.userid for p in found if p.status == PlayerStatus.ACTIVE and p.id not in out]
    if not active:
        raise Refusal(Code.NOT_A_MEMBER, f"Nobody in {name} can play.")
    return active


def live_boards(club: Club, group: Group) -> list[Board]:
    """Those being played on which a member has a seat, oldest first."""
    seated = [club.store.players.get(m.player) for m in club.store.groups.members(group)]
    return club.store.boards.select(None, seated, "active") if seated else []


def wins_since(club: Club, group: Group, moment: int) -> list[tuple[str, int]]:
    return club.store.listings.wins_in(group.id, moment)


def new_logins(members: Sequence[Member]) -> dict[Login, str]:
    """Each with its password's hash. That is slow, so call it before the write lock."""
    logins = (Login(member.name, member.userid, easy_password()) for member in members)
    return {login: hash_password(login.password) for login in logins}


def set_passwords(club: Club, logins: dict[Login, str]) -> None:
    for login, password_hash in logins.items():
        admin.reset_password(club, member(club, login.userid).userid, password_hash)


def remove(club: Club, group: Group) -> Erased:
    """Closes every account. Games within the group are cancelled, and others are resigned."""
    store = club.store
    leaving = [store.players.get(member.player) for member in store.groups.members(group)]
    for player in leaving:
        addresses.erase(club, player)  # first, so that nobody is mailed about the rest
    for board in live_boards(club, group):
        if all(p in leaving or p.is_robot for p in store.boards.players(board.number)):
            cancel, notice = Event(EventKind.CANCEL, None), "The players' group has been removed."
            turns.conclude(club, loading.load(club, board), cancel, EndCause.CANCELLED, notice)
    for player in leaving:
        closing.sign_off(club, player)
    store.groups.remove(group)
    act = f"Removed the group {group.name}: {len(leaving)} accounts and their names."
    return _report_erasure(club, act, leaving)


def _report_erasure(club: Club, act: str, leavers: Sequence[Player]) -> Erased:
    """Where the server keeps its files is for the operator, who finds it in the log."""
    copies = erasure.remaining_copies(club, leavers)
    report = club.record(act + copies)
    if copies and club.organiser:
        report = f"{act} The server has older copies. Ask its operator to delete them."
    return Erased(report, bool(copies))


def player_in(club: Club, group: Group, userid: str) -> Player:
    player = access.find_player(club, userid)
    if club.store.groups.of(player.id) != group:
        raise Refusal(Code.NOT_A_MEMBER, f"{player.userid} is not in {group.name}.")
    return player


def drop(club: Club, group: Group, userid: str) -> Erased:
    player = player_in(club, group, userid)
    closing.sign_off(club, player)
    act = f"Closed the account of {player.userid}, and erased the name."
    return _report_erasure(club, act, [player])


def rename(club: Club, group: Group, userid: str, name: str) -> str:
    player = player_in(club, group, userid)
    club.store.groups.set_name(player.id, read_name(name))
    club.store.erasures.add(TraceKind.PAGES)
    return club.record(f"Changed the name of {player.userid}.")
