"""Guests: visitors to the site who play a robot before they have an account."""

import secrets
from itertools import count

from pbem.club.accounts import players
from pbem.club.clocks import setting
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.settings import DAY
from pbem.store import Store
from pbem.store.players import Player, PlayerStatus

DAYS_KEPT = 7  # after their last move


def admit(club: Club) -> Player:
    userids = (f"guest{secrets.randbelow(10**6)}" for _ in count())
    userid = next(userid for userid in userids if players.is_free(club, userid))
    guest = club.store.players.add(userid, None, club.now)
    club.store.guests.mark(guest.id)
    return guest._replace(is_guest=True)


def hand_over(club: Club, guest: Player, player: Player) -> None:
    """Their games become the player's, and the guest is no more."""
    store = club.store
    store.notices.forget_naming(guest.id)
    for number in store.guests.hand_over(guest.id, player.id):
        store.offers.end(number)
        board = store.boards.find(number)
        position = board and loading.try_load(club, board, "a guest's signup")
        if position and not position.ending:
            setting.restart_turn(club, position)
    store.logins.end_all(guest.id)
    store.players.set_status(guest, PlayerStatus.GONE)


def expire(store: Store, now: int) -> None:
    """Call it outside any transaction."""
    idle_from = now - DAYS_KEPT * DAY
    if store.guests.idle_since(idle_from):
        with store.guests.references_unchecked(), store.writing():
            store.guests.delete(store.guests.idle_since(idle_from))


def delete_all(store: Store) -> None:
    """Likewise."""
    with store.guests.references_unchecked(), store.writing():
        store.guests.delete(store.guests.everyone())
