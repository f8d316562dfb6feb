"""Digests under the server's secret, for things that must be recognised but not kept."""

import hmac
from functools import lru_cache

from pbem.store import Store

_BASE32 = b"abcdefghijklmnopqrstuvwxyz234567" * 8


def keyed_digest(store: Store, *parts: str, letters: int = 26) -> str:
    """In lower-case letters and digits, which survive any mail system."""
    digest = _keyed(store.secret).copy()
    for part in parts:
        digest.update(f"{len(part)}:{part}".encode("utf-8", "surrogatepass"))
    return as_letters(digest.digest()[:letters])


@lru_cache(maxsize=4)
def _keyed(secret: bytes) -> hmac.HMAC:
    """Setting the key takes longer than a short message does."""
    return hmac.new(secret, digestmod="sha256")


def as_letters(data: bytes) -> str:
    """Five bits of each byte."""
    return data.translate(_BASE32).decode()
