"""When an address is not to be written to: it bounces, or has asked us to stop."""

from functools import lru_cache

from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.store import Store
from pbem.store.mailboxes import Mailbox, Stopped
from pbem.store.outbox import DeliveryState


def mailbox_key(club: Club, address: str) -> str:
    return _key(club.store, address.lower())


@lru_cache(maxsize=8)  # each mail asks for its sender's several times
def _key(store: Store, address: str) -> str:
    return keyed_digest(store, "mailbox", address, letters=16)


def mailbox(club: Club, address: str) -> Mailbox:
    return club.store.mailboxes.get(mailbox_key(club, address))


def count_hard_bounce(club: Club, key: str) -> None:
    box = club.store.mailboxes.get(key)
    club.store.mailboxes.save(box._replace(hard_bounces=box.hard_bounces + 1))
    if box.hard_bounces + 1 >= club.settings.limits.hard_bounces and not box.stopped:
        stop(club, key, Stopped.BOUNCING)


def stop(club: Club, key: str, reason: Stopped) -> None:
    """No more mail until the address sends a command, which must be proven if it unsubscribed."""
    club.store.mailboxes.save(club.store.mailboxes.get(key)._replace(stopped=reason))
    drop_unsent(club, key, f"the address is stopped ({reason})")


def drop_unsent(club: Club, key: str, reason: str) -> None:
    for delivery in club.store.outbox.unsent_to(key):
        club.store.outbox.finish(delivery, DeliveryState.DROPPED, club.now, reason)
