"""Who may reach whom: with a game, with words, or with an invitation."""

from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from typing import TYPE_CHECKING

from pbem.club.access.blocks import blocks
from pbem.club.access.bots import check_may_approach, check_people_chose_bots, may_approach
from pbem.club.access.people import everyone, player_named
from pbem.club.access.viewer import Viewer, is_organiser, teaches
from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.games.registry import is_game
from pbem.language.kinds import canonical_address
from pbem.language.table import Command
from pbem.store.players import Player, PlayerStatus

if TYPE_CHECKING:
    from pbem.store.seeks import Seek

_CLOSED = "A closed group meets others only where its organiser arranges it."
_MOST_OPPONENTS = 9


def _is_teacher_and_pupil(club: Club, one: Player, other: Player) -> bool:
    return any(
        (group := club.store.groups.of(pupil.id)) and teaches(club, teacher, group.id)
        for teacher, pupil in permutations((one, other))
    )


def may_meet(club: Club, one: Player, other: Player) -> bool:
    """Without anyone's arranging it."""
    groups = club.store.groups
    if one.is_robot or other.is_robot:
        return True
    if one.is_guest or other.is_guest:
        return False
    if groups.closing(one.id) == groups.closing(other.id):
        return True
    return _is_teacher_and_pupil(club, one, other)


def turns_away(club: Club, player: Player, other: Player) -> bool:
    return blocks(club, player, other) and not _is_teacher_and_pupil(club, player, other)


def check_may_block(club: Club, player: Player, other: Player) -> None:
    if other.id == player.id:
        raise Refusal(Code.SAME_PLAYER, "You cannot block yourself.")
    if _is_teacher_and_pupil(club, player, other):
        raise Refusal(
            Code.NOT_ALLOWED, "A group's members and organisers can always reach each other."
        )


def check_may_challenge(viewer: Viewer, seated: Sequence[Player]) -> None:
    """A challenge needs no password, so it need only seem to come from a player or organiser."""
    club, sender = viewer.club, viewer.club.sender
    if viewer.oversees or any(viewer.is_(player.id) for player in seated):
        return
    if sender and any(club.store.players.address_state(player, sender) for player in seated):
        return
    if viewer.may_arrange_for(seated):
        return
    raise Refusal(
        Code.NOT_A_PLAYER,
        f"A challenge must come from the {'address' if sender else 'login'} of one of its players,"
        " or of an organiser.",
    )


def check_may_seat(viewer: Viewer, seated: Sequence[Player]) -> None:
    """For a board that someone asks for. Only a player who is proven sets their own block aside."""
    club = viewer.club
    may_all_meet = all(may_meet(club, *two) for two in combinations(seated, 2))
    if not may_all_meet and not viewer.may_arrange_for(seated):
        raise Refusal(Code.NOT_ALLOWED, _CLOSED)
    check_people_chose_bots(viewer, seated)
    for player, other in permutations(seated, 2):
        if turns_away(club, player, other) and not viewer.is_surely(player):
            raise Refusal(Code.UNWILLING, f"{player.userid} is not taking that challenge.")


def opponents_of(club: Club, player: Player) -> list[Player]:
    """Those whom they have played and could challenge again, the latest first."""
    met = club.store.listings.opponents(player.id, _MOST_OPPONENTS)
    return [other for other in met if may_meet(club, player, other)]


def seeks(viewer: Viewer, game: str | None) -> list[tuple["Seek", Player]]:
    """Each with its seeker, the longest waiting first."""
    club = viewer.club

    def is_for_viewer(seeker: Player) -> bool:
        if viewer.oversees:
            return True
        if viewer.players:
            takers = (player for player in viewer.players if may_approach(player, seeker))
            return any(may_meet(club, seeker, player) for player in takers)
        return club.store.groups.closing(seeker.id) is None

    found = [seek for seek in club.store.seeks.open(game) if is_game(seek.game)]
    sought = [(seek, club.store.players.get(seek.player)) for seek in found]
    return [(seek, seeker) for seek, seeker in sought if is_for_viewer(seeker)]


