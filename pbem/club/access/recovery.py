"""Which accounts an address leads back into. Anyone can type an address, or forge a From."""

from pbem.club.access.contact import may_mail
from pbem.club.access.viewer import is_teacher
from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.store.players import MAILABLE, AddressState, Player, PlayerStatus

_MOST_CONFIRMED = 50  # a whole class may have its teacher's address
_MOST_UNCONFIRMED = 5  # each puts a stranger's choice of userid in the mail


def may_recover(club: Club, player: Player, address: str) -> bool:
    """Whether a code that lets its reader into the account may go to that address."""
    players = club.store.players
    state = players.address_state(player, address)
    if not state or player.status != PlayerStatus.ACTIVE:
        return False
    if state in MAILABLE:
        return True
    # It may be mistyped, so it is a last resort, and never a way into a group.
    has_better = any(each.state in MAILABLE for each in players.addresses(player))
    sees_a_group = club.store.groups.of(player.id) or is_teacher(club, player)
    return not has_better and not sees_a_group and may_mail(club, player, address)


def accounts_to_recover(club: Club, address: str) -> list[Player]:
    """Those that have confirmed it come first, and then the oldest."""

    def owners(*states: AddressState) -> list[Player]:
        return club.store.players.owners_in(address, *states)

    confirmed = owners(AddressState.CONFIRMED)[:_MOST_CONFIRMED]
    unconfirmed = owners(AddressState.SENDER, AddressState.CLAIMED)[:_MOST_UNCONFIRMED]
    return [player for player in confirmed + unconfirmed if may_recover(club, player, address)]


def account_at(club: Club, address: str) -> Player | None:
    """The one account that it names at a login. A later claim cannot hide a confirmed owner."""
    for state in (AddressState.CONFIRMED, AddressState.SENDER, AddressState.CLAIMED):
        if owners := club.store.players.owners_in(address, state, most=2):
            return None if owners[1:] else owners[0]
    return None


def check_may_log_in(club: Club, player: Player) -> None:
    """A classroom's network is not encrypted, so a teacher's login must stay off it."""
    actor = club.actor
    is_remote = isinstance(actor, Visitor) and actor.client not in ("127.0.0.1", "::/64")
    if club.settings.listen.private_only and is_remote and is_teacher(club, player):
        raise Refusal(Code.NOT_ALLOWED, "A teacher logs in only at the computer with the site.")
