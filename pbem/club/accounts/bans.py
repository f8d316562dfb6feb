"""Addresses that the operator keeps out."""

from pbem.club import access
from pbem.club.context import Club
from pbem.errors import Code, Refusal
from pbem.language.kinds import canonical_address


def is_banned(club: Club, address: str) -> bool:
    """A ban on a domain covers its subdomains."""
    labels = address.lower().rpartition("@")[2].split(".")
    domains = [".".join(labels[start:]) for start in range(len(labels))]
    names = [canonical_address(address), erased_name(club, address), *domains]
    return club.store.bans.has_any(names)


def erased_name(club: Club, address: str) -> str:
    """What stands in a ban for the address of an account that has been erased."""
    return f"[erased {access.address_key(club, address)}]"


def check_may_join(club: Club, address: str) -> None:
    if club.is_operator:
        return
    suspended = map(canonical_address, club.store.players.addresses_of_the_suspended())
    if is_banned(club, address) or canonical_address(address) in suspended:
        raise Refusal(
            Code.BAD_ADDRESS,
            "That address cannot be used on this server. Ask its operator.",
            "addresses",
        )
