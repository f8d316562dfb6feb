"""Accounts that a reply opens. They have no password until their player wants one."""

from pbem.club.accounts import addresses, players
from pbem.club.actors import Sender
from pbem.club.context import Club
from pbem.language.display_names import userids_for
from pbem.store.players import Address, AddressState, Player


def open_account(club: Club, wanted: str | None = None) -> Player:
    """For the mail's sender, whose reply has proved the address."""
    sender = club.actor
    assert isinstance(sender, Sender)
    if not (wanted and players.is_free(club, wanted)):
        userids = userids_for(wanted or sender.name, sender.address)
        wanted = next(userid for userid in userids if players.is_free(club, userid))
    player = players.sign_up(club, wanted, None)
    club.store.players.set_addresses(player, [Address(sender.address, AddressState.SENDER)])
    addresses.confirm(club, player, sender.address)
    return player


def greeting(player: Player) -> str:
    return (
        f"Welcome. You play as {player.userid}; for another name, reply with: change userid NAME."
        f" Replies need no password. When you want one, send: forgot {player.userid}"
    )
