"""Whom a block holds for: the blocked player, and other accounts at their addresses."""

from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.language.kinds import canonical_address
from pbem.store.players import AddressState, Player


def address_key(club: Club, address: str) -> str:
    return keyed_digest(club.store, "held", canonical_address(address), letters=16)


def _addresses(club: Club, player: Player) -> dict[str, bool]:
    """The key of each that they have ever had, and whether it was confirmed."""
    held = dict(club.store.players.former_addresses(player))
    for address, state in club.store.players.addresses(player):
        key = address_key(club, address)
        held[key] = held.get(key) or state == AddressState.CONFIRMED
    return held


def _is_same_person(club: Club, blocked: Player, other: Player, blocker: Player) -> bool:
    if blocked.id == other.id:
        return True
    if club.store.groups.of(other.id):  # children share their teacher's or parents' addresses
        return False
    theirs, own = _addresses(club, other), _addresses(club, blocker)
    return any(
        # Anyone can claim an address, so that cannot harm an account that was there first.
        key in theirs and key not in own and (was_confirmed or other.id > blocked.id)
        for key, was_confirmed in _addresses(club, blocked).items()
    )


def blocks(club: Club, player: Player, other: Player) -> bool:
    blocked = club.store.blocks.of(player)
    return any(_is_same_person(club, each, other, player) for each in blocked)


def blocked_by(club: Club, player: Player) -> list[str]:
    """The userids that the player has named."""
    return [blocked.userid for blocked in club.store.blocks.of(player)]
