"""Our address with a token in it, and what stands in where that cannot be."""

import re

from pbem.settings import Settings

_LONGEST_LOCAL_PART = 64  # RFC 5321
_UNSUBSCRIBE = re.compile(
    r"\s*unsubscribe(?: |\+|%20)(u[a-z2-7]{16}-[a-z2-7]{16})\s*", re.IGNORECASE
)


def plus_address(settings: Settings, token: str) -> str | None:
    local = f"{settings.address.rpartition('@')[0]}+{token}"
    fits = settings.plus_addresses and len(local) <= _LONGEST_LOCAL_PART
    return f"{local}@{settings.domain}" if fits else None


def unsubscribe_headers(settings: Settings, token: str, recipients: int) -> dict[str, str]:
    mailto = f"<mailto:{settings.address}?subject=unsubscribe%20{token}>"
    if address := plus_address(settings, token):
        mailto = f"<mailto:{address}?subject=unsubscribe>"
    # RFC 8058 needs HTTPS. And unlike a mail, a click does not say which recipient made it.
    if not settings.public_url.startswith("https://") or recipients > 1:
        return {"List-Unsubscribe": mailto}
    return {
        "List-Unsubscribe": f"<{settings.public_url}/unsubscribe?token={token}>, {mailto}",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }


def split_unsubscribe(subject: str) -> tuple[str, list[str]]:
    """An incoming Subject without the token that List-Unsubscribe put there, and that token."""
    match = _UNSUBSCRIBE.fullmatch(subject)
    return ("unsubscribe", [match[1].lower()]) if match else (subject, [])
