"""The Authorization header: a key, or a userid and password."""

import base64

from pbem.club.access import Viewer
from pbem.club.accounts import keys
from pbem.errors import Code, Refusal
from pbem.web.pages.accounts import check_login
from pbem.web.visit import Visit

CHALLENGE = 'Basic realm="pbem", charset="UTF-8", Bearer realm="pbem"'


def log_in_by_header(visit: Visit) -> None:
    """If there is one, it takes the place of any cookie."""
    if not (header := visit.http.headers.get("authorization")):
        return
    scheme, _, given = header.partition(" ")
    if scheme.lower() == "bearer":
        club = visit.home.club()
        holder = keys.holder(club, given.strip(), visit.client)
        visit.player, visit.key = Viewer(club._replace(actor=holder)).reader, holder.key
    else:
        visit.player = check_login(visit, *_basic(scheme, given))


def _basic(scheme: str, encoded: str) -> tuple[str, str]:
    try:
        userid, password = base64.b64decode(encoded).decode().split(":", 1)
    except ValueError:
        scheme = ""
    if scheme.lower() != "basic":
        raise Refusal(
            Code.WRONG_PASSWORD, "Give a key as Bearer, or your userid and password as Basic."
        )
    return userid, password
