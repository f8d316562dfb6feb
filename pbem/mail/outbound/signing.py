"""DKIM signatures."""

from pathlib import Path

import dkim

from pbem.errors import HomeError
from pbem.settings import Settings

_SIGNED = (
    "from to reply-to subject date message-id in-reply-to references auto-submitted"
    " list-unsubscribe list-unsubscribe-post mime-version content-type"
)
# By the end of the relay's name: the headers that it replaces, which would break the signature.
_REPLACED = {
    ".amazonaws.com": {"date", "message-id"},
    ".outlook.com": {"message-id"},
    ".office365.com": {"message-id"},
}


def signed(raw: bytes, settings: Settings) -> bytes:
    """Lines end in LF, before and after."""
    key_file, selector = settings.dkim.key_file, settings.dkim.selector
    unsigned = set(settings.dkim.unsigned_headers)
    for relay, replaced in _REPLACED.items():
        if settings.relay.host.lower().endswith(relay):
            unsigned |= replaced
    try:
        header: bytes = dkim.sign(
            raw.replace(b"\n", b"\r\n"),
            selector.encode(),
            settings.domain.encode(),
            Path(key_file).read_bytes(),
            canonicalize=(b"relaxed", b"relaxed"),
            include_headers=[name.encode() for name in _SIGNED.split() if name not in unsigned],
        )
    except (OSError, ValueError, dkim.DKIMException) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not an RSA key in PEM"
        raise HomeError(f"dkim.key_file {key_file} cannot be used: {reason}.") from None
    return header.replace(b"\r\n", b"\n") + raw
