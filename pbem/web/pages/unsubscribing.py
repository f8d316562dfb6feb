"""The address in List-Unsubscribe, to which a mail program posts at one click (RFC 8058)."""

from starlette.responses import Response

from pbem.commands.for_pages import UNSUBSCRIBE_BY_LINK
from pbem.web.rendering import page
from pbem.web.visit import Visit


def ask(visit: Visit) -> Response:
    """Mail scanners open links, so this does nothing."""
    return page(visit, "unsubscribe", "Stop all mail?", token=visit.query.get("token", ""))


def unsubscribe(visit: Visit) -> Response:
    """The token is the proof: there is no cookie or form, and the RFC allows no redirect."""
    visit.do(UNSUBSCRIBE_BY_LINK, values={"CODE": visit.query.get("token", "")})
    return page(visit, "unsubscribe", "Mail is stopped", token=None)