def _has_chat(club: Club, player: Player) -> bool:
    group = club.store.groups.of(player.id)
    return not group or bool(group.chat)


def _groups_allow_words(club: Club, writer: Player, reader: Player) -> bool:
    if writer.id == reader.id or _is_teacher_and_pupil(club, writer, reader):
        return True
    return _has_chat(club, writer) and _has_chat(club, reader)


def hears(club: Club, reader: Player, writer: Player) -> bool:
    """Whether words pass between two who share a board."""
    return _groups_allow_words(club, writer, reader) and not turns_away(club, reader, writer)


def reachable(club: Club, writer: Player, readers: Iterable[Player]) -> list[Player]:
    """Those who take a message from the writer."""
    return [r for r in readers if may_meet(club, writer, r) and hears(club, r, writer)]


def _addressees(club: Club, command: Command) -> list[Player]:
    values = command.values
    userids = [*values.get("PLAYER", ()), *filter(None, [values.get("OPPONENT")])]
    named = filter(None, (player_named(club, userid) for userid in dict.fromkeys(userids)))
    seated = club.store.boards.players(command.board) if command.board else []
    return [player for player in (*named, *seated) if not player.is_robot]


def _is_teaching(club: Club, writer: Player, readers: Sequence[Player]) -> bool:
    return bool(readers) and all(_is_teacher_and_pupil(club, writer, each) for each in readers)


def why_no_words(viewer: Viewer, writer: Player | None, command: Command) -> Refusal | None:
    """For the text that comes with a command. With no writer, it is whoever pairs others."""
    club = viewer.club
    readers = [each for each in _addressees(club, command) if each != writer]
    if not club.settings.chat and not (writer and _is_teaching(club, writer, readers)):
        return Refusal(Code.CHAT_OFF, "Chat is off on this server, so your text was not passed on.")
    if not ((writer and viewer.is_surely(writer)) or viewer.may_arrange_for(readers)):
        return Refusal(
            Code.NOT_ALLOWED,
            "Your text was not passed on, since anyone could put your address on a mail with no"
            " password. To send it, reply with it to a mail about the board.",
        )
    if writer and not all(_groups_allow_words(club, writer, r) for r in readers):
        return Refusal(
            Code.CHAT_OFF, "Chat is off for a player's group, so your text was not passed on."
        )
    return None


def check_may_message(club: Club, writer: Player, readers: Sequence[Player]) -> None:
    check_may_approach(writer, readers)
    if not all(may_meet(club, writer, reader) for reader in readers):
        raise Refusal(Code.NOT_ALLOWED, _CLOSED)


def broadcast_audience(viewer: Viewer) -> list[Player]:
    if not (viewer.login and viewer.login.userid in viewer.club.settings.broadcasters):
        raise Refusal(
            Code.NOT_ALLOWED, "Only players named by the server's operator may broadcast."
        )
    return [p for p in everyone(viewer) if p.status == PlayerStatus.ACTIVE and not p.is_robot]


def may_invite(club: Club, player: Player) -> bool:
    if player.is_bot:
        return False
    return not club.store.groups.closing(player.id) or is_organiser(club, player)


def check_may_invite(club: Club, player: Player) -> None:
    if not may_invite(club, player):
        raise Refusal(Code.NOT_ALLOWED, "A bot cannot invite." if player.is_bot else _CLOSED)


def may_mail(club: Club, writer: Player, address: str, has_words: bool = False) -> bool:
    """Nobody may be reached by their address who could not be reached by userid."""
    wanted = canonical_address(address)
    held = club.store.players.mailable_addresses()
    owners = [club.store.players.get(id) for id, each in held if canonical_address(each) == wanted]
    if has_words:
        return reachable(club, writer, owners) == owners
    return all(may_meet(club, writer, o) and not turns_away(club, o, writer) for o in owners)
