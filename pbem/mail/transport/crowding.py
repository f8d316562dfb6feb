"""Who must go when there are too many SMTP or LMTP connections.

To refuse the newest would let idle clients shut the door, so one that is wasting its place goes.
"""

import ipaddress
from collections import Counter
from collections.abc import Collection
from typing import Protocol

from pbem.club.rates import limits_apply
from pbem.settings import Settings

_STALLED_AFTER_SECONDS = 10


class Caller(Protocol):
    client: str
    waiting_since: float  # when it came, or last finished a mail
    has_mail_in_hand: bool

    @property
    def is_in_transaction(self) -> bool: ...

    def hang_up(self, status: str) -> None: ...


def client_of(peer: str) -> str:
    """With IPv6, one client has a whole /64."""
    address = ipaddress.ip_address(peer)
    if isinstance(address, ipaddress.IPv6Address) and not address.ipv4_mapped:
        return address.packed[:8].hex()
    return str(address)


def make_room(callers: Collection[Caller], new: Caller, settings: Settings) -> None:
    """`new` is among the callers. It is the one to go if no other deserves to."""
    held = Counter(caller.client for caller in callers)
    others = [caller for caller in callers if caller is not new and not caller.has_mail_in_hand]

    def is_stalled(caller: Caller) -> bool:
        return new.waiting_since - caller.waiting_since > _STALLED_AFTER_SECONDS

    if limits_apply(settings) and held[new.client] > settings.limits.connections_per_client:
        own = [caller for caller in others if caller.client == new.client]
        spare = [caller for caller in own if is_stalled(caller) or not caller.is_in_transaction]
        status = "421 4.7.0 Too many connections from you (limits.connections_per_client)"
    elif len(callers) > settings.limits.connections:
        spare = [
            caller
            for caller in others
            if is_stalled(caller)
            or (caller.client != new.client and held[caller.client] >= held[new.client])
        ]
        status = "421 4.7.0 Too many connections (limits.connections); please try again later"
    else:
        return
    first = min(
        spare, key=lambda c: (-held[c.client], c.is_in_transaction, c.waiting_since), default=new
    )
    first.hang_up(status)
