"""Which player an actor is known to be without a password, if any."""

from pbem.club.actors import Sender
from pbem.club.context import Club
from pbem.store.players import MAILABLE, Player


def is_proven(club: Club, player: Player) -> bool:
    """By a session, by a token from one of their addresses, or by an authenticated address."""
    actor, token = club.actor, club.token
    if not isinstance(actor, Sender):
        return club.web_player == player.id
    has_token = token and token.is_a_players and token.subject == str(player.id)
    return bool(has_token or actor.is_authenticated) and club.sender_is(player)


def proven_player(club: Club) -> int | None:
    """Of several who share an authenticated address, the oldest."""
    actor, token = club.actor, club.token
    if not isinstance(actor, Sender):
        return club.web_player
    if token and token.is_a_players:
        candidates = [club.store.players.get(int(token.subject))]
    elif actor.is_authenticated:
        candidates = club.store.players.owners_in(actor.address, *MAILABLE)
    else:
        return None
    return next((player.id for player in candidates if club.sender_is(player)), None)
