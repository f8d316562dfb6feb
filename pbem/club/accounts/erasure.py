"""Notes what must not outlast an account. `service/erasing.py` sweeps it away after the commit."""

from collections.abc import Sequence

from pbem.club.context import Club
from pbem.store import kept_copies
from pbem.store.erasures import TraceKind
from pbem.store.players import Player


def note_traces(club: Club, player: Player) -> None:
    """Call it while the real name is still stored."""
    store = club.store
    store.erasures.add(TraceKind.PLAYER, str(player.id))
    for userid in store.erasures.userids(player.id):
        store.erasures.add(TraceKind.USERID, userid)
    if name := store.erasures.real_name(player.id):
        store.erasures.add(TraceKind.NAME, name)


def remaining_copies(club: Club, players: Sequence[Player]) -> str:
    """Lines to add to what the operator is told, or none."""
    files = kept_copies.holding(club.store.path, [player.id for player in players])
    if not files:
        return ""
    return "".join(["\nThese copies still hold what was erased:", *(f"\n  {f}" for f in files)])
