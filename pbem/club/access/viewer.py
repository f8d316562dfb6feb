"""Whom a question of access is about: a request's actor, or a mail's recipient."""

from collections.abc import Iterable
from functools import cached_property

from pbem.club.actors import Server
from pbem.club.context import Club
from pbem.club.proof import is_proven
from pbem.store.players import MAILABLE, AddressState, Player, PlayerStatus


def _acts_by_key(club: Club, player: Player) -> bool:
    return bool(club.key) and club.web_player == player.id


def is_organiser(club: Club, player: Player) -> bool:
    """By userid or confirmed address. A child may have been given a teacher's address."""
    if _acts_by_key(club, player):
        return False
    named = club.settings.organisers
    if player.userid in named:
        return True
    if not named or club.store.groups.of(player.id):
        return False
    held = club.store.players.addresses(player)
    return any(a.lower() in named for a, state in held if state == AddressState.CONFIRMED)


def is_teacher(club: Club, player: Player) -> bool:
    """Whether they may have groups. An organiser has them all."""
    return club.store.groups.is_teacher(player.id) or is_organiser(club, player)


def teaches(club: Club, player: Player, group: int) -> bool:
    if _acts_by_key(club, player):
        return False
    return group in club.store.groups.taught_by(player.id) or is_organiser(club, player)


def is_reserved(club: Club, userid: str) -> bool:
    """Whether a setting gives rights to whoever has this userid."""
    return userid in (*club.settings.organisers, *club.settings.broadcasters)


class Viewer:
    """With a login it is that player and nobody else, even in the operator's shell.

    Seeing needs no proof, since the answer to a forged mail goes to the real owner of its
    address. Acting does.
    """

    def __init__(self, club: Club, login: Player | None = None) -> None:
        self.club = club
        self.login = login

    @cached_property
    def players(self) -> list[Player]:
        """Those who will get the answer."""
        club, found = self.club, []
        if self.login:
            found = [self.login]
        elif club.web_player:
            found = [club.store.players.get(club.web_player)]
        elif club.sender:
            found = club.store.players.owners_in(club.sender, *MAILABLE)
        return [player for player in found if player.status == PlayerStatus.ACTIVE]

    def is_(self, player: int | None) -> bool:
        return any(own.id == player for own in self.players)

    def is_surely(self, player: Player) -> bool:
        return self.login.id == player.id if self.login else is_proven(self.club, player)

    @cached_property
    def reader(self) -> Player | None:
        """Whose secrets the answer may hold. By mail, they go only to that player's address."""
        club = self.club
        if club.sender:
            return self.login if self.login and club.sender_is(self.login) else None
        return self.players[0] if self.players else None

    @property
    def is_server(self) -> bool:
        """It does only what was granted to someone else, or what the clocks make due."""
        return isinstance(self.club.actor, Server) and not self.login

    @property
    def is_operator(self) -> bool:
        return self.club.is_operator and not self.login

    @cached_property
    def oversees(self) -> bool:
        """Whether it may see into every group."""
        return (
            self.is_operator or self.is_server or self._has_named_address or any(self._organisers)
        )

    @property
    def may_arrange(self) -> bool:
        """Whether it may bring a closed group and outsiders together."""
        if self.is_operator or (self._has_named_address and self.club.sender_is_authenticated):
            return True
        return any(map(self.is_surely, self._organisers))

    @property
    def may_teach(self) -> bool:
        """Whether it may make groups."""
        teachers = (p for p in self._confirmed if self.club.store.groups.is_teacher(p.id))
        return any(map(self.is_surely, teachers)) or self.may_arrange

    def organises(self, group: int | None) -> bool:
        """Whether it may act on that group, or with None on what is no group's."""
        return group in self._taught or self.may_arrange

    def may_arrange_for(self, players: Iterable[Player]) -> bool:
        """A teacher brings together their own pupils, themselves and the robots."""
        others = [
            player for player in players if not player.is_robot and player not in self._confirmed
        ]
        groups = [self.club.store.groups.of(player.id) for player in others]
        are_pupils = all(group and group.id in self._taught for group in groups)
        return (bool(self._taught) and are_pupils) or self.may_arrange

    @cached_property
    def groups(self) -> set[int]:
        """Those that it may see into, as a member or as a teacher."""
        groups = self.club.store.groups
        own = filter(None, (groups.of(player.id) for player in self.players))
        taught = {group for player in self._confirmed for group in groups.taught_by(player.id)}
        return {group.id for group in own} | taught

    @cached_property
    def _taught(self) -> set[int]:
        proven = filter(self.is_surely, self._confirmed)
        return {group for p in proven for group in self.club.store.groups.taught_by(p.id)}

    @property
    def _organisers(self) -> list[Player]:
        return [player for player in self._confirmed if is_organiser(self.club, player)]

    @cached_property
    def _confirmed(self) -> list[Player]:
        """Anyone can claim an address, so rights over groups come only with a confirmed one.

        They never come with a key.
        """
        if self.club.key:
            return []
        club, sender = self.club, None if self.login else self.club.sender
        return [
            player
            for player in self.players
            if not sender
            or club.store.players.address_state(player, sender) == AddressState.CONFIRMED
        ]

    @property
    def _has_named_address(self) -> bool:
        """An organiser who is named by address needs no account."""
        return not self.login and (self.club.sender or "").lower() in self.club.settings.organisers


def recipient(club: Club, player: Player) -> Viewer:
    """For a mail to a player's own addresses, whoever has caused it."""
    return Viewer(club.as_server(), player)
